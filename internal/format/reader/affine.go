package reader

import (
	"math"

	"github.com/gomlir/gomlir/affinemap"
)

// An affineParser reads affine expressions, whose variables it leaves to leaf.
type affineParser struct {
	*Parser
	leaf func() *affinemap.Expr
}

// variables reads the (dimensions)[symbols] of a map or set.
func (p *Parser) variables() (a affineParser, dims, symbols int) {
	declared := make(map[string]*affinemap.Expr)
	declare := func(e *affinemap.Expr) {
		pos, name := p.Pos(), p.take(word, "the name of a dimension or symbol")
		if declared[name] != nil {
			p.Failf(pos, "%s is declared twice", name)
		}
		declared[name] = e
	}
	p.list('(', ')', func() { declare(affinemap.Dim(p.ctx, dims)); dims++ })
	if p.kind == '[' {
		p.list('[', ']', func() { declare(affinemap.Symbol(p.ctx, symbols)); symbols++ })
	}
	return affineParser{p, func() *affinemap.Expr {
		pos, name := p.Pos(), p.take(word, "an affine expression")
		if declared[name] == nil {
			p.Failf(pos, "%s is not a declared dimension or symbol", name)
		}
		return declared[name]
	}}, dims, symbols
}

// AffineMap reads (d0)[s0] -> (d0 + s0).
func (p *Parser) AffineMap() *affinemap.Map {
	a, dims, symbols := p.variables()
	p.Expect("->")
	var results []*affinemap.Expr
	p.list('(', ')', func() { results = append(results, a.sum()) })
	return affinemap.MapOf(p.ctx, dims, symbols, results...)
}

// AffineSet reads (d0)[s0] : (d0 >= s0).
func (p *Parser) AffineSet() *affinemap.Set {
	a, dims, symbols := p.variables()
	p.expect(':')
	var constraints []affinemap.Constraint
	p.list('(', ')', func() {
		lhs, relation := a.sum(), p.kind
		if relation != '>' && relation != '<' && relation != '=' {
			p.Expected("'>=', '<=' or '=='")
		}
		p.next()
		p.expect('=')
		rhs := a.sum()
		if relation == '<' {
			lhs, rhs = rhs, lhs
		}
		constraints = append(constraints, affinemap.Constraint{Expr: a.bounded(lhs.Sub(rhs)), Equality: relation == '='})
	})
	return affinemap.SetOf(p.ctx, dims, symbols, constraints...)
}

// AffineExpr reads an expression, and calls leaf to read each variable in it.
func (p *Parser) AffineExpr(leaf func() *affinemap.Expr) *affinemap.Expr {
	return affineParser{p, leaf}.sum()
}

func (p affineParser) bounded(e *affinemap.Expr) *affinemap.Expr {
	p.reach(p.depth + e.Depth())
	return e
}

func (p affineParser) sum() *affinemap.Expr {
	for e := p.product(); ; p.bounded(e) {
		switch {
		case p.accept('+'):
			e = e.Add(p.product())
		case p.accept('-'):
			e = e.Sub(p.product())
		default:
			return e
		}
	}
}

func (p affineParser) product() *affinemap.Expr {
	for e := p.factor(); ; p.bounded(e) {
		pos, operator := p.Pos(), p.text()
		var apply func(lhs, rhs *affinemap.Expr) *affinemap.Expr
		switch operator {
		case "*":
			apply = (*affinemap.Expr).Mul
		case "floordiv":
			apply = (*affinemap.Expr).FloorDiv
		case "ceildiv":
			apply = (*affinemap.Expr).CeilDiv
		case "mod":
			apply = (*affinemap.Expr).Mod
		default:
			return e
		}
		p.next()
		rhs := p.factor()
		if operator == "*" && !e.IsSymbolic() && !rhs.IsSymbolic() {
			p.Failf(pos, "the product is not affine: both factors depend on dimensions")
		}
		if operator != "*" && !rhs.IsSymbolic() {
			p.Failf(pos, "the %s is not affine: its divisor depends on a dimension", operator)
		}
		e = apply(e, rhs)
	}
}

func (p affineParser) factor() (e *affinemap.Expr) {
	p.enter()
	switch {
	case p.kind == integer:
		e = affinemap.Constant(p.ctx, int64(p.natural("a constant", math.MaxInt64)))
	case p.accept('-'):
		e = p.factor().Neg()
	case p.accept('('):
		e = p.sum()
		p.expect(')')
	default:
		e = p.leaf()
	}
	p.leave()
	return e
}
