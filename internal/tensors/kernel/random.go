package kernel

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Uniform returns numbers that are at least the scalar a and below b. They differ from run to run.
func (m *Machine) Uniform(a, b *Array, shape []int) *Array {
	e := a.Element
	if f := new(Formula); m.Indices(m.Map(f.Yield(f.Compare(Less, unstated, f.Input(e), f.Input(e))), []*Array{a, b}, nil))[0] == 0 {
		Fail(ErrRule, "expected the lower limit to be below the upper")
	}
	if e.class() == ints {
		low := m.Indices(m.Convert(a, ints.element()))[0]
		span := uint64(m.Indices(m.Convert(b, ints.element()))[0] - low)
		return draw(m, e, shape, func() int64 { return low + int64(rand.Uint64N(span)) }) //nolint:gosec // no secret is made of it
	}
	low, high := m.float64(a), m.float64(b)
	last := nextAfter(high, math.Inf(-1), e.format) // so that none is rounded up to b
	return draw(m, e, shape, func() float64 {
		u := rand.Float64() //nolint:gosec // as above
		return min(max(low*(1-u)+high*u, low), last)
	})
}

// Normal is like [Machine.Uniform] for a normal distribution.
func (m *Machine) Normal(mean, deviation *Array, shape []int) *Array {
	mu, sigma := m.float64(mean), m.float64(deviation)
	if sigma < 0 {
		Fail(ErrRule, "the deviation %v is negative", sigma)
	}
	return draw(m, mean.Element, shape, func() float64 { return mu + sigma*rand.NormFloat64() }) //nolint:gosec // as above
}

func (m *Machine) float64(x *Array) float64 {
	return as[float64](m.Convert(x, doubles.element()).bytes())[0]
}

func draw[T int64 | float64](m *Machine, e Element, shape []int, next func() T) *Array {
	z := m.New(Vector[T](nil).Element, shape)
	for i, values := 0, as[T](z.bytes()); i < len(values); i++ {
		values[i] = next()
	}
	return m.Convert(z, e)
}

// RandomBits returns the next state of a generator, and bits from it, just as XLA does.
// The state is a key and a counter in words of 64 bits, or in their halves. The
// generator is Threefry 2×32 or else Philox 4×32, from Salmon and others, "Parallel
// random numbers: as easy as 1, 2, 3".
func (m *Machine) RandomBits(state *Array, isThreefry bool, e Element, shape []int) (next, z *Array) {
	next = m.Copy(state)
	words := as[uint64](next.bytes())
	if 64*len(words) != state.Len()*state.Element.Bits() || len(words) != 2 && (isThreefry || len(words) != 3) {
		Fail(ErrRule, "expected a state of 128 bits, or for Philox 192, found %s of %v", ShapeText(state.Shape), state.Element)
	}
	word, n := Integer(max(e.Bits(), 32), false), count(shape)
	key, low, high, per := words[0], words[1], words[0], 128/word.Bits()
	if len(words) == 3 {
		high = words[2]
	}
	if isThreefry {
		per /= 2
	}
	// Threefry's two halves go to neighbours along one dimension, and not along the last.
	d, padded := 0, []int{ceilDiv(n, per) * per}
	if isThreefry && per == 2 && len(shape) > 0 {
		if d = slices.IndexFunc(shape, func(size int) bool { return size%2 == 0 }); d < 0 {
			d = slices.Index(shape, slices.Max(shape))
		}
		padded = slices.Clone(shape)
		padded[d] += padded[d] % 2
	}
	z = m.New(word, padded)
	out, blocks, apart := as[uint32](z.bytes()), z.Len()/per, count(padded[d+1:])
	m.spreadRange(blocks, block, 10*float64(blocks), func() func(int, int) {
		return func(start, n int) {
			for i := start; i < start+n; i++ {
				if counter, carry := bits.Add64(low, uint64(i), 0); isThreefry {
					at := i + i/apart*apart
					out[at], out[at+apart] = threefry(key, counter)
				} else {
					*(*[4]uint32)(out[4*i:]) = philox(key, counter, high+carry)
				}
			}
		}
	})
	var carry uint64
	if words[1], carry = bits.Add64(low, uint64(blocks), 0); len(words) == 3 {
		words[2] += carry
	}
	if len(padded) == len(shape) {
		z = z.Along(d, 0, shape[d], 1)
	} else {
		z = m.Reshape(z.Along(0, 0, n, 1), shape)
	}
	return next, m.Bitcast(m.Convert(z, Integer(e.Bits(), false)), e)
}

func threefry(key, counter uint64) (x, y uint32) {
	keys := [3]uint32{uint32(key), uint32(key >> 32), 0x1BD11BDA ^ uint32(key) ^ uint32(key>>32)}
	rotations := [2][4]int{{13, 15, 26, 6}, {17, 29, 16, 24}}
	x, y = uint32(counter)+keys[0], uint32(counter>>32)+keys[1]
	for i := range uint32(5) {
		for _, r := range rotations[i%2] {
			x += y
			y = bits.RotateLeft32(y, r) ^ x
		}
		x, y = x+keys[(i+1)%3], y+keys[(i+2)%3]+i+1
	}
	return x, y
}

func philox(key, low, high uint64) [4]uint32 {
	a, b, c, d, k, l := uint32(low), uint32(low>>32), uint32(high), uint32(high>>32), uint32(key), uint32(key>>32)
	for range 10 {
		p, q := uint64(a)*0xD2511F53, uint64(c)*0xCD9E8D57
		a, b, c, d = uint32(q>>32)^b^k, uint32(q), uint32(p>>32)^d^l, uint32(p)
		k, l = k+0x9E3779B9, l+0xBB67AE85
	}
	return [4]uint32{a, b, c, d}
}
