package arith

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// traitCast is the rule of every cast: it changes only the elements, in the way
// that its name says.
func traitCast() define.Trait {
	return define.Trait{Name: "Cast", Verify: func(op *ir.Operation) error {
		in, out := op.Operand(0).Type(), op.Result(0).Type()
		if !types.CompatibleShapes(in, out) || encodingOf(in) != encodingOf(out) {
			return op.Errorf("expected a result with the shape and encoding of %v, found %v", in, out)
		}
		from, _ := types.Width(types.ElementOf(in))
		to, _ := types.Width(types.ElementOf(out))
		rule, holds := "", true
		switch op.Name() {
		case "arith.extf", "arith.extsi", "arith.extui", "arith.scaling_extf":
			rule, holds = "a wider type", to > from
		case "arith.truncf", "arith.trunci", "arith.scaling_truncf":
			rule, holds = "a narrower type", to < from
		case "arith.bitcast":
			rule, holds = "a type of the same width", to == from && !isIndex(in) && !isIndex(out)
		case "arith.index_cast", "arith.index_castui":
			rule, holds = "or from index", isIndex(in) != isIndex(out)
		}
		if !holds {
			return op.Errorf("expected a cast to %s, found one from %v to %v", rule, in, out)
		}
		return nil
	}}
}

func isIndex(t ir.Type) bool {
	_, ok := types.ElementOf(t).(*types.IndexType)
	return ok
}

func encodingOf(t ir.Type) ir.Attribute {
	if t, ok := t.(*types.Tensor); ok {
		return t.Encoding()
	}
	return nil
}

func relationSameInputOutputTensorDims() define.Trait {
	dims := func(v *ir.Value) []int64 {
		if t, ok := v.Type().(*types.Tensor); ok {
			return t.Shape()
		}
		return nil
	}
	return define.Holds("a result with the very sizes of the operand", func(op *ir.Operation) bool {
		return slices.Equal(dims(op.Operand(0)), dims(op.Result(0)))
	})
}
