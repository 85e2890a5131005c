package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func broadcastOps() []define.Op {
	return []define.Op{{
		Name:       "broadcast",
		Operands:   operand(general),
		Properties: properties{listProperty("broadcast_sizes")},
		Results:    result(general),
		Traits:     traits{define.SameOperandsAndResultElementType},
		Infer:      inferBroadcast,
		Format:     "$operand `,` `sizes` `=` $broadcast_sizes" + signature,
	}, {
		Name:       "broadcast_in_dim",
		Operands:   operand(every),
		Properties: properties{listProperty("broadcast_dimensions")},
		Results:    values{value("result", isStaticOrBounded())},
		Traits:     traits{sameElements()},
		Verify:     verifyBroadcastInDim,
		Format:     "$operand `,` `dims` `=` $broadcast_dimensions" + signature,
	}, {
		Name:     "dynamic_broadcast_in_dim",
		Operands: values{value("operand", every.tensor()), value("output_dimensions", (integers | indices).shape())},
		Properties: properties{
			listProperty("broadcast_dimensions"),
			optional(listProperty("known_expanding_dimensions")), optional(listProperty("known_nonexpanding_dimensions")),
		},
		Results:       result(every),
		Infer:         inferDynamicBroadcast,
		Compatible:    anyTypes,
		VerifyRegions: verifyDynamicBroadcast,
		Format:        "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions" + signature,
	}}
}

func isStaticOrBounded() is.Type {
	return is.AllOf(every.tensor(), is.Func("static but for at most one dimension, which has a bound", func(t ir.Type) bool {
		dynamic := slices.DeleteFunc(dimsOf(t.(*types.Tensor)), dim.static)
		return len(dynamic) == 0 || len(dynamic) == 1 && dynamic[0].bound != types.Dynamic
	}))
}

func inferBroadcast(op *ir.Operation) ([]ir.Type, error) {
	t, sizes := tensorAt(op, 0), list(op, "broadcast_sizes")
	if err := verifySizes(op, "broadcast_sizes", sizes); err != nil {
		return nil, err
	}
	return only(tensorOf(t.Element(), append(sizedDims(sizes), dimsOf(t)...)))
}

// verifyExpansion checks that the operand broadcasts to the dimensions.
func verifyExpansion(op *ir.Operation, to []dim) error {
	const name = "broadcast_dimensions"
	t, mapping := tensorAt(op, 0), list(op, name)
	if err := first(op, checkLength(name, len(mapping), t.Rank()), checkDimensions(name, len(to), mapping)); err != nil {
		return err
	}
	for i, d := range mapping {
		if size := t.Dim(i); size != 1 && !compatibleSizes(size, to[d].size) {
			return op.Errorf("expected dimension %d of %v to be 1 or %d, as dimension %d of the result is", i, t, to[d].size, d)
		}
	}
	return nil
}

// broadcastElement returns the element of t once that is broadcast to the dimensions.
func broadcastElement(t ir.Type, mapping []int64, to []dim) ir.Type {
	element := types.ElementOf(t)
	if axis, ok := axisOf(element); ok && axis < int64(len(mapping)) && mapping[axis] >= 0 && mapping[axis] < int64(len(to)) {
		return withAxis(element, mapping[axis], to[mapping[axis]].size)
	}
	return element
}

func verifyBroadcastElement(op *ir.Operation) error {
	return verifyResultElement(op, broadcastElement(tensorAt(op, 0), list(op, "broadcast_dimensions"), dimsOf(resultTensor(op))))
}

func verifyBroadcastInDim(op *ir.Operation) error {
	from, to := tensorAt(op, 0), dimsOf(resultTensor(op))
	if err := verifyExpansion(op, to); err != nil {
		return err
	}
	for i, d := range list(op, "broadcast_dimensions") {
		if size := from.Dim(i); size != 1 && size != types.Dynamic && !to[d].static() {
			return op.Errorf("expected dimension %d of the result to be %d, as in %v, found a dynamic one", d, size, from)
		}
	}
	return verifyBroadcastElement(op)
}

func inferDynamicBroadcast(op *ir.Operation) ([]ir.Type, error) {
	t, mapping := tensorAt(op, 0), list(op, "broadcast_dimensions")
	dims, err := shapeAt(op, 1)
	if err != nil {
		return nil, err
	}
	for i, d := range mapping { // which verifyExpansion checks
		if i < t.Rank() && d >= 0 && d < int64(len(dims)) && t.Dim(i) != 1 {
			dims[d] = dims[d].narrow(sized(t.Dim(i)))
		}
	}
	return only(tensorOf(broadcastElement(t, mapping, dims), dims))
}

func verifyDynamicBroadcast(op *ir.Operation) error {
	if sizes, known := constantAt(op, 1); known {
		if err := verifyExpansion(op, sizedDims(sizes)); err != nil {
			return err
		}
	}
	hints := checkDimensions("the known dimensions", tensorAt(op, 0).Rank(),
		list(op, "known_expanding_dimensions"), list(op, "known_nonexpanding_dimensions"))
	return cmp.Or(verifyStatedShape(op, 1), verifyExpansion(op, dimsOf(resultTensor(op))), first(op, hints), verifyBroadcastElement(op))
}
