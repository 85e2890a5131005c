package affinemap

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// Simplify returns e as a sum with one term for each dimension, each symbol and
// each distinct quotient or semi-affine part, in that order, and then a constant.
// Common factors are cancelled from quotients.
//
// A pure affine expression gets the form that MLIR's simplification gives it.
// It returns e itself if e divides by a constant that is not positive, or if a
// coefficient would overflow.
func (e *Expr) Simplify() *Expr {
	if !e.kind.IsBinary() {
		return e
	}
	f := flattener{ctx: e.ctx, index: map[*Expr]int{}}
	if flat := f.flatten(e); !f.failed {
		return f.rebuild(flat)
	}
	return e
}

// Simplify returns m with [Expr.Simplify] applied to each result.
func (m *Map) Simplify() *Map { return m.transform(m.space, (*Expr).Simplify) }

// A linear is a sum of variables, given by their coefficients.
type linear map[variable]int64

// A linear has two more sorts of variable, which sort after the others.
const (
	kindLocal = KindSymbol + 1 + iota // a part that is not linear, by its index in flattener.locals
	kindUnit                          // the number one, whose coefficient is the constant term
)

var unit = variable{kind: kindUnit}

// constant returns the constant term of l, and whether there is no other.
func (l linear) constant() (int64, bool) {
	for v, coefficient := range l {
		if v != unit && coefficient != 0 {
			return 0, false
		}
	}
	return l[unit], true
}

// A flattener turns an expression into a linear and back.
type flattener struct {
	ctx    *ir.Context
	locals []*Expr
	index  map[*Expr]int // in locals
	failed bool
}

func (f *flattener) flatten(e *Expr) linear {
	switch {
	case e.kind == KindConstant:
		return linear{unit: e.value}
	case e.isVariable():
		return linear{e.variable(): 1}
	}
	lhs, rhs := f.flatten(e.lhs), f.flatten(e.rhs)
	c, byConstant := rhs.constant()
	switch {
	case e.kind == KindAdd:
		return f.accumulate(lhs, rhs, 1)
	case !byConstant:
		if factor, ok := lhs.constant(); ok && e.kind == KindMul {
			return f.accumulate(linear{}, rhs, factor)
		}
		return f.local(apply(e.kind, f.rebuild(lhs), f.rebuild(rhs)))
	case e.kind == KindMul:
		return f.accumulate(linear{}, lhs, c)
	case c <= 0:
		f.failed = true
		return lhs
	case e.kind == KindMod:
		return f.accumulate(lhs, f.divide(KindFloorDiv, lhs, c), -c)
	}
	return f.divide(e.kind, lhs, c)
}

// accumulate adds factor times addend to sum, and returns sum.
func (f *flattener) accumulate(sum, addend linear, factor int64) linear {
	for v, coefficient := range addend {
		product, productFits := compute(KindMul, coefficient, factor)
		total, totalFits := compute(KindAdd, sum[v], product)
		sum[v], f.failed = total, f.failed || !productFits || !totalFits
	}
	return sum
}

// divide returns a quotient by a positive divisor, in lowest terms.
func (f *flattener) divide(op Kind, dividend linear, divisor int64) linear {
	common := divisor
	for _, coefficient := range dividend {
		common = int64(gcd(uint64(common), uint64(abs(coefficient))))
	}
	reduced := make(linear, len(dividend))
	for v, coefficient := range dividend {
		reduced[v] = coefficient / common
	}
	if common == divisor {
		return reduced
	}
	return f.local(apply(op, f.rebuild(reduced), Constant(f.ctx, divisor/common)))
}

// local returns the variable that stands for e.
func (f *flattener) local(e *Expr) linear {
	i, ok := f.index[e]
	if !ok {
		i = len(f.locals)
		f.locals, f.index[e] = append(f.locals, e), i
	}
	return linear{{kindLocal, i}: 1}
}

func (f *flattener) rebuild(l linear) *Expr {
	sum := Constant(f.ctx, 0)
	for _, v := range slices.SortedFunc(maps.Keys(l), variable.compare) {
		switch coefficient := l[v]; {
		case coefficient == 0:
		case v == unit:
			sum = sum.plus(coefficient)
		case v.kind == kindLocal:
			sum = sum.Add(f.locals[v.position].times(coefficient))
		default:
			sum = sum.Add(variableOf(f.ctx, v.kind, v.position).times(coefficient))
		}
	}
	return sum
}
