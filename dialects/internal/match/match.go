// Package match is the vocabulary in which the dialects write their folds and patterns.
//
// A fold asks what its operands come from, with [Def] and [Int]. A pattern is most often a
// [Rule], which returns what replaces its op. One that only makes an op's numbers or types
// more precise changes that op in place, with [Index] lists, [Retype] and [Try].
package match

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Reach bounds how far a fold or a pattern follows a chain of ops. That keeps long chains
// cheap, and ends the walk around a cycle, which a graph region may have.
const Reach = 64

// Def returns the view of the op that defines v, if that is of V's kind.
func Def[V ir.Viewer](v *ir.Value) (V, bool) {
	if v == nil {
		return ir.As[V](nil)
	}
	return ir.As[V](v.DefiningOp())
}

// Named returns the op that defines v if it has the full name, and otherwise nil. It is
// for an op of a dialect that is not imported.
func Named(v *ir.Value, name string) *ir.Operation {
	if op := v.DefiningOp(); op != nil && op.Name() == name && op.Definition() != nil {
		return op
	}
	return nil
}

// Int returns the value of v, if that is an integer constant of at most 64 bits.
func Int(v *ir.Value) (int64, bool) {
	if n, ok := define.ConstantOf(v).(*attr.Integer); ok && n.IsInt64() {
		return n.Int64(), true
	}
	return 0, false
}

// Ints is [Int] for each of the values.
func Ints(values []*ir.Value) ([]int64, bool) {
	numbers := make([]int64, len(values))
	for i, v := range values {
		var ok bool
		if numbers[i], ok = Int(v); !ok {
			return nil, false
		}
	}
	return numbers, true
}

// Shape returns the shape of v's type, or nil if it has none.
func Shape(v *ir.Value) []int64 {
	if t, ok := v.Type().(types.Shaped); ok {
		return t.Shape()
	}
	return nil
}

// IsStatic reports whether v's type has a shape with no dynamic size.
func IsStatic(v *ir.Value) bool {
	t, ok := v.Type().(types.Shaped)
	return ok && types.HasStaticShape(t)
}

// All reports whether each item is want.
func All[T comparable](items []T, want T) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return item != want })
}

// Map returns what f gives for each item.
func Map[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

// Without returns the items whose entry in drop is false.
func Without[T any](items []T, drop []bool) (kept []T) {
	for i, item := range items {
		if !drop[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// Permute returns the items at each of the positions.
func Permute[T any](items []T, positions []int64) []T {
	return Map(positions, func(i int64) T { return items[i] })
}

// Inverse returns the permutation that undoes one.
func Inverse(permutation []int64) []int64 {
	inverse := make([]int64, len(permutation))
	for i, p := range permutation {
		inverse[p] = int64(i)
	}
	return inverse
}

// Product multiplies sizes, and is dynamic if one is.
func Product(sizes []int64) int64 {
	product := int64(1)
	for _, n := range sizes {
		product = strided.Mul(product, n)
	}
	return product
}

// OnlyUser returns the op that has the one use of v, or nil.
func OnlyUser(v *ir.Value) *ir.Operation {
	for use := range v.Uses() {
		if v.HasOneUse() {
			return use.Owner()
		}
		break
	}
	return nil
}

// Within reports whether v is defined in op's regions.
func Within(v *ir.Value, op *ir.Operation) bool {
	return v.Block().Parent() != nil && op.Contains(v.Block().Parent())
}

// First returns the first of the folds that gives anything.
func First(folds ...[]define.Folded) []define.Folded {
	for _, folded := range folds {
		if folded != nil {
			return folded
		}
	}
	return nil
}

// Values is [define.FoldTo] for an op of any number of results.
func Values(values []*ir.Value) []define.Folded {
	return Map(values, func(v *ir.Value) define.Folded { return define.Folded{Value: v} })
}

// Same folds op to v if that has the type of its result.
func Same(op *ir.Operation, v *ir.Value) []define.Folded {
	if v == nil || v.Type() != op.Result(0).Type() {
		return nil
	}
	return define.FoldTo(v)
}

// ToIndex folds op to the number, unless that is dynamic.
func ToIndex(op *ir.Operation, n int64) []define.Folded {
	if n == types.Dynamic {
		return nil
	}
	return define.FoldToConstant(attr.Index(op.Context(), n))
}
