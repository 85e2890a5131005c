package floats

import (
	"encoding/binary"
	"math"
	"testing"
)

// TestHalves holds the quick conversions to the general ones: at every pattern, at every
// tie between two, and just beside those.
func TestHalves(t *testing.T) {
	for _, f := range []Format{BF16, F16} {
		var data []byte
		for h := range 1 << 16 {
			data = binary.LittleEndian.AppendUint16(data, uint16(h))
		}
		decoded := make([]float32, 1<<16)
		DecodeHalves(f, string(data), decoded)
		values := []float32{65520, math.Nextafter32(65520, 0), math.MaxFloat32, 0x1.ffp127, math.SmallestNonzeroFloat32}
		for h, v := range decoded {
			if want := f.Float64(Bits{Lo: uint64(h)}); math.Float64bits(float64(v)) != math.Float64bits(want) {
				t.Fatalf("%#x in format %d is read as %v, want %v", h, f, v, want)
			}
			tie := v/2 + decoded[(h+1)%len(decoded)]/2
			values = append(values, v, tie, math.Nextafter32(tie, 0), math.Nextafter32(tie, 2*tie))
		}
		data = EncodeHalves(f, values)
		for i, v := range values {
			if got, want := binary.LittleEndian.Uint16(data[2*i:]), f.FromFloat64(float64(v)).Lo; uint64(got) != want {
				t.Fatalf("%v in format %d is %#x, want %#x", v, f, got, want)
			}
		}
	}
}
