package quant

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// (i8 | u8) (<min:max>)?
func parseStorage(p *asm.Parser) (s Storage) {
	if digits, ok := strings.CutPrefix(p.Peek(), "u"); ok && !p.AtType() {
		bits, err := strconv.ParseUint(digits, 10, 16)
		if err != nil {
			p.Expected("a storage type, such as i8 or u8")
		}
		p.Keyword()
		s = StorageOf(p.Context(), int(bits), false)
	} else {
		t := asm.TypeOf[*types.Integer](p, "an integer type for storage")
		s = StorageOf(p.Context(), t.Width(), t.Signedness() != types.Unsigned)
		s.Type = t
	}
	if p.Accept("<") {
		s.Min = p.Int()
		p.Expect(":")
		s.Max = p.Int()
		p.Expect(">")
	}
	return s
}

func printStorage(p *asm.Printer, s Storage) {
	if s.Signed {
		p.Print("i", s.Type.Width())
	} else {
		p.Print("u", s.Type.Width())
	}
	if whole := StorageOf(s.Type.Context(), s.Type.Width(), s.Signed); s.Min != whole.Min || s.Max != whole.Max {
		p.Print("<", s.Min, ":", s.Max, ">")
	}
}

func parseExpressed(p *asm.Parser) *types.Float { return asm.TypeOf[*types.Float](p, "a float type") }

// <storage (: expressed)?>
func parseAny(p *asm.Parser, _ ir.Type) ir.Type {
	p.Expect("<")
	s := parseStorage(p)
	var expressed ir.Type
	if p.Accept(":") {
		expressed = parseExpressed(p)
	}
	p.Expect(">")
	return AnyTypeOf(p.Context(), s, expressed)
}

// <expressed<least:most>>
func parseCalibrated(p *asm.Parser, _ ir.Type) ir.Type {
	p.Expect("<")
	expressed := parseExpressed(p)
	p.Expect("<")
	least := p.Float()
	p.Expect(":")
	most := p.Float()
	p.Expect(">", ">")
	return CalibratedTypeOf(p.Context(), expressed, least, most)
}

// <storage : expressed, scale>
// <storage : expressed : axis, {scale, …}>
// <storage : expressed : {axis : block size, …}, {{scale, …}, …}>
func parseUniform(p *asm.Parser, _ ir.Type) (t ir.Type) {
	p.Expect("<")
	ctx, s := p.Context(), parseStorage(p)
	p.Expect(":")
	list := scaleParser{Parser: p, expressed: parseExpressed(p)}
	switch {
	case !p.Accept(":"):
		p.Expect(",")
		list.one()
		t = UniformTypeOf(ctx, s, list.expressed, list.scales[0], list.zeroPoints[0])
	case !p.At("{"):
		axis := p.Int()
		p.Expect(",")
		p.List("{}", list.one)
		t = UniformPerAxisTypeOf(ctx, s, list.expressed, axis, list.scales, list.zeroPoints)
	default:
		var blocks Blocks
		p.List("{}", func() {
			blocks.Axes = append(blocks.Axes, p.Int())
			p.Expect(":")
			blocks.Sizes = append(blocks.Sizes, p.Int())
		})
		p.Expect(",")
		if !p.At("{") {
			p.Expected("'{'")
		}
		blocks.Shape = list.nested()
		t = UniformSubChannelTypeOf(ctx, s, list.expressed, blocks, list.scales, list.zeroPoints)
	}
	p.Expect(">")
	return t
}

// A scaleParser collects scales and their zero points.
type scaleParser struct {
	*asm.Parser
	expressed  *types.Float
	scales     []float64
	zeroPoints []int64
}

// scale (: zero point)?
func (p *scaleParser) one() {
	pos, scale, zeroPoint := p.Pos(), p.Float(), int64(0)
	least, rounded := attr.FloatOfBits(p.expressed, 1, 0).Float64(), attr.FloatOf(p.expressed, scale).Float64()
	if scale < least || scale <= 0 || math.IsInf(rounded, 0) || math.IsNaN(rounded) && !math.IsNaN(scale) {
		p.Failf(pos, "expected a positive scale that %v can hold, found %v", p.expressed, scale)
	}
	if p.Accept(":") {
		zeroPoint = p.Int()
	}
	p.scales, p.zeroPoints = append(p.scales, scale), append(p.zeroPoints, zeroPoint)
}

// nested reads one scale, or lists of them to any depth, and returns the shape.
func (p *scaleParser) nested() []int64 {
	if !p.At("{") {
		p.one()
		return nil
	}
	var inner []int64
	var n int64
	p.Nested(func() {
		p.List("{}", func() {
			pos, shape := p.Pos(), p.nested()
			n++
			if n > 1 && !slices.Equal(shape, inner) {
				p.Failf(pos, "expected each item of the list to have the shape of the first")
			}
			inner = shape
		})
	})
	return append([]int64{n}, inner...)
}

func printType(p *asm.Printer, t ir.Type) {
	q, double := t.(QuantizedType), types.F64(t.Context())
	p.Print("<")
	if _, ok := t.(*CalibratedType); !ok {
		printStorage(p, q.Storage())
		if q.Expressed() != nil {
			p.Print(":", q.Expressed())
		}
	}
	switch t := t.(type) {
	case *CalibratedType:
		least, most := t.Range()
		p.Print(t.Expressed(), "<")
		p.Float(least)
		p.Print(":")
		p.Float(most)
		p.Print(">")
	case *UniformType:
		p.Print(", ")
		printScales(p, double, "", nil, t.reals(), []int64{t.ZeroPoint()})
	case *UniformPerAxisType:
		p.Print(":", t.Axis(), ", ")
		printScales(p, double, ",", []int64{int64(len(t.Scales()))}, t.Scales(), t.ZeroPoints())
	case *UniformSubChannelType:
		blocks := t.Blocks()
		p.Print(":{")
		for i, axis := range blocks.Axes {
			p.Comma(i)
			p.Print(axis, ":", blocks.Sizes[i])
		}
		p.Print("}, ")
		printScales(p, t.Expressed(), ", ", blocks.Shape, t.Scales(), t.ZeroPoints())
	}
	p.Print(">")
}

func printScales(p *asm.Printer, precision ir.Type, separator string, shape []int64, scales []float64, zeroPoints []int64) {
	if len(shape) == 0 {
		p.WithoutType(attr.FloatOf(precision, scales[0]))
		if zeroPoints[0] != 0 {
			p.Print(":", zeroPoints[0])
		}
		return
	}
	p.Print("{")
	for at, each := 0, len(scales)/int(shape[0]); at < len(scales); at += each {
		if at > 0 {
			p.Print(separator)
		}
		printScales(p, precision, separator, shape[1:], scales[at:at+each], zeroPoints[at:at+each])
	}
	p.Print("}")
}
