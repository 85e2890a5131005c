package lower

import (
	"math"
	"math/big"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

type binaryOp func(b *ir.Builder, x, y *ir.Value) *ir.Value

// A combiner is a way to reduce values.
type combiner struct {
	combine binaryOp
	// neutral creates the value of type t that changes no other.
	neutral func(b *ir.Builder, t ir.Type) *ir.Value
}

var updates = map[arith.AtomicRMWKind]combiner{
	arith.AtomicRMWAddi:     {arith.AddI, integerOf(0)},
	arith.AtomicRMWMuli:     {arith.MulI, integerOf(1)},
	arith.AtomicRMWAndi:     {arith.AndI, integerOf(-1)},
	arith.AtomicRMWOri:      {arith.OrI, integerOf(0)},
	arith.AtomicRMWXori:     {arith.XOrI, integerOf(0)},
	arith.AtomicRMWMaxu:     {arith.MaxUI, integerOf(0)},
	arith.AtomicRMWMinu:     {arith.MinUI, integerOf(-1)},
	arith.AtomicRMWMaxs:     {arith.MaxSI, func(b *ir.Builder, t ir.Type) *ir.Value { return signedLimit(b, t, false) }},
	arith.AtomicRMWMins:     {arith.MinSI, func(b *ir.Builder, t ir.Type) *ir.Value { return signedLimit(b, t, true) }},
	arith.AtomicRMWAddf:     {arith.AddF, floatOf(0)},
	arith.AtomicRMWMulf:     {arith.MulF, floatOf(1)},
	arith.AtomicRMWMaximumf: {arith.MaximumF, floatOf(math.Inf(-1))},
	arith.AtomicRMWMinimumf: {arith.MinimumF, floatOf(math.Inf(1))},
	arith.AtomicRMWMaxnumf:  {arith.MaxNumF, floatOf(math.Copysign(math.NaN(), -1))},
	arith.AtomicRMWMinnumf:  {arith.MinNumF, floatOf(math.NaN())},
}

// combinerOf returns a kind of reduction of vectors, for elements of type t.
func combinerOf(kind vector.CombiningKind, t ir.Type) combiner {
	switch float := isFloat(t); {
	case float && kind == vector.CombiningAdd:
		return combiner{arith.AddF, floatOf(math.Copysign(0, -1))}
	case float && kind == vector.CombiningMul:
		return updates[arith.AtomicRMWMulf]
	}
	return updates[[...]arith.AtomicRMWKind{
		vector.CombiningAdd: arith.AtomicRMWAddi, vector.CombiningMul: arith.AtomicRMWMuli,
		vector.CombiningAnd: arith.AtomicRMWAndi, vector.CombiningOr: arith.AtomicRMWOri, vector.CombiningXor: arith.AtomicRMWXori,
		vector.CombiningMinsi: arith.AtomicRMWMins, vector.CombiningMaxsi: arith.AtomicRMWMaxs,
		vector.CombiningMinui: arith.AtomicRMWMinu, vector.CombiningMaxui: arith.AtomicRMWMaxu,
		vector.CombiningMinnumf: arith.AtomicRMWMinnumf, vector.CombiningMaxnumf: arith.AtomicRMWMaxnumf,
		vector.CombiningMinimumf: arith.AtomicRMWMinimumf, vector.CombiningMaximumf: arith.AtomicRMWMaximumf,
	}[kind]]
}

func integerOf(n int64) func(*ir.Builder, ir.Type) *ir.Value {
	return func(b *ir.Builder, t ir.Type) *ir.Value { return uniform(b, t, attr.IntegerOf(types.ElementOf(t), n)) }
}

func floatOf(x float64) func(*ir.Builder, ir.Type) *ir.Value {
	return func(b *ir.Builder, t ir.Type) *ir.Value { return uniform(b, t, attr.FloatOf(types.ElementOf(t), x)) }
}

// signedLimit creates the greatest or the least signed integer of type t.
func signedLimit(b *ir.Builder, t ir.Type, greatest bool) *ir.Value {
	integer, ok := types.ElementOf(t).(*types.Integer)
	if !ok { // an index, whose width is not known yet
		ones := integerOf(-1)(b, t)
		most := arith.ShRUI(b, ones, integerOf(1)(b, t))
		if greatest {
			return most
		}
		return arith.XOrI(b, most, ones)
	}
	limit := new(big.Int).Lsh(big.NewInt(-1), uint(max(integer.Width()-1, 0)))
	if greatest {
		limit.Not(limit)
	}
	return uniform(b, t, attr.BigIntegerOf(integer, limit))
}

// uniform creates a scalar, or a vector or tensor each of whose elements is that.
func uniform(b *ir.Builder, t ir.Type, value attr.Typed) *ir.Value {
	if shaped, ok := t.(types.Shaped); ok {
		value = attr.DenseOfAttributes(shaped, value)
	}
	return arith.Constant(b, value)
}

func isFloat(t ir.Type) bool {
	_, ok := types.ElementOf(t).(*types.Float)
	return ok
}

// signless reports whether arith can compute with t.
func signless(t ir.Type) bool {
	integer, ok := types.ElementOf(t).(*types.Integer)
	return !ok || integer.Signedness() == types.Signless
}

// bitsIn returns the width of t or its elements, which for an index is at most 64.
func bitsIn(t ir.Type) int {
	if width, ok := types.Width(types.ElementOf(t)); ok {
		return width
	}
	return 64
}

// onTensors reports whether op takes or gives a tensor.
func onTensors(op *ir.Operation) bool {
	for i := range op.NumOperands() {
		if isTensor(op.Operand(i).Type()) {
			return true
		}
	}
	return op.NumResults() > 0 && isTensor(op.Result(0).Type())
}

func isTensor(t ir.Type) bool {
	switch t.(type) {
	case *types.Tensor, *types.UnrankedTensor:
		return true
	}
	return false
}
