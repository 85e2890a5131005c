package match

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/reshape"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// A Reshaper creates the expansions and collapses of one dialect, for the rules that
// tensor and memref share.
type Reshaper struct {
	// Dialect is the prefix of the ops.
	Dialect  string
	Expand   func(b *ir.Builder, t ir.Type, v *ir.Value, groups [][]int64, sizes []*ir.Value, static []int64) *ir.Value
	Collapse func(b *ir.Builder, v *ir.Value, groups [][]int64) *ir.Value
	Cast     Cast
}

func (s Reshaper) expansion(v *ir.Value) *ir.Operation { return Named(v, s.Dialect+".expand_shape") }
func (s Reshaper) collapse(v *ir.Value) *ir.Operation  { return Named(v, s.Dialect+".collapse_shape") }

// OutputShape returns the sizes of the result of an expansion.
func OutputShape(op *ir.Operation) List { return Read(op, "static_output_shape", "output_shape") }

// Fold folds a reshape that changes nothing, or undoes another.
func (s Reshaper) Fold(op *ir.Operation) []define.Folded {
	source, result := op.Operand(0), op.Result(0)
	if source.Type() == result.Type() {
		return define.FoldTo(source)
	}
	inner := cmp.Or(s.expansion(source), s.collapse(source))
	if inner == nil || inner.OpName() == op.OpName() || inner.Operand(0).Type() != result.Type() {
		return nil
	}
	shape, groups := Shape(result), reshape.Groups(op)
	sameGroups := op.Property("reassociation") == inner.Property("reassociation")
	if slicing.CountDynamic(shape) < 2 || sameGroups && (len(shape) < len(Shape(source)) ||
		!slices.ContainsFunc(groups, func(g []int64) bool { return slicing.CountDynamic(Permute(shape, g)) > 1 })) {
		return define.FoldTo(inner.Operand(0))
	}
	return nil
}

func hasLayout(values ...*ir.Value) bool {
	return slices.ContainsFunc(values, func(v *ir.Value) bool {
		t, ok := v.Type().(*types.MemRef)
		return ok && !strided.IsIdentity(t)
	})
}

// Join makes one reshape of two in a row.
func (s Reshaper) Join(r *rewrite.Rewriter, op *ir.Operation) bool {
	middle, result := op.Operand(0), op.Result(0)
	inner := cmp.Or(s.expansion(middle), s.collapse(middle))
	if inner == nil || inner == op || hasLayout(inner.Operand(0), middle, result) {
		return false
	}
	source, first, second := inner.Operand(0), reshape.Groups(inner), reshape.Groups(op)
	from, to := Shape(source), Shape(result)
	var groups [][]int64
	var sizes List
	ok, before := true, op.Prev()
	switch expands := s.expansion(result) != nil; {
	case inner.OpName() == op.OpName() && expands:
		groups, sizes = nest(first, second), OutputShape(op)
	case inner.OpName() == op.OpName():
		groups = nest(second, first)
	case len(from) == len(to) && !expands && IsStatic(source) != IsStatic(result) && op.Property("reassociation") == inner.Property("reassociation"):
		r.Replace(op, s.Cast(r.Builder, result.Type(), source))
		return true
	case len(from) == len(to):
		return false
	case !expands && len(from) > len(to):
		groups, ok = coarsen(first, second)
	case !expands:
		groups, ok = coarsen(second, first)
		if ok {
			sizes = collapsedSizes(r.Builder, OutputShape(inner), second)
		}
	case len(from) > len(to):
		groups, ok = regroup(first, second, from, to)
	default:
		groups, ok = regroup(second, first, to, from)
		sizes = OutputShape(op)
	}
	if !ok {
		return false
	}
	var v *ir.Value
	if len(from) > len(to) {
		v = s.Collapse(r.Builder, source, groups)
	} else {
		v = s.Expand(r.Builder, result.Type(), source, groups, sizes.Values(), sizes.Static())
	}
	if made := v.DefiningOp(); v.Type() != result.Type() || made.Definition().Verify(made) != nil {
		for op.Prev() != before {
			r.Erase(op.Prev())
		}
		return false
	}
	r.Replace(op, v)
	return true
}

// nest returns, for each outer group, the inner groups that it lists, as one.
func nest(outer, inner [][]int64) [][]int64 {
	return Map(outer, func(g []int64) []int64 { return slices.Concat(Permute(inner, g)...) })
}

// coarsen returns how the fine groups of some dimensions make up their coarse ones.
func coarsen(fine, coarse [][]int64) (groups [][]int64, ok bool) {
	next := 0
	for _, g := range coarse {
		var members []int64
		for ; next < len(fine) && fine[next][len(fine[next])-1] <= g[len(g)-1]; next++ {
			members = append(members, int64(next))
		}
		if members == nil || fine[next-1][len(fine[next-1])-1] != g[len(g)-1] {
			return nil, false
		}
		groups = append(groups, members)
	}
	return groups, true
}

// collapsedSizes returns the product of each group, and creates those that are not numbers.
func collapsedSizes(b *ir.Builder, sizes List, groups [][]int64) List {
	return Map(groups, func(g []int64) Index {
		members := List(Permute(sizes, g))
		n, factors := Product(slices.DeleteFunc(members.Static(), func(n int64) bool { return n == types.Dynamic })), members.Values()
		if factors == nil {
			return Number(n)
		} else if n != 1 {
			factors = append(factors, arith.ConstantIndex(b, n))
		}
		product := factors[0]
		for _, factor := range factors[1:] {
			product = arith.MulI(b, product, factor)
		}
		return Index{types.Dynamic, product}
	})
}

// regroup returns the groups that collapse one shape to another, where each has been
// grouped to the same middle shape.
func regroup(largeGroups, smallGroups [][]int64, large, small []int64) (groups [][]int64, ok bool) {
	if len(largeGroups) == 0 {
		largeGroups, smallGroups = [][]int64{Count(len(large))}, [][]int64{Count(len(small))}
	}
	for i, members := range largeGroups {
		wanted := Permute(small, smallGroups[i])
		own, ok := GroupsFor(Permute(large, members), wanted)
		if !ok || len(wanted) > 1 && slicing.CountDynamic(wanted) > 1 {
			return nil, false
		}
		groups = append(groups, nest(own, Map(members, func(d int64) []int64 { return []int64{d} }))...)
	}
	return groups, true
}

// Count returns the numbers from 0 to n-1.
func Count(n int) []int64 {
	numbers := make([]int64, n)
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return numbers
}

// GroupsFor returns the groups that collapse one shape to another.
func GroupsFor(from, to []int64) (groups [][]int64, ok bool) {
	next := 0
	for i, size := range to {
		start, last := next, i == len(to)-1
		for next < len(from)-(len(to)-1-i) && (last || next == start || Product(from[start:next]) != size) {
			next++
		}
		if next == start || Product(from[start:next]) != size || size == types.Dynamic && len(to) > 1 && Product(from[next:]) != Product(to[i+1:]) {
			return nil, false
		}
		groups = append(groups, Count(next)[start:])
	}
	return groups, len(to) > 0 || All(from, 1)
}
