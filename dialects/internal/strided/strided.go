// Package strided finds where in memory the elements of a memref lie: at an offset,
// plus a stride for each step along each dimension. Any of these may be types.Dynamic.
package strided

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/types"
)

// Of returns the strides and offset of t, or false if its layout has no such form.
func Of(t *types.MemRef) (strides []int64, offset int64, ok bool) {
	if layout, ok := t.Layout().(*attr.Strided); ok {
		return layout.Strides(), layout.Offset(), true
	}
	if IsIdentity(t) {
		return Contiguous(t.Shape()), 0, true
	}
	m := t.LayoutMap()
	if m == nil || m.NumResults() != 1 {
		return nil, 0, false
	}
	f := form{strides: make([]int64, t.Rank())}
	if !f.add(m.Result(0).Simplify(), 1) {
		return nil, 0, false
	}
	return f.strides, f.offset, true
}

// A form is a sum of multiples of the dimensions, and an offset.
type form struct {
	strides []int64
	offset  int64
}

// add adds e times factor to f, and reports whether e is linear.
func (f *form) add(e *affinemap.Expr, factor int64) bool {
	switch e.Kind() {
	case affinemap.KindAdd:
		return f.add(e.LHS(), factor) && f.add(e.RHS(), factor)
	case affinemap.KindMul:
		if e.RHS().IsSymbolic() {
			return f.add(e.LHS(), Mul(factor, valueOf(e.RHS())))
		}
		return f.add(e.RHS(), Mul(factor, valueOf(e.LHS())))
	case affinemap.KindDim:
		f.strides[e.Position()] = Add(f.strides[e.Position()], factor)
	default:
		f.offset = Add(f.offset, Mul(factor, valueOf(e)))
	}
	return e.Kind() == affinemap.KindDim || !e.Kind().IsBinary()
}

func valueOf(e *affinemap.Expr) int64 {
	if e.Kind() == affinemap.KindConstant {
		return e.Value()
	}
	return types.Dynamic
}

// IsIdentity reports whether t has the default layout, in whatever way it is written.
func IsIdentity(t *types.MemRef) bool {
	if t.Layout() == nil {
		return true
	}
	m := t.LayoutMap()
	return m != nil && m.IsIdentity()
}

// Contiguous returns the strides of an array of the shape with no gaps, in which
// the last index varies fastest.
func Contiguous(shape []int64) []int64 {
	strides, step := make([]int64, len(shape)), int64(1)
	for i, size := range slices.Backward(shape) {
		strides[i] = step
		if size <= 0 {
			size = types.Dynamic
		}
		step = Mul(step, size)
	}
	return strides
}

// HasUnitStride reports whether t is strided, and its last stride is 1 or it has none.
func HasUnitStride(t *types.MemRef) bool {
	strides, _, ok := Of(t)
	return ok && (len(strides) == 0 || strides[len(strides)-1] == 1)
}

// Add returns a + b, which is dynamic if either is.
func Add(a, b int64) int64 {
	if a == types.Dynamic || b == types.Dynamic {
		return types.Dynamic
	}
	return a + b
}

// Mul returns a * b, which is 0 if either is, and otherwise dynamic if either is.
func Mul(a, b int64) int64 {
	if a != 0 && b != 0 && (a == types.Dynamic || b == types.Dynamic) {
		return types.Dynamic
	}
	return a * b
}

// Agree reports whether a and b could be equal at run time.
func Agree(a, b int64) bool { return a == b || a == types.Dynamic || b == types.Dynamic }
