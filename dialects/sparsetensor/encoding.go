package sparsetensor

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Encoding describes how a sparse tensor is stored. Only Levels is required.
type Encoding struct {
	Levels []LevelType
	// DimToLvl maps a tensor's indices to its levels' coordinates. Nil is the identity.
	DimToLvl *affinemap.Map
	// PosWidth and CrdWidth are the bits in a position and a coordinate, or 0 for index.
	PosWidth, CrdWidth uint32
	// ExplicitVal and ImplicitVal are the one value of all stored entries, and of all others.
	ExplicitVal, ImplicitVal ir.Attribute
	// Slices has one entry for each dimension if the tensor is a slice of another.
	Slices []*SliceAttr
}

// EncodingAttrOf returns the attribute #sparse_tensor.encoding for e.
func EncodingAttrOf(ctx *ir.Context, e Encoding) *EncodingAttr {
	if e.DimToLvl == nil {
		e.DimToLvl = affinemap.Identity(ctx, len(e.Levels))
	}
	levels, dimSlices := make([]ir.Attribute, len(e.Levels)), make([]ir.Attribute, len(e.Slices))
	for i, t := range e.Levels {
		levels[i] = attr.I64(ctx, int64(t))
	}
	for i, s := range e.Slices {
		dimSlices[i] = s
	}
	return define.NewAttribute(ctx, Dialect, "encoding", attr.ArrayOf(ctx, levels...), e.DimToLvl, stored.Of(invert(e.DimToLvl)),
		attr.I64(ctx, int64(e.PosWidth)), attr.I64(ctx, int64(e.CrdWidth)), e.ExplicitVal, e.ImplicitVal, attr.ArrayOf(ctx, dimSlices...)).(*EncodingAttr)
}

// LvlTypes returns how each level is stored.
func (a *EncodingAttr) LvlTypes() []LevelType {
	return stored.List(define.ParameterOf(a, 0), stored.Int[LevelType])
}

// EncodingOf returns the encoding of a sparse tensor type, and nil for any other type.
func EncodingOf(t ir.Type) *EncodingAttr {
	if t, ok := t.(*types.Tensor); ok {
		return stored.As[*EncodingAttr](t.Encoding())
	}
	return nil
}

func isSparseTensorEncoding(t ir.Type) bool  { return EncodingOf(t) != nil }
func isAnySparseTensorSlice(t ir.Type) bool  { return EncodingOf(t).isSlice() }
func (a *EncodingAttr) isSlice() bool        { return a != nil && len(a.DimSlices()) > 0 }
func aliasEncodingAttr(*EncodingAttr) string { return "sparse" }

func complete(d *define.Dialect) {
	encoding := slices.IndexFunc(d.Attributes, func(a define.Attribute) bool { return a.Name == "encoding" })
	for _, i := range []int{2, 5, 6} { // lvlToDim, explicitVal and implicitVal
		d.Attributes[encoding].Parameters[i].Optional = true
	}
	// The op keeps its levels as indices, where the types keep plain numbers.
	extract := d.Op("extract_iteration_space")
	extract.Format = strings.Replace(extract.Format, "<LevelRange>", "<IndexRange>", 1)
	d.Directives["IndexRange"] = levelRange(attr.Index)
}

// <{ map = …, posWidth = n, crdWidth = n, explicitVal = a, implicitVal = a }>
func parseEncodingAttr(p *asm.Parser) *EncodingAttr {
	var e Encoding
	start := p.Pos()
	width := func() uint32 {
		return uint32(min(asm.AttributeOf[*attr.Integer](p, "a number of bits").Uint64(), math.MaxUint32))
	}
	value := func() ir.Attribute {
		a := p.Attribute()
		if _, ok := isZero(a); !ok {
			p.Failf(start, "expected a number as the explicit or implicit value, found %v", a)
		}
		return a
	}
	p.Expect("<", "{")
	for more := p.AtKeyword(); more; more = p.Accept(",") && p.AtKeyword() {
		pos, key := p.Pos(), p.Keyword()
		p.Expect("=")
		switch key {
		case "map":
			parseMap(p, start, &e)
		case "posWidth":
			e.PosWidth = width()
		case "crdWidth":
			e.CrdWidth = width()
		case "explicitVal":
			e.ExplicitVal = value()
		case "implicitVal":
			e.ImplicitVal = value()
		default:
			p.Failf(pos, "expected map, posWidth, crdWidth, explicitVal or implicitVal, found %s", key)
		}
	}
	p.Expect("}", ">")
	return EncodingAttrOf(p.Context(), e)
}

