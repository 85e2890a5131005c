// Package fold applies the arithmetic of package number to constants, for the
// dialects of arithmetic. It treats a vector or tensor element by element, and
// passes a float as its bits.
package fold

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// These keep a few lines of IR from folding to gigabytes.
const (
	// MaxWidth is the most bits in a number that is computed with.
	MaxWidth = 1 << 15
	// A constant of more than smallConstant bytes is made only in place of another,
	// and may be larger than that only up to widestElement bytes for each element.
	smallConstant = 64 << 10
	widestElement = 16
)

// ValueOf is [define.ConstantOf], but nil where the attribute has another type than v,
// as a float has that an op gives as an integer.
func ValueOf(v *ir.Value) ir.Attribute {
	value := define.ConstantOf(v)
	if typed, ok := value.(attr.Typed); ok && typed.Type() != v.Type() {
		return nil
	}
	return value
}

// Uniform returns the bits of v if that is a constant whose elements are all the same.
func Uniform(v *ir.Value) (number.Int, bool) {
	c, ok := constantOf(v)
	if !ok || !c.uniform() {
		return number.Int{}, false
	}
	return c.at(0), true
}

// Integer returns the value of v if that is a constant integer, and not a vector or a tensor.
func Integer(v *ir.Value) (number.Int, bool) {
	if a, ok := define.ConstantOf(v).(*attr.Integer); ok && a.Type() == v.Type() && computable(Width(a.Type())) {
		return number.IntOfAttribute(a), true
	}
	return number.Int{}, false
}

// UniformFloat is like [Uniform] for a value whose elements are floats.
func UniformFloat(v *ir.Value) (number.Float, bool) {
	bits, ok := Uniform(v)
	return bits.Bitcast(Format(v.Type())), ok
}

// Is reports whether v is a constant each of whose elements [number.Int.Is] n.
func Is(v *ir.Value, n int64) bool {
	c, ok := Uniform(v)
	return ok && c.Is(n)
}

// IsPoison reports whether v is a constant that stands for no value.
func IsPoison(v *ir.Value) bool {
	_, ok := define.ConstantOf(v).(interface{ IsPoisonAttr() })
	return ok
}

// Width returns the bits in each element of t, of which an index has 64.
func Width(t ir.Type) int {
	if integer, ok := t.(*types.Integer); ok {
		return integer.Width()
	}
	layout, _ := scalar.Of(types.ElementOf(t))
	return layout.Width
}

// Format returns the format of the elements of t, if they are floats.
func Format(t ir.Type) types.FloatFormat {
	if f, ok := types.ElementOf(t).(*types.Float); ok {
		return f.Format()
	}
	return types.FormatF64
}

// Bits returns the result of an operation on floats in the form that [Map] takes.
func Bits(x number.Float, ok bool) (number.Int, bool) { return x.Bitcast(), ok }

// A constant is a scalar, or else dense elements.
type constant struct {
	scalar number.Int
	dense  *attr.Dense
}

func constantOf(v *ir.Value) (constant, bool) {
	switch a := ValueOf(v).(type) {
	case *attr.Integer:
		if computable(Width(a.Type())) {
			return constant{scalar: number.IntOfAttribute(a)}, true
		}
	case *attr.Float:
		return constant{scalar: number.FloatOfAttribute(a).Bitcast()}, true
	case *attr.Dense:
		layout, _ := scalar.Of(a.ShapedType().Element())
		return constant{dense: a}, layout.Parts == 1 && computable(layout.Width)
	}
	return constant{}, false
}

func computable(width int) bool { return width > 0 && width <= MaxWidth }

func (c constant) uniform() bool { return c.dense == nil || c.dense.IsSplat() }

func (c constant) at(i int) number.Int {
	if c.dense == nil {
		return c.scalar
	}
	if c.dense.IsSplat() {
		i = 0
	}
	layout, _ := scalar.Of(c.dense.ShapedType().Element())
	if layout.Width <= 64 {
		return number.IntOfUnsigned(layout.Bits(c.dense.Raw(), i).Lo, layout.Width)
	}
	return number.IntOfBig(layout.Big(c.dense.Raw(), i), layout.Width)
}

// Operands are the elements at one position in each operand of an op.
type Operands [3]number.Int

// Map returns the constant of type t whose elements f gives, from those of the
// operands, of which there are at most three. Each is cut to t's width, or extended
// with its sign. The constant is nil unless the operands are all constant, or if f
// has no result, or if it would be too large.
func Map(t ir.Type, f func(x Operands) (number.Int, bool), operands ...*ir.Value) ir.Attribute {
	var constants [len(Operands{})]constant
	count, allowed := 1, int64(smallConstant)
	for i, v := range operands {
		c, ok := constantOf(v)
		if !ok {
			return nil
		}
		constants[i] = c
		if !c.uniform() {
			count = int(c.dense.Len())
			if hasOneUser(v) {
				allowed = max(allowed, int64(len(c.dense.Raw())), widestElement*int64(count))
			}
		}
	}
	if count > 1 && int64(count)*int64((Width(t)+7)/8) > allowed {
		return nil
	}
	return build(t, count, func(i int) (number.Int, bool) {
		var x Operands
		for j := range operands {
			x[j] = constants[j].at(i)
		}
		return f(x)
	})
}

func hasOneUser(v *ir.Value) bool {
	var user *ir.Operation
	for use := range v.Uses() {
		if user != nil && use.Owner() != user {
			return false
		}
		user = use.Owner()
	}
	return true
}

// Splat returns the constant of type t whose elements are all v, or nil if the
// shape of t is not static.
func Splat(t ir.Type, v number.Int) ir.Attribute {
	return build(t, 1, func(int) (number.Int, bool) { return v, true })
}

func build(t ir.Type, count int, element func(i int) (number.Int, bool)) ir.Attribute {
	width := Width(t)
	if width > MaxWidth {
		return nil
	}
	shaped, ok := t.(types.Shaped)
	if !ok {
		v, ok := element(0)
		if !ok {
			return nil
		}
		if f, ok := t.(*types.Float); ok {
			low, high := v.ResizeS(width).Bitcast(f.Format()).Bits()
			return attr.FloatOfBits(t, low, high)
		}
		return v.ResizeS(width).Attribute(t)
	}
	n, static := types.NumElements(shaped)
	if _, memref := t.(*types.MemRef); !static || memref || !shaped.HasRank() {
		return nil
	}
	layout, _ := scalar.Of(shaped.Element())
	var data []byte
	for i := range int(min(int64(count), n)) {
		switch v, ok := element(i); {
		case !ok:
			return nil
		case width <= 64:
			data = layout.AppendInt(data, v.Int64())
		default:
			data = layout.AppendBig(data, v.Signed())
		}
	}
	return attr.DenseOfRaw(shaped, core.Freeze(data))
}

// Source returns the view of the op that defines v, if that is of V's kind. It
// does not take an op for its own source, as it can be in a graph or where no path leads.
func Source[V ir.Viewer](user *ir.Operation, v *ir.Value) (view V, ok bool) {
	if v.DefiningOp() == user {
		return view, false
	}
	return ir.As[V](v.DefiningOp())
}
