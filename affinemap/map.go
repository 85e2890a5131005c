package affinemap

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Map is a list of expressions over some dimensions and symbols. It is the
// attribute affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>. Equal maps of a Context
// are the same pointer.
type Map struct {
	attributeHeader
	space
	results []*Expr
}

var _ ir.Attribute = (*Map)(nil)

// MapOf returns the map with so many dimensions and symbols, and these results.
// It panics if a result uses any other.
func MapOf(ctx *ir.Context, dims, symbols int, results ...*Expr) *Map {
	s := spaceOf(dims, symbols)
	for _, e := range results {
		s.checkExpr(ctx, e)
	}
	return internMap(ctx, s, results)
}

// Context returns the context that m is interned in.
func (m *Map) Context() *ir.Context { return core.OwnerOf(m).(*ir.Context) }

// String returns m as MLIR text: affine_map<...>.
func (m *Map) String() string { return core.Text(m) }

// NumDims returns the number of dimensions that m declares.
func (m *Map) NumDims() int { return m.dims }

// NumSymbols returns the number of symbols that m declares.
func (m *Map) NumSymbols() int { return m.symbols }

// NumInputs returns the number of dimensions and symbols together, which is how
// many operands an op needs to apply m.
func (m *Map) NumInputs() int { return m.dims + m.symbols }

// NumResults returns the number of results of m.
func (m *Map) NumResults() int { return len(m.results) }

// Result returns result i of m.
func (m *Map) Result(i int) *Expr { return m.results[i] }

// Results returns a copy of the results of m.
func (m *Map) Results() []*Expr { return slices.Clone(m.results) }

// Replace returns the map over numDims dimensions and numSymbols symbols whose
// results are those of m after [Expr.Replace].
func (m *Map) Replace(dims, symbols []*Expr, numDims, numSymbols int) *Map {
	return m.transform(spaceOf(numDims, numSymbols), func(e *Expr) *Expr { return e.Replace(dims, symbols) })
}

// Compose returns the map that applies inner and then m. It has the dimensions
// of inner, and the symbols of m followed by those of inner. It panics unless
// inner has a result for each dimension of m.
func (m *Map) Compose(inner *Map) *Map {
	if len(inner.results) != m.dims {
		panic(fmt.Sprintf("gomlir: cannot compose %v with %v, which needs a result for each dimension", m, inner))
	}
	symbols := m.symbols + inner.symbols
	shifted := inner.Replace(nil, variables(inner.Context(), KindSymbol, m.symbols, inner.symbols), inner.dims, symbols)
	return m.Replace(shifted.results, nil, inner.dims, symbols)
}

// transform returns the map over s whose results are f of the results of m.
func (m *Map) transform(s space, f func(*Expr) *Expr) *Map {
	results := make([]*Expr, len(m.results))
	for i, e := range m.results {
		results[i] = f(e)
	}
	return MapOf(m.Context(), s.dims, s.symbols, results...)
}
