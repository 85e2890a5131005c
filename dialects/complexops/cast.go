package complexops

import (
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyBitcast(op *ir.Operation) error {
	in, out := op.Operand(0).Type(), op.Result(0).Type()
	if in == out {
		return nil
	}
	whole, other := in, out
	if _, ok := out.(*types.Complex); ok {
		whole, other = out, in
	}
	t, ok := whole.(*types.Complex)
	if !ok || !is.AnyOf(is.Integer(), is.Float).Holds(other) {
		return op.Errorf("expected a cast between a complex type and an integer or float, found one from %v to %v", in, out)
	}
	half, _ := types.Width(t.Element())
	if width, _ := types.Width(other); width != 2*half {
		return op.Errorf("expected a type of %d bits to match %v, found %v", 2*half, t, other)
	}
	return nil
}
