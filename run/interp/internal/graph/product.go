package graph

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
)

func addProducts(t table) {
	on(t, asStored, func(o *operation, op stablehlo.DotGeneralOp) []*value {
		p := pairing(op.DotDimensionNumbers())
		free := kernel.Others(len(o.args[1].t.Shape()), p.RightBatch, p.RightSum)
		return o.weighted(free, len(o.types[0].Shape())-len(free), func(m *machine, x, y *array, e kernel.Element) *array { return m.Dot(x, y, p, e) })
	})
	t["stablehlo.dot"] = factors(func(o *operation) []*value {
		e := o.element()
		return o.whole(func(m *machine, x []*array) *array {
			return m.Dot(x[0], x[1], kernel.Pairing{LeftSum: []int{x[0].Rank() - 1}, RightSum: []int{0}}, e)
		})
	})
	on(t, factors, func(o *operation, op stablehlo.EinsumOp) []*value { return o.einsum(op.EinsumConfig()) })
	on(t, expressed, func(o *operation, op stablehlo.UnaryEinsumOp) []*value { return o.einsum(op.EinsumConfig()) })
	on(t, factors, func(o *operation, op chlo.RaggedDotOp) []*value {
		n, e := op.RaggedDotDimensionNumbers(), o.element()
		r := kernel.Ragged{Pairing: pairing(n.DotDimensions), Left: kernel.Int(n.LhsRagged[0]), Group: kernel.Ints(n.RhsGroup)}
		return o.whole(func(m *machine, x []*array) *array { return m.RaggedDot(x[0], x[1], x[2], r, e) })
	})
	on(t, asStored, func(o *operation, op stablehlo.ConvolutionOp) []*value {
		c := convolutionOf(op, op.Padding())
		return o.weighted(c.Kernel[:1], c.Output[1], func(m *machine, x, y *array, e kernel.Element) *array { return m.Convolve(x, y, c, e) })
	})
	on(t, factors, func(o *operation, op stablehlo.DynamicConvOp) []*value {
		unpadded, e := convolutionOf(op, nil), o.element()
		return o.whole(func(m *machine, x []*array) *array {
			c, padding := unpadded, sizes(m, x[2])
			x[2].Expect([]int{len(c.Windows), 2})
			c.Windows = slices.Clone(c.Windows)
			for d := range c.Windows {
				c.Windows[d].Low, c.Windows[d].High = padding[2*d], padding[2*d+1]
			}
			return m.Convolve(x[0], x[1], c, e)
		})
	})
	addAlgebra(t)
}

// factors is like expressed, but leaves a factor narrow that was just widened, so that weights are not copied.
func factors(m meaning) meaning {
	return expressed(func(o *operation) []*value {
		for i, v := range o.args {
			if v.narrower != nil && o.element().IsFloat() {
				o.args[i] = v.narrower
			}
		}
		return m(o)
	})
}

// weighted adds a product, in whose result some dimensions of the right factor lie from a
// place on. If that factor alone is quantized, and can be scaled afterward, its integers
// are read as they are.
func (o *operation) weighted(free []int, place int, product func(m *machine, x, y *array, e kernel.Element) *array) []*value {
	scales, axes, ok := scalesOf(o.args[1].t.Element(), free)
	if !ok || !o.args[0].element.IsFloat() || !o.element().IsFloat() {
		return factors(func(o *operation) []*value {
			e := o.element()
			return o.whole(func(m *machine, x []*array) *array { return product(m, x[0], x[1], e) })
		})(o)
	}
	for i := range axes {
		axes[i] += place
	}
	e, wide := o.element(), o.element().Wide()
	return o.whole(func(m *machine, x []*array) *array {
		z := product(m, x[0], x[1], wide)
		return m.Convert(m.Apply("multiply", z, m.Convert(m.Convert(scales, e), wide).Broadcast(z.Shape, axes)), e)
	})
}

func pairing(n stablehlo.DotDimensions) kernel.Pairing {
	return kernel.Pairing{
		LeftBatch: kernel.Ints(n.LhsBatching), RightBatch: kernel.Ints(n.RhsBatching),
		LeftSum: kernel.Ints(n.LhsContracting), RightSum: kernel.Ints(n.RhsContracting),
	}
}

func (o *operation) einsum(config string) []*value {
	e := o.element()
	return o.whole(func(m *machine, x []*array) *array { return m.Einsum(config, x, e) })
}

// windowsOf returns so many windows. Any list may be empty, for its default.
func windowsOf(n int, sizes, strides, baseDilations, dilations []int64, padding [][2]int64) []kernel.Window {
	windows := make([]kernel.Window, n)
	for d := range windows {
		at := func(list []int64) int {
			if d >= len(list) {
				return 1
			}
			return kernel.Int(list[d])
		}
		windows[d] = kernel.Window{Size: at(sizes), Stride: at(strides), BaseDilation: at(baseDilations), Dilation: at(dilations)}
		if d < len(padding) {
			windows[d].Low, windows[d].High = kernel.Int(padding[d][0]), kernel.Int(padding[d][1])
		}
	}
	for _, length := range []int{len(sizes), len(strides), len(baseDilations), len(dilations), len(padding)} {
		if length != 0 && length != n {
			kernel.Fail(kernel.ErrRule, "expected a window of %d dimensions, found %d", n, length)
		}
	}
	return windows
}

