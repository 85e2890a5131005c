package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// This file has what the ops with regions share: making a region from a Go
// function, and the rules for its arguments and for what it yields.

const returnName = "stablehlo.return"

// fill returns a region with the arguments, which yields what body returns.
func fill(b *ir.Builder, arguments []ir.Type, body func(arguments []*ir.Value) []*ir.Value) *ir.Region {
	return define.Fill(b, func(entry *ir.Block) {
		for _, t := range arguments {
			entry.AddArg(t, b.Loc())
		}
		b.Create(b.Context().OpName(returnName), ir.Parts{Operands: body(entry.Args())})
	})
}

func fillBinary(b *ir.Builder, t ir.Type, body func(lhs, rhs *ir.Value) *ir.Value) *ir.Region {
	return fill(b, []ir.Type{t, t}, func(arguments []*ir.Value) []*ir.Value { return []*ir.Value{body(arguments[0], arguments[1])} })
}

// fillReducer returns a region that is given two lists of values of the types.
func fillReducer(b *ir.Builder, list []ir.Type, body func(total, next []*ir.Value) []*ir.Value) *ir.Region {
	return fill(b, slices.Concat(list, list), func(arguments []*ir.Value) []*ir.Value { return body(halves(arguments)) })
}

func halves[T any](items []T) (front, back []T) {
	n := len(items) / 2
	return items[:n:n], items[n:]
}

// scalarOf returns the tensor of rank 0 with t's element, or t if that is no tensor.
func scalarOf(t ir.Type) ir.Type {
	if t, ok := t.(*types.Tensor); ok {
		return types.TensorOf(t.Element())
	}
	return t
}

func scalarsOf(list []ir.Type) []ir.Type {
	scalars := make([]ir.Type, len(list))
	for i, t := range list {
		scalars[i] = scalarOf(t)
	}
	return scalars
}

// yielded returns the types that the i'th region, which has one block, yields.
func yielded(op *ir.Operation, i int) ([]ir.Type, error) {
	last := op.Region(i).Entry().Last()
	if last == nil || last.Name() != returnName {
		return nil, op.Errorf("expected region %d to end with %s", i, returnName)
	}
	return last.OperandTypes(), nil
}

// countYielded is the CountResults of an op whose results its first region yields.
func countYielded(parts *ir.Parts) int {
	if len(parts.Regions) == 0 || parts.Regions[0] == nil || parts.Regions[0].Empty() || parts.Regions[0].Entry().Last() == nil {
		return 0
	}
	return parts.Regions[0].Entry().Last().NumOperands()
}

// yieldsTensors is the rule that regions yield only tensors. It comes before that of
// the return, which would name all that a region of any op may yield.
func yieldsTensors() define.Trait {
	return define.Trait{Name: "YieldsTensors", Verify: func(op *ir.Operation) error {
		for i := range op.NumRegions() {
			if list, err := yielded(op, i); err == nil && slices.ContainsFunc(list, is.Not(is.TensorOf(is.AnyType)).Holds) {
				return op.Errorf("expected region %d to yield tensors, found %v", i, list)
			}
		}
		return nil
	}}
}

func same(a, b ir.Type) bool { return a == b }

// alikeButForPrecision is [Compatible], but takes any two floats to be alike.
func alikeButForPrecision(a, b ir.Type) bool {
	return Compatible(a, b) || compatibleShapes(a, b) && kindOf(types.ElementOf(a)) == floats && kindOf(types.ElementOf(b)) == floats
}

func verifyArguments(op *ir.Operation, i int, want []ir.Type, alike func(a, b ir.Type) bool) error {
	if found := op.Region(i).Entry().ArgTypes(); !slices.EqualFunc(want, found, alike) {
		return op.Errorf("expected the arguments of region %d to be %v, found %v", i, want, found)
	}
	return nil
}

func verifyYields(op *ir.Operation, i int, want []ir.Type) error {
	found, err := yielded(op, i)
	if err == nil && !compatibleLists(want, found) {
		return op.Errorf("expected region %d to yield %v, found %v", i, want, found)
	}
	return err
}

func verifyPredicate(op *ir.Operation, i int) error {
	return verifyYields(op, i, []ir.Type{types.TensorOf(types.I1(op.Context()))})
}

// promotes reports whether elements of one type may be reduced as the other: a
// type of the same kind that is no narrower.
func promotes(from, to ir.Type) bool {
	const whole = booleans | integers
	a, b := kindOf(from), kindOf(to)
	switch {
	case a == floats:
		return b == floats
	case a&whole != 0 && b&whole == 0, a&whole == 0 && a != b, isQuantized(from) && expressed(from) != expressed(to):
		return false
	}
	return widthOf(from) <= widthOf(to)
}

// reducedTo checks that the i'th region reduces the inputs from their initial
// values, and returns the results, which have the dimensions. The region may take
// whole slices, if their shape is part of the given one.
func reducedTo(op *ir.Operation, i int, inputs, initial []ir.Type, slice []int64, dims []dim) ([]ir.Type, error) {
	totals, err := yielded(op, i)
	arguments, n := op.Region(i).Entry().ArgTypes(), len(inputs)
	switch {
	case err != nil:
		return nil, err
	case len(arguments) != 2*n || len(totals) != n:
		return nil, op.Errorf("expected region %d to take %d values and yield %d, found %d and %d", i, 2*n, n, len(arguments), len(totals))
	}
	results := make([]ir.Type, n)
	for j := range results {
		total, isTensor := totals[j].(*types.Tensor)
		next, _ := arguments[n+j].(*types.Tensor)
		switch {
		case !isTensor || next == nil || !Compatible(total, arguments[j]) || !alikeButForPrecision(total, next):
			return nil, op.Errorf("expected arguments %d and %d of region %d to be tensors as it yields, %v, found %v and %v",
				j, n+j, i, totals[j], arguments[j], arguments[n+j])
		case !types.CompatibleShapes(initial[j], total) || !promotes(types.ElementOf(initial[j]), total.Element()):
			return nil, op.Errorf("expected region %d to yield the initial %v, or a wider type of that kind, found %v", i, initial[j], total)
		case !promotes(types.ElementOf(inputs[j]), next.Element()):
			return nil, op.Errorf("expected region %d to take the elements of %v, or a wider type of that kind, found %v", i, inputs[j], next)
		case !isSubsequence(next.Shape(), slice):
			return nil, op.Errorf("expected region %d to take scalars, or slices of %v, found %v", i, inputs[j], next)
		}
		results[j] = tensorOf(total.Element(), dims)
	}
	return results, nil
}

func isSubsequence(part, whole []int64) bool {
	for _, size := range whole {
		if len(part) > 0 && compatibleSizes(part[0], size) {
			part = part[1:]
		}
	}
	return len(part) == 0
}
