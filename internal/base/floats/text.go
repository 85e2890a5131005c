package floats

import (
	"bytes"
	"math/big"
	"math/bits"
	"strconv"
)

const (
	shortDigits = 6 // significant digits of the short form
	maxPadding  = 3 // zeros that the long form writes rather than an exponent

	// LLVM converts between counts of bits and of digits with 196/59 for log2(10).
	ratioBits, ratioDigits = 196, 59
)

// Append appends the text of b as MLIR prints it, and reports whether that is
// hexadecimal. It is the first of these forms that applies:
//
//	1.500000e+00  six digits, if they read back as b
//	3.14159274    all that the format needs, if they include a point
//	0x7FC00000    the bit pattern
//
// MLIR reads decimal text through a float64, so a value of [F80] or [F128] that
// is not a float64 is written as its pattern, where MLIR would lose bits.
//
// For the other formats, Append allocates only to grow dst.
func (f Format) Append(dst []byte, b Bits) (out []byte, hex bool) {
	n := f.decode(b)
	if n.class != finite || f >= F80 && f.FromFloat64(f.Float64(b)) != b {
		return f.appendHex(dst, b), true
	}
	out = dst
	if n.negative {
		out = append(out, '-')
	}
	if n.significand == 0 {
		return append(out, "0.000000e+00"...), false
	}

	var buf [48]byte
	x := expand(n)
	whole, exponent := x.leading(shortDigits)
	if whole, exponent = roundShort(whole, exponent); f.readsBack(whole, exponent, n) {
		return decimal{strconv.AppendUint(buf[:0], whole, 10), exponent}.appendShort(out), false
	}
	digits := 2 + f.Precision()*ratioDigits/ratioBits
	d := x.digits(buf[:0], digits).round(digits)
	switch {
	case d.exponent > maxPadding, d.exponent >= 0 && d.point() > digits, 1-d.point() > maxPadding:
		return d.appendScientific(out), false
	case d.exponent < 0:
		return d.appendPlain(out), false
	}
	return f.appendHex(dst, b), true // the digits would read as an integer
}

func (f Format) appendHex(dst []byte, b Bits) []byte {
	if f == F80 && f.IsNaN(b) {
		b.Hi |= wideTop // LLVM gives the patterns that x87 refuses the exponent of a NaN
	}
	length := bits.Len64(b.Lo | 1)
	if b.Hi != 0 {
		length = 64 + bits.Len64(b.Hi)
	}
	dst = append(dst, "0x"...)
	for shift := (length - 1) &^ 3; shift >= 0; shift -= 4 {
		word := b.Lo
		if shift >= 64 {
			word = b.Hi
		}
		dst = append(dst, "0123456789ABCDEF"[word>>(shift%64)&15])
	}
	return dst
}

// An expansion is a positive number, odd × 2^twos, seen as the integer made of
// all its decimal digits. Only the size of that integer is ever computed.
type expansion struct {
	odd    uint64
	twos   int
	length int // of the integer, in bits
}

func expand(n number) expansion {
	zeros := bits.TrailingZeros64(n.significand)
	x := expansion{odd: n.significand >> zeros, twos: n.exponent + zeros}
	if x.twos >= 0 {
		x.length = bits.Len64(x.odd) + x.twos
	} else {
		x.length = productLen(x.odd, -x.twos)
	}
	return x
}

// cut returns the decimal exponent of the last digit that LLVM looks at when it
// is asked for count digits. It estimates how many it can spare from the size
// in bits and drops them without rounding. At times no digit is left to round
// by, which is why its digits are not always the nearest.
func (x expansion) cut(count int) int {
	needed := (count*ratioBits + ratioDigits - 1) / ratioDigits
	return min(x.twos, 0) + max(x.length-needed, 0)*ratioDigits/ratioBits
}

