package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func joinOps() []define.Op {
	padded, amounts := values{value("operand", general.tensor()), value("padding_value", general.ranked(0))}, (integers | indices).shape()
	const low, high, interior = "edge_padding_low", "edge_padding_high", "interior_padding"
	return []define.Op{{
		Name:       "concatenate",
		Operands:   values{variadic("inputs", general.tensor(), 1)},
		Properties: properties{dimensionProperty("dimension")},
		Results:    result(general),
		Traits:     traits{define.SameOperandsAndResultElementType},
		Infer:      inferConcatenate,
		Format:     "custom<ThenComma>($inputs) `dim` `=` $dimension" + signature,
	}, {
		Name:       "pad",
		Operands:   padded,
		Properties: properties{listProperty(low), listProperty(high), listProperty(interior)},
		Results:    result(general),
		Traits:     traits{define.SameOperandsAndResultElementType},
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			return paddedOf(op, list(op, low), list(op, high), list(op, interior))
		},
		Format: "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` " +
			"`interior` `=` $interior_padding" + signature,
	}, {
		Name:     "dynamic_pad",
		Operands: slices.Concat(padded, values{value(low, amounts), value(high, amounts), value(interior, amounts)}),
		Results:  result(general),
		Traits:   traits{define.SameElements("operand", "padding_value", "result"), define.Same(low, high, interior)},
		Infer:    inferDynamicPad,
		Format:   "operands" + signature,
	}}
}

func inferConcatenate(op *ir.Operation) ([]ir.Type, error) {
	t, along := tensorAt(op, 0), int(integer(op, "dimension"))
	if err := verifyDimension(op, "dimension", t); err != nil {
		return nil, err
	}
	dims := dimsOf(t)
	for i := 1; i < op.NumOperands(); i++ {
		next := dimsOf(tensorAt(op, i))
		if len(next) != len(dims) || !slices.EqualFunc(omit(dims, int64(along)), omit(next, int64(along)), dim.compatible) {
			return nil, op.Errorf("expected inputs that differ only in dimension %d, found %v and %v", along, withDims(t, dims), tensorAt(op, i))
		}
		for j, d := range next {
			if j == along {
				dims[j] = dims[j].plus(d)
			} else {
				dims[j] = dims[j].narrow(d)
			}
		}
	}
	return only(withDims(t, dims))
}

func paddedOf(op *ir.Operation, low, high, interior []int64) ([]ir.Type, error) {
	t := tensorAt(op, 0)
	err := first(op, checkLength("edge_padding_low", len(low), t.Rank()),
		checkLength("edge_padding_high", len(high), t.Rank()), checkLength("interior_padding", len(interior), t.Rank()))
	if err := cmp.Or(err, verifySizes(op, "interior_padding", interior)); err != nil {
		return nil, err
	}
	dims := dimsOf(t)
	for i, d := range dims {
		dims[i] = d.apply(func(n int64) int64 { return low[i] + dilated(n, interior[i]+1) + high[i] })
		if d.most() != types.Dynamic && dims[i].most() < 0 {
			return nil, op.Errorf("expected padding that removes at most all of dimension %d of %v, found %d and %d", i, t, low[i], high[i])
		}
	}
	return only(withDims(t, dims))
}

func inferDynamicPad(op *ir.Operation) ([]ir.Type, error) {
	t := tensorAt(op, 0)
	low, knownLow := constantAt(op, 2)
	high, knownHigh := constantAt(op, 3)
	interior, knownInterior := constantAt(op, 4)
	if knownLow && knownHigh && knownInterior {
		return paddedOf(op, low, high, interior)
	}
	return []ir.Type{tensorOf(t.Element(), dynamicDims(t.Rank()))},
		cmp.Or(first(op, checkLength("edge_padding_low", int(tensorAt(op, 2).Dim(0)), t.Rank())), verifySizes(op, "interior_padding", interior))
}
