// Package speculate holds the conditions, which several dialects share, on which an op
// may be run where the program would not have run it.
package speculate

import (
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Unsigned reports whether the op's second operand is known not to be zero.
func Unsigned(op *ir.Operation) bool {
	divisor := divisorOf(op)
	return divisor != nil && !divisor.IsZero()
}

// Signed is [Unsigned], and also rules out -1, by which the least number has no quotient.
func Signed(op *ir.Operation) bool {
	if !Unsigned(op) {
		return false
	}
	width, sized := types.Width(divisorOf(op).Type())
	return (!sized || width > 1) && divisorOf(op).Big().Cmp(big.NewInt(-1)) != 0
}

func divisorOf(op *ir.Operation) *attr.Integer {
	value := define.ConstantOf(op.Operand(1))
	if dense, ok := value.(*attr.Dense); ok && dense.IsSplat() && dense.Len() > 0 {
		value = dense.At(0)
	}
	divisor, _ := value.(*attr.Integer)
	return divisor
}

// Dim reports whether the op's second operand is known to be a dimension of its first.
func Dim(op *ir.Operation) bool {
	t := op.Operand(0).Type().(types.Shaped)
	i, ok := define.ConstantOf(op.Operand(1)).(*attr.Integer)
	return ok && t.HasRank() && i.Uint64() < uint64(t.Rank())
}

// OnTensors reports whether no operand of the op is a memref.
func OnTensors(op *ir.Operation) bool {
	return !slices.ContainsFunc(op.OperandTypes(), destination.IsMemRef)
}
