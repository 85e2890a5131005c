package shop

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func isSellable(t ir.Type) bool { return types.IsSignless(t, 32) }

func verifyPack(op PackOp) error {
	if box := op.Box().Type().(*BoxType); op.Size() == SizeSmall && box.Count() > 1 {
		return op.Op().Errorf("expected a small box to hold one item, found %d", box.Count())
	}
	return nil
}