// leading returns the digits down to the cut, for a count of at most 17.
func (x expansion) leading(count int) (whole uint64, exponent int) {
	exponent = x.cut(count)
	whole, _ = scale(x.odd, x.twos-exponent, -exponent)
	return whole, exponent
}

// digits is leading for any count, with the digits appended to buf.
func (x expansion) digits(buf []byte, count int) decimal {
	if count <= 17 {
		whole, exponent := x.leading(count)
		return decimal{strconv.AppendUint(buf, whole, 10), exponent}
	}
	exponent := x.cut(count)
	whole, _ := scaleBig(x.odd, x.twos-exponent, -exponent)
	return decimal{append(buf, whole.String()...), exponent}
}

// roundShort rounds whole × 10^exponent, half up, to the digits of the short form.
func roundShort(whole uint64, exponent int) (uint64, int) {
	var dropped uint64
	for ; whole >= 1e6; exponent++ {
		whole, dropped = whole/10, whole%10
	}
	if dropped >= 5 {
		whole++
	}
	return whole, exponent
}

// readsBack reports whether whole × 10^exponent rounds to the magnitude of n.
func (f Format) readsBack(whole uint64, exponent int, n number) bool {
	if f >= F80 {
		text := strconv.FormatUint(whole, 10) + "e" + strconv.Itoa(exponent)
		exact, _ := new(big.Rat).SetString(text)
		want := new(big.Float).SetUint64(n.significand)
		return new(big.Float).SetPrec(uint(f.Precision())).SetRat(exact).Cmp(want.SetMantExp(want, n.exponent)) == 0
	}
	// Two more bits and one for the rest are all that rounding looks at.
	quarters, exact := scale(whole, exponent-n.exponent+2, exponent)
	read := number{significand: quarters << 1, exponent: n.exponent - 3}
	if !exact {
		read.significand++
	}
	return layouts[f].round(read) == layouts[f].round(n)
}

// A decimal is the positive number digits × 10^exponent.
type decimal struct {
	digits   []byte
	exponent int
}

// point returns how many digits are before the decimal point.
func (d decimal) point() int { return len(d.digits) + d.exponent }

// round rounds d, half up, to at most count digits, with no zeros at the end.
func (d decimal) round(count int) decimal {
	point, digits := d.point(), d.digits
	switch {
	case len(digits) <= count || digits[count] < '5':
		digits = bytes.TrimRight(digits[:min(count, len(digits))], "0")
	case len(bytes.TrimRight(digits[:count], "9")) == 0:
		digits = append(digits[:0], '1')
		point++
	default:
		digits = bytes.TrimRight(digits[:count], "9")
		digits[len(digits)-1]++
	}
	return decimal{digits, point - len(digits)}
}

// appendShort writes the form 1.500000e+00.
func (d decimal) appendShort(dst []byte) []byte {
	dst = append(dst, d.digits[0], '.')
	dst = append(dst, d.digits[1:]...)
	dst = append(dst, "000000"[len(d.digits)-1:]...)
	return appendExponent(append(dst, 'e'), d.point()-1, true)
}

// appendScientific writes the form 1.17549435E-38.
func (d decimal) appendScientific(dst []byte) []byte {
	dst = append(dst, d.digits[0], '.')
	dst = append(dst, d.digits[1:]...)
	if len(d.digits) == 1 {
		dst = append(dst, '0')
	}
	return appendExponent(append(dst, 'E'), d.point()-1, false)
}

// appendPlain writes the form 3.14159274. d has a fraction.
func (d decimal) appendPlain(dst []byte) []byte {
	point := d.point()
	if point <= 0 {
		return append(append(dst, "0.000"[:2-point]...), d.digits...)
	}
	dst = append(append(dst, d.digits[:point]...), '.')
	return append(dst, d.digits[point:]...)
}

func appendExponent(dst []byte, exponent int, twoDigits bool) []byte {
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	dst = append(dst, sign)
	if twoDigits && exponent < 10 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(exponent), 10)
}
