package lower

import (
	"slices"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// placeValues returns what each digit but the last is worth, in a number of n digits with a
// mixed basis. The basis may begin with a bound on the first digit, which does not count.
func placeValues(b *ir.Builder, n int, static []int64, dynamic []*ir.Value, flags arith.IntegerOverflowFlags) []*ir.Value {
	values := make([]*ir.Value, n-1)
	var varying *ir.Value
	fixed := int64(1)
	for i, radix := range slices.Backward(static[len(static)-len(values):]) {
		if radix != types.Dynamic {
			fixed *= radix
		} else if last := dynamic[len(dynamic)-1]; varying == nil {
			varying, dynamic = last, dynamic[:len(dynamic)-1]
		} else {
			varying, dynamic = product(b, varying, last, flags), dynamic[:len(dynamic)-1]
		}
		switch {
		case varying == nil:
			values[i] = arith.ConstantIndex(b, fixed)
		case fixed == 1:
			values[i] = varying
		default:
			values[i] = product(b, varying, arith.ConstantIndex(b, fixed), flags)
		}
	}
	return values
}

func lowerLinearize(r *convert.Rewriter, op affine.LinearizeIndexOp) bool {
	b, digits, flags := r.Builder, op.MultiIndex(), arith.OverflowNSW
	if len(digits) == 0 {
		return replace(r, op.Op(), arith.ConstantIndex(b, 0))
	}
	if op.Disjoint() {
		flags |= arith.OverflowNUW
	}
	terms := slices.Clone(digits)
	for i, worth := range placeValues(b, len(digits), op.StaticBasis(), op.DynamicBasis(), flags) {
		terms[i] = product(b, digits[i], worth, arith.OverflowNSW)
	}
	sum := terms[0]
	for _, term := range terms[1:] {
		sum = arith.BuildAddI(b).Lhs(sum).Rhs(term).OverflowFlags(arith.OverflowNSW).Build().Result()
	}
	return replace(r, op.Op(), sum)
}

func lowerDelinearize(r *convert.Rewriter, op affine.DelinearizeIndexOp) bool {
	b, number, n := r.Builder, op.LinearIndex(), op.Op().NumResults()
	if n < 2 {
		return replace(r, op.Op(), []*ir.Value{number}[:n]...)
	}
	worth := placeValues(b, n, op.StaticBasis(), op.DynamicBasis(), arith.OverflowNSW|arith.OverflowNUW)
	zero := arith.ConstantIndex(b, 0)
	digits := []*ir.Value{arith.FloorDivSI(b, number, worth[0])}
	for i, modulus := range worth {
		rest := arith.RemSI(b, number, modulus)
		digit := arith.Select(b, arith.CmpI(b, arith.CmpISlt, rest, zero),
			arith.BuildAddI(b).Lhs(rest).Rhs(modulus).OverflowFlags(arith.OverflowNSW).Build().Result(), rest)
		if i+1 < len(worth) {
			digit = arith.DivSI(b, digit, worth[i+1])
		}
		digits = append(digits, digit)
	}
	return replace(r, op.Op(), digits...)
}
