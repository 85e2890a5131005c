// Package promote chooses the element of a sum of products, for StableHLO and CHLO.
package promote

import (
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Product returns the element of a product whose factors have these. It is that of lhs
// if they are the same or either is quantized. Otherwise it is the one that holds all
// the values of the other or, if neither does, a type of at least 32 bits.
func Product(lhs, rhs ir.Type) ir.Type {
	x, complexX := partOf(lhs)
	y, complexY := partOf(rhs)
	if lhs == rhs || !isNumber(x) || !isNumber(y) {
		return lhs
	}
	if part := common(x, y); !complexX && !complexY {
		return part
	} else if width, _ := types.Width(part); width > 32 {
		return types.ComplexOf(types.F64(lhs.Context()))
	}
	return types.ComplexOf(types.F32(lhs.Context()))
}

func partOf(t ir.Type) (part ir.Type, isComplex bool) {
	if c, ok := t.(*types.Complex); ok {
		return c.Element(), true
	}
	return t, false
}

func isNumber(t ir.Type) bool {
	switch t.(type) {
	case *types.Integer, *types.Float:
		return true
	}
	return false
}

func common(x, y ir.Type) ir.Type {
	ctx := x.Context()
	for _, t := range []ir.Type{x, y, types.I32(ctx), types.I64(ctx)} {
		if holds(t, x) && holds(t, y) {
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

// holds reports whether t has each value of other.
func holds(t, other ir.Type) bool {
	n, isInteger := other.(*types.Integer)
	if f, ok := t.(*types.Float); ok {
		format := floats.Format(f.Format())
		if isInteger {
			return format >= floats.BF16 && digits(n) <= format.Precision() // smaller ones lack the range for a sum
		}
		return format.Holds(floats.Format(other.(*types.Float).Format()))
	}
	own := t.(*types.Integer)
	return isInteger && digits(n) <= digits(own) && (signed(own) || !signed(n))
}

// signed reports whether t has negative values. An i1 is a boolean.
func signed(t *types.Integer) bool { return t.Signedness() != types.Unsigned && t.Width() > 1 }

func digits(t *types.Integer) int {
	if signed(t) {
		return t.Width() - 1
	}
	return t.Width()
}
