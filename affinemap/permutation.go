package affinemap

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// Identity returns the map (d0, …, dn-1) -> (d0, …, dn-1).
func Identity(ctx *ir.Context, n int) *Map { return MinorIdentity(ctx, n, n) }

// MinorIdentity returns the map whose results are the last of its dimensions:
// (d0, d1, d2) -> (d1, d2) for 3 dimensions and 2 results.
func MinorIdentity(ctx *ir.Context, dims, results int) *Map {
	if results < 0 || results > dims {
		panic(fmt.Sprintf("gomlir: an identity of %d dimensions cannot have %d results", dims, results))
	}
	return MapOf(ctx, dims, 0, variables(ctx, KindDim, dims-results, results)...)
}

// Projection returns the map whose result i is the dimension positions[i]:
// (d0, d1, d2) -> (d0, d2) for 3 dimensions and the positions 0, 2.
func Projection(ctx *ir.Context, dims int, positions ...int) *Map {
	results := make([]*Expr, len(positions))
	for i, pos := range positions {
		results[i] = Dim(ctx, pos)
	}
	return MapOf(ctx, dims, 0, results...)
}

// Permutation returns the map whose result i is the dimension order[i]:
// (d0, d1) -> (d1, d0) for 1, 0. It panics unless order is a permutation.
func Permutation(ctx *ir.Context, order ...int) *Map {
	m := Projection(ctx, len(order), order...)
	if !m.IsPermutation() {
		panic(fmt.Sprintf("gomlir: %v is not a permutation", order))
	}
	return m
}

// IsIdentity reports whether the results of m are its dimensions, in order.
// As in MLIR, m may declare symbols.
func (m *Map) IsIdentity() bool { return len(m.results) == m.dims && m.keepsLastDims() }

// IsMinorIdentity reports whether m is a map that [MinorIdentity] returns.
func (m *Map) IsMinorIdentity() bool { return m.symbols == 0 && m.keepsLastDims() }

func (m *Map) keepsLastDims() bool {
	for i, e := range m.results {
		if e.kind != KindDim || e.Position() != m.dims-len(m.results)+i {
			return false
		}
	}
	return true
}

// IsPermutation reports whether m has no symbols and its results are its
// dimensions, each once, in any order.
func (m *Map) IsPermutation() bool { return len(m.results) == m.dims && m.IsProjectedPermutation() }

// IsProjectedPermutation reports whether m has no symbols and its results are
// distinct dimensions, in any order.
func (m *Map) IsProjectedPermutation() bool { return m.selectsDims(false) }

// IsProjectedPermutationWithZeros is like [Map.IsProjectedPermutation], but a
// result may also be the constant 0, which marks a broadcast. There must still be
// no more results than dimensions.
func (m *Map) IsProjectedPermutationWithZeros() bool { return m.selectsDims(true) }

func (m *Map) selectsDims(allowZeros bool) bool {
	if m.symbols > 0 || len(m.results) > m.dims {
		return false
	}
	seen := make([]bool, m.dims)
	for _, e := range m.results {
		switch {
		case e.kind == KindDim && !seen[e.value]:
			seen[e.value] = true
		case !allowZeros || !e.isConstant(0):
			return false
		}
	}
	return true
}

// InversePermutation returns the map that recovers the dimensions of m from its
// results, taking for each the first result that is that dimension alone. For
// (d0, d1) -> (d1, d0 + d1, d0) it is (d0, d1, d2) -> (d2, d0). It reports false
// if some dimension is no result, or if m has symbols.
func (m *Map) InversePermutation() (*Map, bool) {
	sources := slices.Repeat([]int{-1}, m.dims)
	for i, e := range slices.Backward(m.results) {
		if e.kind == KindDim {
			sources[e.value] = i
		}
	}
	if m.symbols > 0 || slices.Contains(sources, -1) {
		return nil, false
	}
	return Projection(m.Context(), len(m.results), sources...), true
}
