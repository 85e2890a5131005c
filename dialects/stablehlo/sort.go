package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func sortOps() []define.Op {
	inputs := values{variadic("inputs", general.tensor(), 1)}
	return []define.Op{{
		Name:         "sort",
		Operands:     inputs,
		Properties:   properties{defaulted(numberProperty("dimension", 64, is.Number{}), "-1 : i64"), flag("is_stable")},
		Regions:      regions{region("comparator")},
		Results:      values{variadic("results", general.tensor(), 0)},
		Traits:       traits{define.SameOperandsAndResultShape},
		Infer:        inferSort,
		CountResults: oneForEach(1),
	}, {
		Name:       "map",
		Operands:   inputs,
		Properties: properties{listProperty("dimensions")},
		Regions:    regions{region("computation")},
		Results:    result(general),
		Infer:      inferMap,
	}}
}

// twice returns each type twice in a row, as a comparator takes them.
func twice(list []ir.Type) (doubled []ir.Type) {
	for _, t := range list {
		doubled = append(doubled, t, t)
	}
	return doubled
}

func fillComparator(b *ir.Builder, operands []*ir.Value, body func(lhs, rhs []*ir.Value) *ir.Value) *ir.Region {
	return fill(b, twice(scalarsOf(ir.TypesOf(operands))), func(arguments []*ir.Value) []*ir.Value {
		var lhs, rhs []*ir.Value
		for pair := range slices.Chunk(arguments, 2) {
			lhs, rhs = append(lhs, pair[0]), append(rhs, pair[1])
		}
		return []*ir.Value{body(lhs, rhs)}
	})
}

func inferSort(op *ir.Operation) ([]ir.Type, error) {
	inputs := op.OperandTypes()
	if rank, d := int64(tensorAt(op, 0).Rank()), integer(op, "dimension"); d < -rank || d >= rank {
		return nil, op.Errorf("expected a dimension from %d and below %d, found %d", -rank, rank, d)
	}
	return inputs, cmp.Or(verifyArguments(op, 0, twice(scalarsOf(inputs)), same), verifyPredicate(op, 0))
}

func fillMapComputation(b *ir.Builder, operands []*ir.Value, body func(elements []*ir.Value) *ir.Value) *ir.Region {
	return fill(b, scalarsOf(ir.TypesOf(operands)), func(elements []*ir.Value) []*ir.Value { return []*ir.Value{body(elements)} })
}

func inferMap(op *ir.Operation) ([]ir.Type, error) {
	common, shapeErr := commonShape(op, op.OperandTypes()...)
	outputs, err := yielded(op, 0)
	if err := cmp.Or(shapeErr, err, verifyArguments(op, 0, scalarsOf(op.OperandTypes()), same)); err != nil {
		return nil, err
	}
	if len(outputs) != 1 || !general.ranked(0).Holds(outputs[0]) {
		return nil, op.Errorf("expected the computation to yield one scalar, found %v", outputs)
	}
	const name = "dimensions"
	dimensions := list(op, name)
	return []ir.Type{types.WithElement(common, types.ElementOf(outputs[0]))},
		first(op, checkLength(name, len(dimensions), common.Rank()), checkDimensions(name, common.Rank(), dimensions), checkSorted(name, dimensions))
}
