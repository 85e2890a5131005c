package affinemap

// Add returns e + other. Constants are folded and moved to the right, equal
// terms side by side are merged, and x - (x floordiv q) * q becomes x mod q.
func (e *Expr) Add(other *Expr) *Expr { return apply(KindAdd, e, other) }

// Sub returns e - other, which is e + other * -1.
func (e *Expr) Sub(other *Expr) *Expr {
	checkOperands(e, other)
	return e.Add(other.Neg())
}

// Neg returns -e, which is e * -1.
func (e *Expr) Neg() *Expr { return e.times(-1) }

// Mul returns e * other. Constants are folded and moved to the right. Text
// and package verify take a product only if one of its factors is symbolic.
func (e *Expr) Mul(other *Expr) *Expr { return apply(KindMul, e, other) }

// FloorDiv returns e divided by other, rounded down. Terms that are known
// multiples of a constant divisor are divided at once.
func (e *Expr) FloorDiv(other *Expr) *Expr { return apply(KindFloorDiv, e, other) }

// CeilDiv returns e divided by other, rounded up. A product that is a known
// multiple of a constant divisor is divided at once.
func (e *Expr) CeilDiv(other *Expr) *Expr { return apply(KindCeilDiv, e, other) }

// Mod returns the remainder of e.FloorDiv(other), for a positive other. Terms
// that are known multiples of a constant modulus are dropped.
func (e *Expr) Mod(other *Expr) *Expr { return apply(KindMod, e, other) }

func (e *Expr) plus(v int64) *Expr  { return e.Add(Constant(e.ctx, v)) }
func (e *Expr) times(v int64) *Expr { return e.Mul(Constant(e.ctx, v)) }

// apply returns "lhs op rhs" in the form that MLIR gives it.
func apply(op Kind, lhs, rhs *Expr) *Expr {
	checkOperands(lhs, rhs)
	if simpler := rewrite(op, lhs, rhs); simpler != nil {
		return simpler
	}
	commutes := op == KindAdd || op == KindMul
	if commutes && lhs.isVariable() && rhs.isVariable() && lhs.variable().compare(rhs.variable()) > 0 {
		lhs, rhs = rhs, lhs
	}
	return internExpr(lhs.ctx, node{kind: op, lhs: lhs, rhs: rhs})
}

// rewrite returns a simpler form of "lhs op rhs", or nil if no rule gives one.
// So do the functions that it calls.
func rewrite(op Kind, lhs, rhs *Expr) *Expr {
	switch {
	case lhs.kind == KindConstant && rhs.kind == KindConstant:
		if v, ok := compute(op, lhs.value, rhs.value); ok {
			return Constant(lhs.ctx, v)
		}
		return nil
	case (op == KindAdd || op == KindMul) && lhs.constancy() > rhs.constancy():
		return apply(op, rhs, lhs)
	case op == KindAdd:
		return rewriteSum(lhs, rhs)
	case op == KindMul:
		return rewriteProduct(lhs, rhs)
	case rhs.kind != KindConstant || !isDefined(op, rhs.value):
		return nil
	case op == KindMod:
		return rewriteRemainder(lhs, rhs)
	}
	return rewriteQuotient(op, lhs, rhs)
}

// constancy ranks the operands of a sum or product: the higher goes on the right.
func (e *Expr) constancy() int {
	switch {
	case e.kind == KindConstant:
		return 2
	case e.IsSymbolic():
		return 1
	}
	return 0
}

func rewriteSum(lhs, rhs *Expr) *Expr {
	if rhs.isConstant(0) {
		return lhs
	}
	rest, offset, hasOffset := lhs.withConstant(KindAdd)
	if hasOffset && rhs.kind == KindConstant {
		return rest.plus(offset + rhs.value)
	}
	x, a := lhs.term()
	if y, b := rhs.term(); x == y {
		return x.times(a + b)
	}
	if hasOffset {
		return rest.Add(rhs).plus(offset)
	}

	dividend, divisor, ok := rhs.negatedMultiple()
	switch {
	case ok && dividend == lhs:
		return lhs.Mod(divisor)
	case lhs.kind == KindAdd && rhs.kind == KindMul && rhs.lhs.kind == KindFloorDiv:
		if tail := rewrite(KindAdd, lhs.rhs, rhs); tail != nil {
			return lhs.lhs.Add(tail)
		}
	}
	return nil
}

// term splits e into an expression and its constant coefficient.
func (e *Expr) term() (*Expr, int64) {
	if x, coefficient, ok := e.withConstant(KindMul); ok {
		return x, coefficient
	}
	return e, 1
}

// negatedMultiple matches e as -((dividend floordiv divisor) * divisor).
func (e *Expr) negatedMultiple() (dividend, divisor *Expr, ok bool) {
	x, coefficient := e.term()
	switch {
	case coefficient == -1 && x.kind == KindMul && x.lhs.kind == KindFloorDiv && x.lhs.rhs == x.rhs:
		return x.lhs.lhs, x.rhs, true
	case coefficient < 0 && -coefficient > 0 && x.kind == KindFloorDiv && x.rhs.isConstant(-coefficient):
		return x.lhs, x.rhs, true
	}
	return nil, nil, false
}

func rewriteProduct(lhs, rhs *Expr) *Expr {
	x, coefficient, scaled := lhs.withConstant(KindMul)
	switch {
	case !rhs.IsSymbolic():
		return nil
	case rhs.isConstant(1):
		return lhs
	case rhs.isConstant(0):
		return rhs
	case scaled && rhs.kind == KindConstant:
		return x.times(coefficient * rhs.value)
	case scaled:
		return x.Mul(rhs).times(coefficient)
	}
	return nil
}

func rewriteQuotient(op Kind, dividend, divisor *Expr) *Expr {
	x, coefficient, scaled := dividend.withConstant(KindMul)
	switch d := divisor.value; {
	case d == 1:
		return dividend
	case scaled && coefficient%d == 0:
		return x.times(coefficient / d)
	case op == KindFloorDiv && dividend.kind == KindAdd && (dividend.lhs.divisor%d == 0 || dividend.rhs.divisor%d == 0):
		return dividend.lhs.FloorDiv(divisor).Add(dividend.rhs.FloorDiv(divisor))
	}
	return nil
}

func rewriteRemainder(dividend, modulus *Expr) *Expr {
	x, inner, nested := dividend.withConstant(KindMod)
	switch m := modulus.value; {
	case dividend.divisor%m == 0:
		return Constant(dividend.ctx, 0)
	case dividend.kind == KindAdd && dividend.lhs.divisor%m == 0:
		return dividend.rhs.Mod(modulus)
	case dividend.kind == KindAdd && dividend.rhs.divisor%m == 0:
		return dividend.lhs.Mod(modulus)
	case nested && inner > 0 && inner%m == 0:
		return x.Mod(modulus)
	}
	return nil
}

// knownDivisor returns the largest number that the form of n shows to divide
// its value. Like the coefficients above, it wraps around as it does in MLIR.
func (n node) knownDivisor() int64 {
	switch n.kind {
	case KindConstant:
		return abs(n.value)
	case KindMul:
		return n.lhs.divisor * n.rhs.divisor
	case KindAdd, KindMod:
		return int64(gcd(uint64(n.lhs.divisor), uint64(n.rhs.divisor)))
	case KindFloorDiv, KindCeilDiv:
		if d := n.rhs.value; n.rhs.kind == KindConstant && d != 0 && n.lhs.divisor%d == 0 {
			return abs(n.lhs.divisor / d)
		}
	case KindDim, KindSymbol:
	}
	return 1
}
