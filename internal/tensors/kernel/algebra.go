package kernel

import (
	"math"
	"math/cmplx"
	"slices"
)

// The matrices here are the last two dimensions of an array. They are computed in
// float64 or complex128, and rounded at the end.

type field interface{ float64 | complex128 }

// widest returns the type in which linear algebra on x is done.
func widest(x *Array) Element {
	if x.Element.IsComplex() {
		return complexes.element()
	}
	return doubles.element()
}

// squares returns the order of the matrices of x.
func squares(x *Array) int {
	rank := x.Rank()
	if rank < 2 || x.Shape[rank-1] != x.Shape[rank-2] || x.Element.class() == ints {
		Fail(ErrRule, "expected square matrices of floats, found %s of %v", ShapeText(x.Shape), x.Element)
	}
	return x.Shape[rank-1]
}

// flipped returns x with each matrix transposed.
func (x *Array) flipped() *Array {
	return x.Transpose(append(Span(0, x.Rank()-2), x.Rank()-1, x.Rank()-2))
}

// Cholesky returns the triangular factor of each matrix, of which it reads just that
// triangle. That of a matrix which is not positive definite is all NaN.
func (m *Machine) Cholesky(x *Array, lower bool) *Array {
	n := squares(x)
	if !lower {
		return m.Cholesky(x.flipped(), true).flipped()
	}
	z := m.Copy(m.Convert(x, widest(x)))
	m.spread(z.Len()/max(n*n, 1), float64(z.Len())*float64(n)/6, func() func(int) {
		return func(i int) {
			if x.Element.IsComplex() {
				factorize(as[complex128](z.bytes())[i*n*n:][:n*n], n, cmplx.Conj, func(v complex128) complex128 { return complex(root(real(v)), 0) })
			} else {
				factorize(as[float64](z.bytes())[i*n*n:][:n*n], n, func(v float64) float64 { return v }, root)
			}
		}
	})
	return m.Convert(z, x.Element)
}

// root returns the square root of a positive number, and otherwise NaN.
func root(x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	return math.Sqrt(x)
}

func factorize[T field](a []T, n int, conjugate, root func(T) T) {
	conjugates := make([]T, n)
	for j := range n {
		for k := range j {
			conjugates[k] = conjugate(a[j*n+k])
		}
		for i := j; i < n; i++ {
			rest := a[i*n+j]
			for k, v := range a[i*n:][:j] {
				rest -= v * conjugates[k]
			}
			if a[i*n+j] = rest / a[j*n+j]; i == j {
				a[i*n+j] = root(rest)
			}
		}
		if pivot := a[j*n+j]; pivot != pivot { //nolint:gocritic // a test for NaN
			for i := range a {
				a[i] = pivot * pivot
			}
			return
		}
		clear(a[j*n+j+1 : (j+1)*n])
	}
}

// A Triangle says how [Machine.Solve] reads its matrices.
type Triangle struct {
	// Left solves a × x = b, and not x × a = b.
	Left, Lower, UnitDiagonal bool
	Transposed, Conjugated    bool
}

// Solve returns the solution of each triangular system.
func (m *Machine) Solve(a, b *Array, t Triangle) *Array {
	n, rank := squares(a), a.Rank()
	if b.expectEach(a.Shape); !t.Left {
		t.Left, t.Transposed = true, !t.Transposed
		return m.Solve(a, b.flipped(), t).flipped()
	}
	if !slices.Equal(a.Shape[:rank-1], b.Shape[:rank-1]) {
		Fail(ErrRule, "the matrices of %s do not suit those of %s", ShapeText(b.Shape), ShapeText(a.Shape))
	}
	if t.Conjugated {
		a = m.Apply("conj", a)
	}
	if t.Transposed {
		a, t.Lower = a.flipped(), !t.Lower
	}
	var reversed []int // an upper triangle is a lower one, seen from the other end
	if !t.Lower {
		a, reversed = a.Reverse([]int{rank - 2, rank - 1}), []int{rank - 2}
	}
	a = m.dense(m.Convert(a, widest(a)))
	z, width := m.Copy(m.Convert(b.Reverse(reversed), a.Element)), b.Shape[rank-1]
	m.spread(z.Len()/max(n*width, 1), float64(z.Len())*float64(n)/2, func() func(int) {
		return func(i int) {
			if a.Element.IsComplex() {
				substitute(as[complex128](a.bytes())[i*n*n:], as[complex128](z.bytes())[i*n*width:], n, width, t.UnitDiagonal)
			} else {
				substitute(as[float64](a.bytes())[i*n*n:], as[float64](z.bytes())[i*n*width:], n, width, t.UnitDiagonal)
			}
		}
	})
	return m.Convert(z, b.Element).Reverse(reversed)
}

func substitute[T field](a, x []T, n, width int, unit bool) {
	for i := range n {
		unknown := x[i*width:][:width]
		for k, factor := range a[i*n:][:i] {
			for j, known := range x[k*width:][:width] {
				unknown[j] -= factor * known
			}
		}
		for j := 0; !unit && j < width; j++ {
			unknown[j] /= a[i*n+i]
		}
	}
}
