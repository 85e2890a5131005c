package armneon

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// lanes returns the first size of a vector, or 0 if it has none.
func lanes(t ir.Type) int64 {
	if v, ok := t.(*types.Vector); ok && v.Rank() > 0 {
		return v.Dim(0)
	}
	return 0
}

func relationSdot2d() define.Trait {
	return define.Holds("a row of b for each element of a", func(op *ir.Operation) bool {
		return lanes(op.Operand(0).Type()) == lanes(op.Operand(1).Type())
	})
}

func deriveIntrSMullRes(t ir.Type) ir.Type {
	element, ok := types.ElementOf(t).(*types.Integer)
	if !ok {
		return nil
	}
	return types.WithElement(t, types.IntegerOf(t.Context(), 2*element.Width(), element.Signedness()))
}

func deriveIntrSdotRes(t ir.Type) ir.Type { return types.VectorOf(types.I32(t.Context()), lanes(t)/4) }