func printEncodingAttr(p *asm.Printer, a *EncodingAttr) {
	p.Print("<{ map = ")
	printMap(p, a)
	if a.PosWidth() != 0 {
		p.Print(", posWidth = ", a.PosWidth())
	}
	if a.CrdWidth() != 0 {
		p.Print(", crdWidth = ", a.CrdWidth())
	}
	if a.ExplicitVal() != nil {
		p.Print(", explicitVal = ", a.ExplicitVal())
	}
	if a.ImplicitVal() != nil {
		p.Print(", implicitVal = ", a.ImplicitVal())
	}
	p.Print(" }>")
}

// isZero reports whether a is zero, and whether it is a number at all.
func isZero(a ir.Attribute) (zero, isNumber bool) {
	switch a := a.(type) {
	case *attr.Integer:
		return a.IsZero(), true
	case *attr.Float:
		return a.Float64() == 0, true
	case *complexops.NumberAttr:
		return a.Real().Float64() == 0 && a.Imag().Float64() == 0, true
	}
	return false, false
}

func verifyEncodingAttr(a *EncodingAttr) error {
	levels, m := a.LvlTypes(), a.DimToLvl()
	for _, width := range []uint32{a.PosWidth(), a.CrdWidth()} {
		if !slices.Contains([]uint32{0, 8, 16, 32, 64}, width) {
			return fmt.Errorf("expected a width of 0, 8, 16, 32 or 64 bits, found %d", width)
		}
	}
	if err := verifyLevelTypes(levels); err != nil {
		return err
	}
	switch n := len(a.DimSlices()); {
	case m.NumResults() != len(levels) || m.NumDims() > len(levels):
		return fmt.Errorf("expected a map onto %d levels from no more dimensions, found %v", len(levels), m)
	case a.LvlToDim() == nil && m.NumSymbols() == 0:
		return fmt.Errorf("expected a map that permutes dimensions or divides them into blocks, found %v", m)
	case n > 0 && (n != m.NumDims() || n != len(levels)):
		return fmt.Errorf("expected a slice to have as many slices as dimensions and levels, found %d, %d and %d", n, m.NumDims(), len(levels))
	}
	if last := levels[len(levels)-1]; last.has(structured) && m.NumDims() != len(levels) {
		_, size := last.block()
		if sizes := blockSizes(m); len(sizes) != 1 || slices.Collect(maps.Values(sizes))[0] != int64(size) {
			return fmt.Errorf("expected one dimension in blocks of %d for %v, found %v", size, last, m)
		}
	}
	return nil
}

// CheckTensor makes an EncodingAttr a types.Encoding.
func (a *EncodingAttr) CheckTensor(element ir.Type, shape []int64) error {
	if n := a.DimToLvl().NumDims(); n != len(shape) || n == 0 {
		return fmt.Errorf("expected a sparse tensor to have the %d dimensions of its encoding, and at least one, found %d", n, len(shape))
	}
	for _, value := range []ir.Attribute{a.ExplicitVal(), a.ImplicitVal()} {
		if typed, ok := value.(attr.Typed); ok && typed.Type() != element {
			return fmt.Errorf("expected the encoding's values to have the element type %v, found %v", element, value)
		}
	}
	if zero, isNumber := isZero(a.ImplicitVal()); isNumber && !zero {
		return fmt.Errorf("expected the implicit value to be zero, found %v", a.ImplicitVal())
	}
	return nil
}

// (offset, size, stride), each a number or ?
func parseSliceAttr(p *asm.Parser) *SliceAttr {
	var values [3]int64
	for i, before := range []string{"(", ",", ","} {
		p.Expect(before)
		if p.Accept("?") {
			values[i] = dynamicSlice
		} else if pos := p.Pos(); p.At("-") {
			p.Failf(pos, "expected '?' or a number that is not negative")
		} else {
			values[i] = p.Int()
		}
	}
	p.Expect(")")
	return SliceAttrOf(p.Context(), values[0], values[1], values[2])
}

// dynamicSlice is the offset, size or stride of a slice that is written ?.
const dynamicSlice = -1

func printSliceAttr(p *asm.Printer, a *SliceAttr) {
	p.Print("(")
	asm.Each(p, []int64{a.Offset(), a.Size(), a.Stride()}, func(v int64) {
		if v == dynamicSlice {
			p.Print("?")
		} else {
			p.Print(v)
		}
	})
	p.Print(")")
}

func verifySliceAttr(a *SliceAttr) error {
	if min(a.Offset(), a.Size(), a.Stride()) < dynamicSlice || a.Size() == 0 || a.Stride() == 0 {
		return errors.New("expected an offset of at least 0, and a size and a stride of at least 1")
	}
	return nil
}
