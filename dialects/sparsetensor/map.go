package sparsetensor

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A scope is the variables of one sort in an encoding's map, by name.
type scope map[string]*affinemap.Expr

// A mapParser reads
//
//	[symbols]? {levels}? (dim (= expr)? (: slice)?, …) -> ((level =)? expr : level type, …)
//
// Levels have names only if the dimensions are given as expressions of them.
type mapParser struct {
	*asm.Parser
	symbols, levels, dims scope
}

func (p mapParser) declare(in scope, variable func(*ir.Context, int) *affinemap.Expr) {
	pos, name := p.Pos(), p.Keyword()
	if p.symbols[name] != nil || p.levels[name] != nil || p.dims[name] != nil {
		p.Failf(pos, "%s is declared twice", name)
	}
	in[name] = variable(p.Context(), len(in))
}

func (p mapParser) expr(over scope) *affinemap.Expr {
	return p.AffineExpr(func() *affinemap.Expr {
		e := cmp.Or(over[p.Peek()], p.symbols[p.Peek()])
		if e == nil {
			p.Expected("a variable that may be used here")
		}
		p.Keyword()
		return e
	})
}

func parseMap(outer *asm.Parser, start asm.Pos, e *Encoding) {
	p, ctx := mapParser{outer, scope{}, scope{}, scope{}}, outer.Context()
	if p.At("[") {
		p.List("[]", func() { p.declare(p.symbols, affinemap.Symbol) })
	}
	if p.At("{") {
		p.List("{}", func() { p.declare(p.levels, affinemap.Dim) })
	}
	var toDims, toLevels []*affinemap.Expr
	sliced := false
	e.Levels, e.Slices = nil, nil
	p.List("()", func() {
		p.declare(p.dims, affinemap.Dim)
		if p.Accept("=") {
			toDims = append(toDims, p.expr(p.levels))
		}
		slice := SliceAttrOf(ctx, 0, dynamicSlice, 1)
		if p.Accept(":") {
			slice, sliced = asm.AttributeOf[*SliceAttr](outer, "a slice"), true
		}
		e.Slices = append(e.Slices, slice)
	})
	p.Expect("->")
	p.List("()", func() {
		if len(p.levels) > 0 {
			if p.levels[p.Peek()] != affinemap.Dim(ctx, len(toLevels)) {
				p.Expected("the name of the next level")
			}
			p.Keyword()
			p.Expect("=")
		}
		toLevels = append(toLevels, p.expr(p.dims))
		p.Expect(":")
		e.Levels = append(e.Levels, parseLevelType(outer))
	})
	if !sliced {
		e.Slices = nil
	}
	e.DimToLvl = affinemap.MapOf(ctx, len(p.dims), len(p.symbols), toLevels...)
	if len(p.levels) > 0 && len(p.levels) != len(toLevels) {
		p.Failf(start, "expected the %d levels that are named, found %d", len(p.levels), len(toLevels))
	}
	if stated := affinemap.MapOf(ctx, len(toLevels), len(p.symbols), toDims...); len(toDims) > 0 && stated != invert(e.DimToLvl) {
		p.Failf(start, "expected the dimensions to be given by the inverse of %v, found %v", e.DimToLvl, stated)
	}
}

func printMap(p *asm.Printer, a *EncodingAttr) {
	m, dimSlices := a.DimToLvl(), a.DimSlices()
	for i := range m.NumSymbols() {
		p.Print([]string{"[", ", "}[min(i, 1)], "s", i)
	}
	if m.NumSymbols() > 0 {
		p.Print("]")
	}
	p.Print("(")
	for i := range m.NumDims() {
		p.Comma(i)
		p.Print("d", i)
		if len(dimSlices) > 0 {
			p.Print(" : ", dimSlices[i])
		}
	}
	p.Print(") -> (")
	for i, t := range a.LvlTypes() {
		p.Comma(i)
		p.Print(m.Result(i).String(), " : ", t)
	}
	p.Print(")")
}

// blockSizes returns the size of the blocks of each dimension that m divides, as
// in d0 floordiv 2, d0 mod 2. It returns none if m does anything else.
func blockSizes(m *affinemap.Map) map[int]int64 {
	divisors, sizes := make(map[int]int64), make(map[int]int64)
	for _, e := range m.Results() {
		dim, size := e, int64(0)
		if e.Kind().IsBinary() && e.RHS().Kind() == affinemap.KindConstant && e.RHS().Value() > 0 {
			dim, size = e.LHS(), e.RHS().Value()
		}
		if dim.Kind() != affinemap.KindDim {
			return nil
		}
		switch divisor, seen := divisors[dim.Position()]; {
		case e.Kind() == affinemap.KindMod && seen && divisor == size:
			sizes[dim.Position()] = size
		case !seen && (e == dim || e.Kind() == affinemap.KindFloorDiv):
			divisors[dim.Position()] = size
		default:
			return nil
		}
	}
	return sizes
}

// invert returns the map from levels back to dimensions, or nil if none is known.
// As in MLIR, the dimensions that are divided into blocks come last.
func invert(m *affinemap.Map) *affinemap.Map {
	if m.NumSymbols() > 0 {
		return nil
	}
	if m.IsPermutation() {
		inverse, _ := m.InversePermutation()
		return inverse
	}
	if len(blockSizes(m)) == 0 {
		return nil
	}
	var whole []*affinemap.Expr
	blocked := make(map[int]*affinemap.Expr)
	for i, e := range m.Results() {
		switch level := affinemap.Dim(m.Context(), i); e.Kind() {
		case affinemap.KindFloorDiv:
			blocked[e.LHS().Position()] = level.Mul(e.RHS())
		case affinemap.KindMod:
			blocked[e.LHS().Position()] = blocked[e.LHS().Position()].Add(level)
		default:
			whole = append(whole, level)
		}
	}
	for _, dim := range slices.Sorted(maps.Keys(blocked)) {
		whole = append(whole, blocked[dim])
	}
	return affinemap.MapOf(m.Context(), m.NumResults(), 0, whole...)
}

// levelShape returns the size of each level of a tensor.
func levelShape(t *types.Tensor) []int64 {
	a := EncodingOf(t)
	if a == nil {
		return t.Shape()
	}
	shape := make([]int64, a.DimToLvl().NumResults())
	for i, e := range a.DimToLvl().Results() {
		dim, divisor := e, int64(1)
		if e.Kind().IsBinary() && e.RHS().Kind() == affinemap.KindConstant {
			dim, divisor = e.LHS(), max(e.RHS().Value(), 1)
		}
		switch {
		case e.Kind() == affinemap.KindMod && dim != e:
			shape[i] = divisor
		case dim.Kind() != affinemap.KindDim || t.Dim(dim.Position()) == types.Dynamic:
			shape[i] = types.Dynamic
		default:
			shape[i] = (t.Dim(dim.Position()) + divisor - 1) / divisor
		}
	}
	return shape
}
