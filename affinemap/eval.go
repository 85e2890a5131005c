package affinemap

import (
	"fmt"
	"math"
)

// Eval returns the value of e for the given values of the dimensions and
// symbols. It is an error if one that e uses has no value, if a divisor is zero
// or a modulus is not positive, or if a step overflows int64.
func (e *Expr) Eval(dims, symbols []int64) (int64, error) {
	switch {
	case e.kind == KindConstant:
		return e.value, nil
	case e.kind == KindDim && e.value < int64(len(dims)):
		return dims[e.value], nil
	case e.kind == KindSymbol && e.value < int64(len(symbols)):
		return symbols[e.value], nil
	case e.isVariable():
		return 0, fmt.Errorf("no value for the %v %v", e.kind, e)
	}
	a, err := e.lhs.Eval(dims, symbols)
	if err != nil {
		return 0, err
	}
	b, err := e.rhs.Eval(dims, symbols)
	if err != nil {
		return 0, err
	}
	if v, ok := compute(e.kind, a, b); ok {
		return v, nil
	}
	if !isDefined(e.kind, b) {
		return 0, fmt.Errorf("in %v: %d %v %d is undefined", e, a, e.kind, b)
	}
	return 0, fmt.Errorf("in %v: %d %v %d overflows 64 bits", e, a, e.kind, b)
}

// Eval returns the results of m at a point. It is an error if the number of
// values is not that of m's dimensions and symbols, or if [Expr.Eval] fails.
func (m *Map) Eval(dims, symbols []int64) ([]int64, error) {
	if err := m.checkPoint(dims, symbols); err != nil {
		return nil, err
	}
	values := make([]int64, len(m.results))
	for i, e := range m.results {
		v, err := e.Eval(dims, symbols)
		if err != nil {
			return nil, err
		}
		values[i] = v
	}
	return values, nil
}

// Contains reports whether a point meets every constraint of s. Its errors are
// those of [Map.Eval].
func (s *Set) Contains(dims, symbols []int64) (bool, error) {
	if err := s.checkPoint(dims, symbols); err != nil {
		return false, err
	}
	for _, c := range s.constraints {
		if v, err := c.Expr.Eval(dims, symbols); err != nil || v < 0 || c.Equality && v != 0 {
			return false, err
		}
	}
	return true, nil
}

// isDefined reports whether op has a meaning with b as its right operand.
func isDefined(op Kind, b int64) bool {
	return op == KindAdd || op == KindMul || b > 0 || b < 0 && op != KindMod
}

// compute returns "a op b", and whether that is defined and fits.
func compute(op Kind, a, b int64) (v int64, ok bool) {
	overflowsNegation := a == math.MinInt64 && b == -1
	switch {
	case op == KindAdd:
		return a + b, (a+b > a) == (b > 0)
	case op == KindMul:
		return a * b, b == 0 || a*b/b == a && !overflowsNegation
	case !isDefined(op, b) || overflowsNegation:
		return 0, false
	}
	quotient, remainder := a/b, a%b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		quotient, remainder = quotient-1, remainder+b
	}
	switch {
	case op == KindMod:
		return remainder, true
	case op == KindCeilDiv && remainder != 0:
		return quotient + 1, true
	}
	return quotient, true
}

func abs(v int64) int64 { return max(v, -v) }

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
