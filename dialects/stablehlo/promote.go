package stablehlo

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// ProductElement returns the element that is inferred for a sum of products whose factors
// have these. It is that of lhs if they are the same or either is quantized. Otherwise it
// is the one that holds all the values of the other or, if neither does, a type of at
// least 32 bits.
func ProductElement(lhs, rhs ir.Type) ir.Type {
	x, complexX := splitComplex(lhs)
	y, complexY := splitComplex(rhs)
	if lhs == rhs || !isRealNumber(x) || !isRealNumber(y) {
		return lhs
	}
	if part := promoted(x, y); !complexX && !complexY {
		return part
	} else if width, _ := types.Width(part); width > 32 {
		return types.ComplexOf(types.F64(lhs.Context()))
	}
	return types.ComplexOf(types.F32(lhs.Context()))
}

func splitComplex(t ir.Type) (part ir.Type, isComplex bool) {
	if c, ok := t.(*types.Complex); ok {
		return c.Element(), true
	}
	return t, false
}

func isRealNumber(t ir.Type) bool {
	switch t.(type) {
	case *types.Integer, *types.Float:
		return true
	}
	return false
}

func promoted(x, y ir.Type) ir.Type {
	ctx := x.Context()
	for _, t := range []ir.Type{x, y, types.I32(ctx), types.I64(ctx)} {
		if includes(t, x) && includes(t, y) {
			return t
		}
	}
	_, floatX := x.(*types.Float)
	_, floatY := y.(*types.Float)
	if f64 := ir.Type(types.F64(ctx)); x == f64 || y == f64 || !floatX && !floatY {
		return f64
	}
	return types.F32(ctx) // as in JAX, a wide integer does not make it f64
}

// includes reports whether t has each value of other.
func includes(t, other ir.Type) bool {
	n, isInteger := other.(*types.Integer)
	if f, ok := t.(*types.Float); ok {
		if isInteger {
			return f.Width() >= 16 && digits(n) <= number.Precision(f.Format()) // smaller ones lack the range for a sum
		}
		return number.Includes(f.Format(), other.(*types.Float).Format())
	}
	own := t.(*types.Integer)
	return isInteger && digits(n) <= digits(own) && (hasSign(own) || !hasSign(n))
}

// hasSign reports whether t has negative values. An i1 is a boolean.
func hasSign(t *types.Integer) bool { return t.Signedness() != types.Unsigned && t.Width() > 1 }

func digits(t *types.Integer) int {
	if hasSign(t) {
		return t.Width() - 1
	}
	return t.Width()
}
