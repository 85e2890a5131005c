// Classifier builds a small neural network in StableHLO, with weights from Go slices,
// and prints it for XLA to compile.
package main

import (
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

// The sizes of the network.
const (
	batch, side = 2, 6 // it takes so many square images
	filters     = 3    // each 3x3, and then pooled 2x2
	features    = (side - 2) / 2 * (side - 2) / 2 * filters
	classes     = 4
)

// weights are in row-major order.
type weights struct {
	kernel []float32 // 3 x 3 x filters
	dense  []float32 // features x classes
	bias   []float32 // classes
}

// classify returns the probability of each class for each image.
func classify(b *ir.Builder, w weights, images *ir.Value) *ir.Value {
	f32 := types.F32(b.Context())
	lowest := stablehlo.ConstantOf(b, f32, []float64{math.Inf(-1)})

	x := stablehlo.Convolution(b, images, stablehlo.ConstantOf(b, f32, w.kernel, 3, 3, 1, filters), stablehlo.ConvDimensions{
		InputBatch: 0, InputSpatial: []int64{1, 2}, InputFeature: 3,
		KernelSpatial: []int64{0, 1}, KernelInputFeature: 2, KernelOutputFeature: 3,
		OutputBatch: 0, OutputSpatial: []int64{1, 2}, OutputFeature: 3,
	}, 1, 1)
	x = stablehlo.Maximum(b, x, stablehlo.ConstantLike(b, x, 0))
	x = stablehlo.BuildReduceWindow(b).Inputs(x).InitValues(lowest).WindowDimensions([]int64{1, 2, 2, 1}).
		Body(func(total, next []*ir.Value) []*ir.Value {
			return []*ir.Value{stablehlo.Maximum(b, total[0], next[0])}
		}).
		WindowStrides([]int64{1, 2, 2, 1}).Build().Results()[0]

	x = stablehlo.ReshapeTo(b, x, batch, features)
	x = stablehlo.MatMul(b, x, stablehlo.ConstantOf(b, f32, w.dense, features, classes))
	return stablehlo.Softmax(b, chlo.BroadcastAdd(b, x, stablehlo.ConstantOf(b, f32, w.bias, classes)), -1)
}

// build returns a module whose function main is the network.
func build(w weights) (*ir.Operation, error) {
	ctx := ir.NewContext()
	images := types.TensorOf(types.F32(ctx), batch, side, side, 1)
	return hlo.Build(ctx, []ir.Type{images}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		return []*ir.Value{classify(b, w, args[0])}
	})
}

// random returns n numbers from -1 to 1.
func random(rng *rand.Rand, n int) []float32 {
	numbers := make([]float32, n)
	for i := range numbers {
		numbers[i] = 2*rng.Float32() - 1
	}
	return numbers
}

func untrained(rng *rand.Rand) weights {
	return weights{random(rng, 3*3*filters), random(rng, features*classes), random(rng, classes)}
}

func main() {
	module, err := build(untrained(rand.New(rand.NewPCG(1, 2))))
	if err == nil {
		err = printer.Fprint(os.Stdout, module)
	}
	if err != nil {
		log.Fatal(err)
	}
}
