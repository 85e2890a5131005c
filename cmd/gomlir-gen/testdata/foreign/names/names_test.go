package goops

import (
	"fmt"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

var _ = []func(X2dOp) *ir.Value{X2dOp.X, X2dOp.X_2, X2dOp.B, X2dOp.BArg_2, X2dOp.X_3, X2dOp.X1}

var _ = NegInPlaceOp.Input

func Example() {
	for _, op := range []interface{ OpName() string }{
		AbsOp{}, Abs_Op{}, X_AbsOp{}, AbsOp_2Op{}, BuildAbs_2Op{}, ABOp{}, AB_2Op{}, VolumeType_2Op{}, X2dOp{}, XOp{}, NegInPlaceOp{},
	} {
		fmt.Print(op.OpName(), ";")
	}
	t := CubeTypeOf(ir.NewContext(), 1, 2, 3)
	fmt.Println()
	fmt.Println(t, t.XY(), t.XY_2(), t.UnparsedField(), define.Check(Dialect))
	fmt.Println(X2WayAB, X2WayABCase, X2WayABCase_2, Sideways, X2WayUp)
	// Output:
	// go.abs;go.abs_;go._abs;go.abs_op;go.build_abs;go.a.b;go.a_b;go.volume_type;go.2d;go._;go.neg_;
	// !go.volume<1, 2, 3> 1 2 3 <nil>
	// a_b aB AB _ Up
}