// A convolver is what convolution and dynamic_conv have in common.
type convolver interface {
	WindowStrides() []int64
	LhsDilation() []int64
	RhsDilation() []int64
	WindowReversal() []bool
	DimensionNumbers() stablehlo.ConvDimensions
	FeatureGroupCount() int64
	BatchGroupCount() int64
}

func convolutionOf(op convolver, padding [][2]int64) kernel.Convolution {
	n := op.DimensionNumbers()
	c := kernel.Convolution{
		Input:         kernel.Ints(append([]int64{n.InputBatch, n.InputFeature}, n.InputSpatial...)),
		Kernel:        kernel.Ints(append([]int64{n.KernelOutputFeature, n.KernelInputFeature}, n.KernelSpatial...)),
		Output:        kernel.Ints(append([]int64{n.OutputBatch, n.OutputFeature}, n.OutputSpatial...)),
		Windows:       windowsOf(len(n.InputSpatial), nil, op.WindowStrides(), op.LhsDilation(), op.RhsDilation(), padding),
		FeatureGroups: kernel.Int(op.FeatureGroupCount()), BatchGroups: kernel.Int(op.BatchGroupCount()),
	}
	for d, reversed := range op.WindowReversal() {
		if reversed {
			c.Reversed = append(c.Reversed, d)
		}
	}
	return c
}

func addAlgebra(t table) {
	on(t, expressed, func(o *operation, op stablehlo.CholeskyOp) []*value {
		lower := op.Lower()
		return o.whole(func(m *machine, x []*array) *array { return m.Cholesky(x[0], lower) })
	})
	on(t, expressed, func(o *operation, op stablehlo.TriangularSolveOp) []*value {
		triangle := kernel.Triangle{
			Left: op.LeftSide(), Lower: op.Lower(), UnitDiagonal: op.UnitDiagonal(),
			Transposed: op.TransposeA() != stablehlo.TransposeNone, Conjugated: op.TransposeA() == stablehlo.TransposeAdjoint,
		}
		return o.whole(func(m *machine, x []*array) *array { return m.Solve(x[0], x[1], triangle) })
	})
	on(t, expressed, func(o *operation, op stablehlo.FftOp) []*value {
		kind, lengths := op.FftType(), kernel.Ints(op.FftLength())
		return o.whole(func(m *machine, x []*array) *array {
			switch kind {
			case stablehlo.FftReal:
				return m.RealFourier(x[0], lengths)
			case stablehlo.FftInverseReal:
				return m.InverseRealFourier(x[0], lengths)
			default:
				return m.Fourier(x[0], lengths, kind == stablehlo.FftInverse)
			}
		})
	})
	on(t, expressed, func(o *operation, op stablehlo.BatchNormInferenceOp) []*value {
		epsilon, d := op.Epsilon(), kernel.Int(op.FeatureIndex())
		return o.whole(func(m *machine, x []*array) *array { return m.Normalize(x[0], x[1], x[2], x[3], x[4], epsilon, d) })
	})
	on(t, expressed, func(o *operation, op stablehlo.BatchNormTrainingOp) []*value {
		epsilon, d := op.Epsilon(), kernel.Int(op.FeatureIndex())
		return o.node(o.args, o.types, func(c *call) []*array { return c.NormalizeBatch(c.args[0], c.args[1], c.args[2], epsilon, d) })
	})
	on(t, expressed, func(o *operation, op stablehlo.BatchNormGradOp) []*value {
		epsilon, d := op.Epsilon(), kernel.Int(op.FeatureIndex())
		return o.node(o.args, o.types, func(c *call) []*array {
			return c.NormalizeGradient(c.args[0], c.args[1], c.args[2], c.args[3], c.args[4], epsilon, d)
		})
	})
	on(t, asStored, func(o *operation, op stablehlo.RngOp) []*value {
		draw := (*machine).Uniform
		if op.RngDistribution() == stablehlo.RngNormal {
			draw = (*machine).Normal
		}
		return o.whole(func(m *machine, x []*array) *array { return draw(m, x[0], x[1], sizes(m, x[2])) })
	})
	on(t, asStored, func(o *operation, op stablehlo.RngBitGeneratorOp) []*value {
		threefry, e, shape := op.RngAlgorithm() == stablehlo.RngThreeFry, elementOf(o.types[1]), o.shape()
		return o.node(o.args, o.types, func(c *call) []*array {
			next, z := c.RandomBits(c.args[0], threefry, e, shape)
			return []*array{next, z}
		})
	})
}
