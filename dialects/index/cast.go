package index

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

func traitCast() define.Trait {
	return define.Trait{Name: "Cast", Verify: func(op *ir.Operation) error {
		in, out := op.Operand(0).Type(), op.Result(0).Type()
		if is.Index.Holds(in) == is.Index.Holds(out) {
			return op.Errorf("expected a cast between index and an integer type, found one from %v to %v", in, out)
		}
		return nil
	}}
}
