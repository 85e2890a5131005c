package floats

import (
	"encoding/binary"
	"math"
)

// Weights come by the billion as bf16 and f16. These conversions give what the general
// ones do, several times as fast.

const (
	sign32     = 1 << 31
	infinity32 = 0xFF << 23
	quiet32    = 1 << 22

	// The patterns of float32 at which f16 has its first normal number, and rounds to infinity.
	normalF16, overflowF16 = 113 << 23, 0x477FF000
	rebias                 = (127 - 15) << 23
)

// IsHalf reports whether f is [BF16] or [F16].
func (f Format) IsHalf() bool { return f == BF16 || f == F16 }

// EncodeHalves returns the values in a format of which [Format.IsHalf] is true, each in
// two bytes, the low one first.
func EncodeHalves(f Format, values []float32) []byte {
	data := make([]byte, 2*len(values))
	if f == BF16 {
		for i, v := range values {
			binary.LittleEndian.PutUint16(data[2*i:], ToBF16(math.Float32bits(v)))
		}
		return data
	}
	for i, v := range values {
		binary.LittleEndian.PutUint16(data[2*i:], ToF16(math.Float32bits(v)))
	}
	return data
}

// DecodeHalves is the inverse of [EncodeHalves]. It fills values.
func DecodeHalves(f Format, data string, values []float32) {
	if f == BF16 {
		for i := range values {
			values[i] = math.Float32frombits(halfAt(data, i) << 16)
		}
		return
	}
	for i := range values {
		values[i] = math.Float32frombits(FromF16(halfAt(data, i)))
	}
}

func halfAt(data string, i int) uint32 {
	pair := data[2*i : 2*i+2]
	return uint32(uint16(pair[0]) | uint16(pair[1])<<8)
}

// ToBF16 returns the bits of the bf16 that is nearest to the float32 with some bits.
func ToBF16(b uint32) uint16 {
	if b&^sign32 > infinity32 {
		return uint16((b | quiet32) >> 16)
	}
	return uint16((b + 0x7FFF + b>>16&1) >> 16)
}

// ToF16 is like [ToBF16] for f16.
func ToF16(b uint32) uint16 {
	sign, m := uint16(b>>16)&0x8000, b&^sign32
	switch {
	case m < normalF16: // the last bit of a half is as large as the least f16
		return sign | uint16(math.Float32bits(math.Float32frombits(m)+0.5))
	case m > infinity32:
		return sign | 0x7E00 | uint16(m>>13&0x3FF)
	}
	m = min(m, overflowF16)
	return sign | uint16((m-rebias+0xFFF+m>>13&1)>>13)
}

// FromF16 returns the bits of the float32 that equals the f16 with some bits.
func FromF16(h uint32) uint32 {
	sign, m := h&0x8000<<16, h&0x7FFF
	switch {
	case m-0x400 < 0x7C00-0x400:
		return sign | (m<<13 + rebias)
	case m < 0x400:
		return sign | math.Float32bits(float32(m)*0x1p-24)
	}
	return sign | infinity32 | m<<13
}
