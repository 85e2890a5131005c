package attr_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// BenchmarkHalves converts weights to and from 16 bits, beside plain loops for bf16.
func BenchmarkHalves(b *testing.B) {
	ctx, rng := ir.NewContext(), rand.New(rand.NewPCG(1, 2))
	weights, bits := make([]float32, 1<<22), []uint16(nil)
	for i := range weights {
		weights[i] = float32(rng.NormFloat64())
	}
	measure := func(name string, convert func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				convert()
			}
		})
	}
	measure("to/loop", func() {
		bits = make([]uint16, len(weights))
		for i, w := range weights {
			if v := math.Float32bits(w); w == w {
				bits[i] = uint16((v + 0x7FFF + v>>16&1) >> 16)
			} else {
				bits[i] = uint16(v>>16) | 0x40
			}
		}
	})
	measure("from/loop", func() {
		back := make([]float32, len(bits))
		for i, v := range bits {
			back[i] = math.Float32frombits(uint32(v) << 16)
		}
	})
	for _, element := range []ir.Type{types.BF16(ctx), types.F16(ctx)} {
		t := types.TensorOf(element, int64(len(weights)))
		dense := attr.DenseOf(t, weights)
		measure("to/"+element.String(), func() { attr.DenseOf(t, weights) })
		measure("from/"+element.String(), func() {
			if _, err := attr.Values[float32](dense); err != nil {
				b.Fatal(err)
			}
		})
	}
}
