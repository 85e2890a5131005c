// Package scalar lays numbers out in bytes, as dense attributes store them.
//
// Each number takes a whole count of bytes, little-endian, so an i1 takes one and
// a tf32 three. A complex element is its real part and then its imaginary part.
// Text and bytecode pack booleans eight to a byte, which [PackBits] and
// [UnpackBits] convert.
package scalar

import (
	"encoding/binary"
	"math/big"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Layout says how the elements of one type are stored.
type Layout struct {
	Type     ir.Type // of one number: for a complex element, of its parts
	Width    int     // of one number, in bits
	Size     int     // of one number, in bytes
	Parts    int     // numbers in an element: 2 if it is complex, else 1
	IsFloat  bool
	Unsigned bool
	Format   floats.Format
}

// Of returns the layout of an element type, and false if that is not a number.
func Of(element ir.Type) (Layout, bool) {
	l := Layout{Type: element, Parts: 1}
	if c, ok := element.(*types.Complex); ok {
		l.Type, l.Parts = c.Element(), 2
	}
	switch t := l.Type.(type) {
	case *types.Integer:
		l.Width, l.Unsigned = t.Width(), t.Signedness() == types.Unsigned
	case *types.IndexType:
		l.Width = 64
	case *types.Float:
		l.Width, l.IsFloat, l.Format = t.Width(), true, floats.Format(t.Format())
	default:
		return l, false
	}
	l.Size = (l.Width + 7) / 8
	return l, core.Fault(element) == nil
}

// Stride returns the number of bytes in an element.
func (l Layout) Stride() int { return l.Size * l.Parts }

// IsBool reports whether elements are single bits, which text and bytecode pack.
func (l Layout) IsBool() bool { return l.Width == 1 && l.Parts == 1 }

// Holds reports whether size bytes are exactly n elements.
func (l Layout) Holds(size int, n int64) bool {
	if l.Size == 0 {
		return size == 0
	}
	return size%l.Stride() == 0 && int64(size/l.Stride()) == n
}

// AppendBits appends a number of at most 128 bits.
func (l Layout) AppendBits(dst []byte, bits floats.Bits) []byte {
	switch l.Width {
	case 32:
		return binary.LittleEndian.AppendUint32(dst, uint32(bits.Lo))
	case 64:
		return binary.LittleEndian.AppendUint64(dst, bits.Lo)
	}
	var b [16]byte
	binary.LittleEndian.PutUint64(b[:], bits.Lo)
	binary.LittleEndian.PutUint64(b[8:], bits.Hi)
	return l.trim(append(dst, b[:l.Size]...))
}

// trim clears the bits of the last byte that are beyond the width.
func (l Layout) trim(dst []byte) []byte {
	if used := l.Width % 8; used != 0 {
		dst[len(dst)-1] &= 1<<used - 1
	}
	return dst
}

// AppendInt appends an integer, less the bits that there is no room for.
func (l Layout) AppendInt(dst []byte, v int64) []byte {
	if l.Width > 128 {
		return l.AppendBig(dst, big.NewInt(v))
	}
	return l.AppendBits(dst, floats.Bits{Lo: uint64(v), Hi: uint64(v >> 63)})
}

// AppendBig is like [Layout.AppendInt] for integers of any size.
func (l Layout) AppendBig(dst []byte, v *big.Int) []byte {
	low := new(big.Int).Lsh(big.NewInt(1), uint(l.Width))
	b := low.And(low.Sub(low, big.NewInt(1)), v).FillBytes(make([]byte, l.Size))
	slices.Reverse(b)
	return append(dst, b...)
}

// Bits returns the low 128 bits of the i'th number in data.
func (l Layout) Bits(data string, i int) floats.Bits {
	var b [16]byte
	if n := copy(b[:], data[i*l.Size:(i+1)*l.Size]); n == l.Size {
		l.trim(b[:n])
	}
	return floats.Bits{Lo: binary.LittleEndian.Uint64(b[:]), Hi: binary.LittleEndian.Uint64(b[8:])}
}

// Int returns the i'th integer in data, or its low 64 bits. A single bit is 0 or 1.
func (l Layout) Int(data string, i int) int64 {
	switch {
	case l.Width == 64:
		return int64(binary.LittleEndian.Uint64([]byte(data[8*i : 8*i+8])))
	case l.Width == 32 && !l.Unsigned:
		return int64(int32(binary.LittleEndian.Uint32([]byte(data[4*i : 4*i+4]))))
	}
	v := int64(l.Bits(data, i).Lo)
	if spare := uint(64 - l.Width); l.Width > 1 && l.Width < 64 && !l.Unsigned {
		v = v << spare >> spare
	}
	return v
}

// Big returns the i'th integer in data.
func (l Layout) Big(data string, i int) *big.Int {
	b := l.trim([]byte(data[i*l.Size : (i+1)*l.Size]))
	slices.Reverse(b)
	v := new(big.Int).SetBytes(b)
	if !l.Unsigned && l.Width > 0 && v.Bit(l.Width-1) == 1 {
		v.Sub(v, new(big.Int).Lsh(big.NewInt(1), uint(l.Width)))
	}
	return v
}

// AppendText appends the i'th element in data as MLIR text.
func (l Layout) AppendText(dst []byte, data string, i int) []byte {
	if l.Parts == 1 {
		return l.appendNumber(dst, data, i)
	}
	dst = l.appendNumber(append(dst, '('), data, 2*i)
	dst = l.appendNumber(append(dst, ','), data, 2*i+1)
	return append(dst, ')')
}

func (l Layout) appendNumber(dst []byte, data string, i int) []byte {
	switch {
	case l.IsFloat:
		dst, _ = l.Format.Append(dst, l.Bits(data, i))
		return dst
	case l.Width == 1:
		return strconv.AppendBool(dst, l.Int(data, i) != 0)
	case l.Width > 64:
		return l.Big(data, i).Append(dst, 10)
	case l.Unsigned:
		return strconv.AppendUint(dst, uint64(l.Int(data, i)), 10)
	}
	return strconv.AppendInt(dst, l.Int(data, i), 10)
}

// PackBits packs booleans of a byte each, eight to a byte.
func PackBits(data string) []byte {
	packed := make([]byte, (len(data)+7)/8)
	for i := range len(data) {
		packed[i/8] |= (data[i] & 1) << (i % 8)
	}
	return packed
}

// UnpackBits gives a byte to each of n packed booleans. One byte of all zeros or
// all ones is a splat, and gives one. It returns false if the size is wrong.
func UnpackBits(packed string, n int64) ([]byte, bool) {
	if len(packed) == 1 && (packed[0] == 0 || packed[0] == 0xFF || n == 1) {
		return []byte{min(packed[0], 1)}, true
	}
	if int64(len(packed)) != n/8+min(n%8, 1) {
		return nil, false
	}
	data := make([]byte, n)
	for i := range data {
		data[i] = packed[i/8] >> (i % 8) & 1
	}
	return data, true
}
