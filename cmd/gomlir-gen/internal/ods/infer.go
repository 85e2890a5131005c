package ods

import "slices"

// Inference tells whether MLIR can compute an op's result types.
type Inference int

// The ways to the result types.
const (
	NotInferred   Inference = iota
	InferredByODS           // they follow from the constraints and relations
	InferredByCpp           // the op has code of its own
)

// inference decides as mlir-tblgen does, which derives nothing in a file that
// has not included the interface.
func inference(op *Op, included bool) Inference {
	varies := func(v *Value) bool { return v.Arity != Single }
	switch {
	case op.Trait("InferTypeOpInterface") != nil:
		return InferredByCpp
	case !included || len(op.Results) == 0 || slices.ContainsFunc(op.Results, varies):
		return NotInferred
	case op.Trait("SameOperandsAndResultType") != nil:
		if slices.ContainsFunc(op.Operands, func(v *Value) bool { return !varies(v) }) {
			return InferredByODS
		}
		return NotInferred
	}

	var unknown []string
	for _, result := range op.Results {
		if result.Type.Builder == nil {
			unknown = append(unknown, result.Name)
		}
	}
	known := func(field string) bool { return !slices.Contains(unknown, field) }
	for range op.Results {
		for _, r := range op.Relations {
			var learnt []string
			if r.Kind == SameType && slices.ContainsFunc(r.Fields, known) {
				learnt = r.Fields
			} else if r.Kind == Derived && known(r.Fields[0]) {
				learnt = r.Fields[1:]
			}
			unknown = slices.DeleteFunc(unknown, func(field string) bool { return slices.Contains(learnt, field) })
		}
	}
	if len(unknown) > 0 {
		return NotInferred
	}
	return InferredByODS
}
