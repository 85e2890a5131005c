package kernel

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"
)

// Fourier returns the discrete Fourier transform of complex numbers, or its inverse, in
// the last dimensions, which must have the lengths.
func (m *Machine) Fourier(x *Array, lengths []int, inverse bool) *Array {
	first := lastDimensions(x, lengths)
	z := m.Copy(m.Convert(x, complexes.element()))
	m.transform(z, Span(first, x.Rank()), inverse)
	return m.Convert(z, x.Element)
}

// RealFourier is like [Machine.Fourier] for floats. Of the last dimension it gives just
// the half that decides the rest.
func (m *Machine) RealFourier(x *Array, lengths []int) *Array {
	z, last := m.Fourier(m.Convert(x, x.Element.complex()), lengths, false), x.Rank()-1
	return z.Along(last, 0, halved(x.Shape[last]), 1)
}

// InverseRealFourier undoes [Machine.RealFourier].
func (m *Machine) InverseRealFourier(x *Array, lengths []int) *Array {
	halves, last := slices.Clone(lengths), x.Rank()-1
	n := lengths[len(lengths)-1]
	halves[len(halves)-1] = halved(n)
	first := lastDimensions(x, halves)
	half := m.Copy(m.Convert(x, complexes.element()))
	m.transform(half, Span(first, last), true)
	mirrored := m.Apply("conj", half.Along(last, min(n, 1), n-halved(n), 1).Reverse([]int{last}))
	z := m.Concatenate([]*Array{half, mirrored}, last)
	m.transform(z, []int{last}, true)
	return m.Convert(z, x.Element.part())
}

func halved(n int) int { return min(times(n, 1), n/2+1) }

// lastDimensions returns the first of the last dimensions of x, which must have the lengths.
func lastDimensions(x *Array, lengths []int) int {
	first := x.Rank() - len(lengths)
	if first < 0 || len(lengths) == 0 || !slices.Equal(x.Shape[first:], lengths) {
		Fail(ErrRule, "expected a shape that ends with %s, found %s", ShapeText(lengths), ShapeText(x.Shape))
	}
	return first
}

// transform changes an array of complex128 in place.
func (m *Machine) transform(z *Array, dims []int, inverse bool) {
	for _, d := range dims {
		n, lines := z.Shape[d], fibresOf(z, d)
		if n <= 1 || z.Len() == 0 {
			continue
		}
		t := m.transformer(n)
		m.spread(z.Len()/n, 20*float64(z.Len()), func() func(int) {
			room := m.numbers(t.size)
			return func(i int) {
				x := room[:n]
				lines.load(lanesOf(x), lines.base(i), 0, n)
				if t.apply(room); inverse { // which is the transform backward, and scaled
					slices.Reverse(x[1:])
					for j, v := range x {
						x[j] = complex(real(v)/float64(n), imag(v)/float64(n))
					}
				}
				lines.store(lanesOf(x), lines.base(i), 0, n)
			}
		})
	}
}

func (m *Machine) numbers(n int) []complex128 { return row[complex128](m.room(complexes, n), n) }

// A transformer transforms rows of one length. If that is no power of two, it takes
// Bluestein's way: a convolution with a chirp, by transforms of a size that is one.
type transformer struct {
	size            int
	roots           []complex128 // of unity, for the size
	chirp, spectrum []complex128
}

// turned returns the point of the unit circle at a fraction of a turn, clockwise.
func turned(k, n int64) complex128 {
	quarters := 4 * k / n
	sin, cos := math.Sincos(math.Pi / 2 * float64(4*k%n) / float64(n))
	return complex(cos, -sin) * [...]complex128{1, -1i, -1, 1i}[quarters]
}

func (m *Machine) transformer(n int) *transformer {
	t := &transformer{size: n}
	if n&(n-1) != 0 {
		t.size = 1 << bits.Len(uint(2*n-2))
	}
	t.roots = m.numbers(t.size / 2)
	for k := range t.roots {
		t.roots[k] = turned(int64(k), int64(t.size))
	}
	if t.size != n {
		t.chirp, t.spectrum = m.numbers(n), m.numbers(t.size)
		clear(t.spectrum)
		for k := range t.chirp {
			t.chirp[k] = turned(int64(k)*int64(k)%int64(2*n), int64(2*n))
			t.spectrum[k] = cmplx.Conj(t.chirp[k]) / complex(float64(t.size), 0)
			t.spectrum[(t.size-k)%t.size] = t.spectrum[k]
		}
		t.butterflies(t.spectrum)
	}
	return t
}

// apply transforms the start of x, which has t's size.
func (t *transformer) apply(x []complex128) {
	if t.chirp == nil {
		t.butterflies(x)
		return
	}
	for k, c := range t.chirp {
		x[k] *= c
	}
	clear(x[len(t.chirp):])
	t.butterflies(x)
	for k, s := range t.spectrum {
		x[k] = cmplx.Conj(x[k] * s)
	}
	t.butterflies(x)
	for k, c := range t.chirp {
		x[k] = cmplx.Conj(x[k]) * c
	}
}

func (t *transformer) butterflies(x []complex128) {
	for i := range x {
		if j := int(bits.Reverse(uint(i)) >> (bits.LeadingZeros(uint(len(x))) + 1)); i < j {
			x[i], x[j] = x[j], x[i]
		}
	}
	for half := 1; half < len(x); half *= 2 {
		for start, step := 0, len(t.roots)/half; start < len(x); start += 2 * half {
			low, high := x[start:][:half], x[start+half:][:half]
			for k, v := range low {
				w := high[k] * t.roots[k*step]
				low[k], high[k] = v+w, v-w
			}
		}
	}
}
