package llvmir

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// maxSpelled is the most bytes that a constant may take which MLIR holds as a splat, and
// which LLVM IR must therefore spell out.
const maxSpelled = 1 << 30

// constant writes an attribute as a constant of type t.
func (w *writer) constant(a ir.Attribute, t ir.Type) {
	switch a := a.(type) {
	case *attr.Integer:
		own, _ := a.Type().(*types.Integer)
		w.scalar(number.IntOfAttribute(a), own == nil || own.Width() > 1 && own.Signedness() != types.Unsigned, t)
	case *attr.Float:
		w.scalar(number.FloatOfAttribute(a).Bitcast(), false, t)
	case *attr.String:
		w.text("c", quote(a.Value()))
	case *attr.SymbolRef:
		w.symbol(a.Leaf())
	case *llvm.ZeroAttr:
		w.zero(t)
	case *llvm.UndefAttr:
		w.text("undef")
	case *llvm.PoisonAttr:
		w.text("poison")
	case *attr.Array:
		if _, count := memberOf(t, 0); count != int64(a.Len()) {
			w.fail("expected a constant of type %v, found %d values", t, a.Len())
			return
		}
		w.aggregate(t, func(i int64, member ir.Type) { w.constant(a.At(int(i)), member) })
	case attr.Elements:
		w.elements(a, t)
	default:
		w.fail("LLVM IR has no constant %v", a)
	}
}

func (w *writer) zero(t ir.Type) {
	if _, ok := t.(*llvm.PtrType); ok {
		w.text("null")
	} else {
		w.text("zeroinitializer")
	}
}

// scalar writes the bits of a number as a constant of type t.
func (w *writer) scalar(bits number.Int, signed bool, t ir.Type) {
	switch t := t.(type) {
	case *types.Integer:
		if bits = resize(bits, t.Width(), signed); t.Width() == 1 {
			w.textIf(bits.Is(0), "false")
			w.textIf(!bits.Is(0), "true")
		} else if t.Width() <= 64 {
			w.int(bits.Int64())
		} else {
			w.buf = bits.Signed().Append(w.buf, 10)
		}
	case *types.Float:
		if bits.Width() != t.Width() {
			w.fail("expected a constant of type %v, found one of %d bits", t, bits.Width())
			return
		}
		w.float(bits.Bitcast(t.Format()), t)
	default:
		if !bits.Is(0) {
			w.fail("expected a constant of type %v, found a number", t)
		}
		w.zero(t)
	}
}

func resize(x number.Int, width int, signed bool) number.Int {
	if signed {
		return x.ResizeS(width)
	}
	return x.ResizeU(width)
}

// float writes the bits of x, which is exact whatever they are.
func (w *writer) float(x number.Float, t *types.Float) {
	switch low, high := x.Bits(); w.typeOf(t) {
	case "half":
		w.buf = fmt.Appendf(w.buf, "0xH%04X", low)
	case "bfloat":
		w.buf = fmt.Appendf(w.buf, "0xR%04X", low)
	case "x86_fp80":
		w.buf = fmt.Appendf(w.buf, "0xK%04X%016X", high, low)
	case "fp128":
		w.buf = fmt.Appendf(w.buf, "0xL%016X%016X", low, high)
	case "float": // is written as the double that it equals
		wide := math.Float64bits(x.Float64())
		if x.IsNaN() {
			wide = low>>31<<63 | 0x7FF<<52 | low&(1<<23-1)<<29
		}
		w.buf = fmt.Appendf(w.buf, "0x%016X", wide)
	default:
		w.buf = fmt.Appendf(w.buf, "0x%016X", low)
	}
}

// aggregate writes an array, a struct or a vector, each of whose parts write writes.
func (w *writer) aggregate(t ir.Type, write func(i int64, member ir.Type)) {
	var members []ir.Type
	opening, closing := "[", "]"
	switch t := t.(type) {
	case *types.Vector:
		opening, closing = "<", ">"
	case *llvm.StructType:
		if members, opening, closing = t.Members(), "{ ", " }"; t.IsPacked() {
			opening, closing = "<{ ", " }>"
		}
	}
	member, count := memberOf(t, 0)
	if count == 0 {
		w.zero(t)
		return
	}
	w.text(opening)
	for i := int64(0); i < count && w.err == nil; i++ {
		if w.textIf(i > 0, ", "); members != nil {
			member = members[i]
		}
		w.text(w.typeOf(member), " ")
		write(i, member)
	}
	w.text(closing)
}

// elements writes the elements of a tensor or a vector as a t, which may nest them otherwise.
func (w *writer) elements(a attr.Elements, t ir.Type) {
	dense, _ := a.(*attr.Dense)
	if dense != nil && (dense.IsSplat() || dense.Len() == 0) && strings.Trim(dense.Raw(), "\x00") == "" {
		w.zero(t)
		return
	}
	if v, ok := t.(*types.Vector); ok && v.IsScalable() && dense != nil {
		w.text("splat (", w.typeOf(v.Element()), " ")
		w.constant(dense.At(0), v.Element())
		w.text(")")
		return
	}
	values, err := run.Constant(a, maxSpelled)
	if err != nil {
		w.fail("%v", err)
		return
	}
	list := elementList{writer: w, values: values}
	if list.write(t); list.next != values.Len() {
		list.mismatch(t)
	}
}

// An elementList writes the elements of an array, in turn, as the leaves of a type.
type elementList struct {
	*writer
	values run.Value
	next   int
}

func (l *elementList) mismatch(t ir.Type) {
	l.fail("expected a constant of type %v, found %d elements of type %v", t, l.values.Len(), l.values.Element())
}

func (l *elementList) write(t ir.Type) {
	element := l.values.Element()
	member, count := memberOf(t, 0)
	_, isStruct := t.(*llvm.StructType)
	_, isArray := t.(*llvm.ArrayType)
	switch left := int64(l.values.Len() - l.next); {
	case isArray && member == ir.Type(types.I8(t.Context())) && element.Width() == 8 && element.Size() == 1 && count <= left:
		l.bytes(l.values.Bytes()[l.next:][:count])
	case member != nil && (!isStruct || !element.IsComplex()):
		l.aggregate(t, func(_ int64, member ir.Type) { l.write(member) })
	case left == 0 || element.IsComplex() && count != 2:
		l.mismatch(t)
	case element.IsComplex():
		var parts [2]run.Value
		parts[0], parts[1] = l.values.At(l.next).Parts()
		l.aggregate(t, func(i int64, member ir.Type) { l.scalar(parts[i].Int(), true, member) })
		l.next++
	default:
		l.scalar(l.values.At(l.next).Int(), !element.IsUnsigned() && element.Width() > 1, t)
		l.next++
	}
}

func (l *elementList) bytes(data []byte) {
	if l.next += len(data); slices.ContainsFunc(data, func(b byte) bool { return b != 0 }) {
		l.text("c", quote(data))
	} else {
		l.text("zeroinitializer")
	}
}
