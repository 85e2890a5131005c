package tosa

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A tensor is the type of an operand or a result. Each of its dimensions is
// dynamic if it has no rank.
type tensor struct{ types.Shaped }

func tensorOf(v *ir.Value) tensor { return tensor{v.Type().(types.Shaped)} }

// storage returns the element type or, if that is quantized, the integers behind it.
func (t tensor) storage() ir.Type {
	if q, ok := t.Element().(quant.QuantizedType); ok && q.StorageWidth() > 0 {
		return q.Storage().Type
	}
	return t.Element()
}

// literal returns the type of the attributes that hold t's elements. It is as
// storage gives, but unsigned where that is.
func (t tensor) literal() ir.Type {
	if q, ok := t.Element().(quant.QuantizedType); ok && q.StorageWidth() > 0 && !q.Storage().Signed {
		return types.IntegerOf(t.Context(), q.StorageWidth(), types.Unsigned)
	}
	return t.storage()
}

func static(sizes ...int64) bool { return !slices.Contains(sizes, types.Dynamic) }

// A check tests the rules of one op in turn, and keeps the first that fails. Later
// ones are still evaluated, so none may rely on an earlier one without asking ok.
type check struct {
	op  *ir.Operation
	err error
}

// checking begins to check op, and returns the types of its first operand and result.
func checking(op *ir.Operation) (c *check, input, output tensor) {
	return &check{op: op}, tensorOf(op.Operand(0)), tensorOf(op.Result(0))
}

func (c *check) ok() bool { return c.err == nil }

// expect fails unless holds is true, and reports whether all has held so far.
func (c *check) expect(holds bool, format string, args ...any) bool {
	if !holds && c.ok() {
		c.err = c.op.Errorf("expected "+format, args...)
	}
	return c.ok()
}

// operand returns the type of the named operand.
func (c *check) operand(name string) tensor { return tensorOf(define.Operand(c.op, name)) }

// integers returns a property that is a dense array.
func (c *check) integers(name string) []int64 { return c.op.Property(name).(*attr.DenseArray).Ints() }

// atLeast returns a property that is a dense array, whose values must be at least least.
func (c *check) atLeast(name string, least int64) []int64 {
	values := c.integers(name)
	c.expect(slices.Min(values) >= least, "each value of %s to be at least %d, found %v", name, least, values)
	return values
}

// size checks that sizes are equal but for those that are dynamic, and returns that size.
func (c *check) size(what string, sizes ...int64) int64 {
	known := types.Dynamic
	for _, size := range sizes {
		c.expect(!static(known, size) || size == known, "%s to be %d, found %d", what, known, size)
		if static(size) {
			known = size
		}
	}
	return known
}

// sameElements checks that two tensors have one element type, where both are
// numbers or uniformly quantized.
func (c *check) sameElements(a, b tensor) {
	plain := is.AnyOf(is.Integer(), is.Index, is.Float, is.Kind[*quant.UniformType]())
	c.expect(a.Element() == b.Element() || !plain.Holds(a.Element()) || !plain.Holds(b.Element()),
		"one element type, found %v and %v", a.Element(), b.Element())
}

func (c *check) sameRank(a, b tensor) bool {
	return c.expect(!a.HasRank() || !b.HasRank() || a.Rank() == b.Rank(), "one rank, found %v and %v", a, b)
}

func (c *check) sameShape(a, b tensor) {
	c.expect(types.CompatibleShapes(a.Shaped, b.Shaped), "compatible shapes, found %v and %v", a, b)
}

// axis returns the property axis, which must be a dimension of t if that has a rank.
func (c *check) axis(t tensor) int {
	axis := int(c.op.Property("axis").(*attr.Integer).Int64())
	c.expect(!t.HasRank() || 0 <= axis && axis < t.Rank(), "an axis of %v, found %d", t, axis)
	return axis
}

// firstOf returns the first element of v, if that is a constant.
func firstOf(v *ir.Value) ir.Attribute {
	if dense, ok := define.ConstantOf(v).(*attr.Dense); ok && dense.Len() > 0 {
		return dense.At(0)
	}
	return nil
}

func isNonzero(a ir.Attribute) bool {
	switch a := a.(type) {
	case *attr.Integer:
		return !a.IsZero()
	case *attr.Float:
		return a.Float64() != 0
	}
	return false
}

// zeroPoint checks the named operand, which is the zero point of t.
func (c *check) zeroPoint(name string, t tensor) {
	point := c.operand(name)
	c.expect(point.storage() == t.storage(), "%s to have the elements of %v, found %v", name, t, point)
	value := firstOf(define.Operand(c.op, name))
	c.expect(is.Integer(8).Holds(point.storage()) || !isNonzero(value), "%s to be 0 for other than 8-bit integers, found %v", name, value)
}
