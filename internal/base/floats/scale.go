package floats

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// A power is a power of five cut to its top 128 bits: it is at least
// (hi, lo) × 2^shift and less than one unit of lo above that.
type power struct {
	hi, lo uint64
	shift  int
}

// The powers of five that float64 needs: its decimal exponents reach 308, and
// its binary ones -1074.
const (
	minPower = -330
	maxPower = 1074

	maxPowerIn64Bits  = 27
	maxPowerIn128Bits = 55
)

var powers = sync.OnceValue(func() *[maxPower - minPower + 1]power {
	var table [maxPower - minPower + 1]power
	var top big.Int
	set := func(n int, x *big.Int, shift int) {
		var buf [16]byte
		excess := x.BitLen() - 128
		top.Rsh(x, uint(excess)).FillBytes(buf[:])
		table[n-minPower] = power{binary.BigEndian.Uint64(buf[:]), binary.BigEndian.Uint64(buf[8:]), shift + excess}
	}
	const point = 1024 // bits after the binary point: 128 are left of 5^minPower
	five := big.NewInt(5)
	up := new(big.Int).Lsh(big.NewInt(1), point)
	down := new(big.Int).Set(up)
	for n := 0; n <= maxPower; n++ {
		set(n, up, -point)
		up.Mul(up, five)
	}
	for n := -1; n >= minPower; n-- {
		set(n, down.Quo(down, five), -point)
	}
	return &table
})

// multiply returns the top 192 bits of m × 5^fives, to be scaled by 2^shift.
// They are too low by less than one unit of mid. m is not zero.
func multiply(m uint64, fives int) (hi, mid, lo uint64, shift int) {
	p := &powers()[fives-minPower]
	zeros := bits.LeadingZeros64(m)
	m <<= zeros
	hi, mid = bits.Mul64(m, p.hi)
	over, lo := bits.Mul64(m, p.lo)
	mid, carry := bits.Add64(mid, over, 0)
	return hi + carry, mid, lo, p.shift - zeros
}

// productLen returns the number of bits in m × 5^fives, for fives ≥ 0.
func productLen(m uint64, fives int) int {
	hi, mid, _, shift := multiply(m, fives)
	if mid == math.MaxUint64 { // the bits cut from the power might carry into hi
		product, _ := scaleBig(m, 0, fives)
		return product.BitLen()
	}
	return bits.Len64(hi) + 128 + shift
}

// scale returns the integer part of m × 2^twos × 5^fives, which must be below
// 2^63, and whether there is no fraction.
func scale(m uint64, twos, fives int) (whole uint64, exact bool) {
	if -maxPowerIn64Bits <= fives && fives < 0 {
		// No reciprocal is exact, so a quotient that is must be found by dividing.
		p := &powers()[-fives-minPower]
		if divisor := p.hi >> (-p.shift - 64); m%divisor == 0 {
			m, fives = m/divisor, 0
		}
	}
	hi, mid, lo, shift := multiply(m, fives)
	exactPower := 0 <= fives && fives <= maxPowerIn128Bits
	if !exactPower && mid == math.MaxUint64 { // as in productLen
		product, exact := scaleBig(m, twos, fives)
		return product.Uint64(), exact
	}
	drop := -(shift + twos + 128)
	return hi >> drop, exactPower && hi&ones(drop)|mid|lo == 0
}

// scaleBig is scale with no limit on size.
func scaleBig(m uint64, twos, fives int) (whole *big.Int, exact bool) {
	factor := func(twos, fives int) *big.Int {
		x := big.NewInt(5)
		return x.Exp(x, big.NewInt(int64(max(fives, 0))), nil).Lsh(x, uint(max(twos, 0)))
	}
	whole = new(big.Int).SetUint64(m)
	whole, rest := whole.QuoRem(whole.Mul(whole, factor(twos, fives)), factor(-twos, -fives), new(big.Int))
	return whole, rest.Sign() == 0
}
