package main

import (
	"errors"
	"math"

	"github.com/gomlx/gomlx/backends"
	"github.com/gomlx/gomlx/backends/simplego"
	"github.com/gomlx/gomlx/pkg/core/dtypes"
	g "github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/core/shapes"
	"github.com/gomlx/gomlx/pkg/core/tensors"

	"github.com/gomlir/gomlir/run"
)

// GoMLX reads no StableHLO, so the models of models.py are built again here, with its
// fused ops where it has them.

// arguments are handed out in order.
type arguments []*g.Node

func (a *arguments) next() (x *g.Node) {
	x, *a = (*a)[0], (*a)[1:]
	return x
}

func (a *arguments) dense(x *g.Node, activation backends.ActivationType) *g.Node {
	return g.BackendFusedDense(x, a.next(), a.next(), activation)
}

func perceptron(a arguments) []*g.Node {
	x := a.next()
	for len(a) > 2 {
		x = a.dense(x, backends.ActivationRelu)
	}
	return []*g.Node{g.BackendFusedSoftmax(a.dense(x, backends.ActivationNone), 1)}
}

func resnet(a arguments) []*g.Node {
	relu := func(x *g.Node) *g.Node { return g.MaxScalar(x, 0) }
	convolve := func(x *g.Node, stride int) *g.Node {
		kernel, mean, variance, scale, offset := a.next(), a.next(), a.next(), a.next(), a.next()
		edge := kernel.Shape().Dim(0) / 2
		x = g.Convolve(x, kernel).Strides(stride).PaddingPerDim([][2]int{{edge, edge}, {edge, edge}}).Done()
		spread := func(x *g.Node) *g.Node { return g.Reshape(x, 1, 1, 1, -1) }
		return g.Add(g.Mul(g.Sub(x, spread(mean)), spread(g.Mul(scale, g.Rsqrt(g.AddScalar(variance, 1e-5))))), spread(offset))
	}
	x := g.MaxPool(relu(convolve(a.next(), 2))).Window(3).Strides(2).PaddingPerDim([][2]int{{1, 1}, {1, 1}}).Done()
	for len(a) > 2 {
		stride := a[0].Shape().Dim(3) / a[0].Shape().Dim(2)
		y := convolve(relu(convolve(x, stride)), 1)
		if stride > 1 {
			x = convolve(x, stride)
		}
		x = relu(g.Add(x, y))
	}
	return []*g.Node{a.dense(g.ReduceMean(x, 1, 2), backends.ActivationNone)}
}

func gpt2(a arguments) []*g.Node {
	const layers, heads, width, context = 12, 12, 768, 1024
	normalize := func(x *g.Node) *g.Node { return g.BackendFusedLayerNorm(x, []int{1}, 1e-5, a.next(), a.next()) }
	token, position, tokens, places, cache := a.next(), a.next(), a.next(), a.next(), a[len(a)-2*layers:]
	x := g.Add(g.Gather(tokens, g.Reshape(token, 1, 1)), g.Gather(places, g.Reshape(position, 1, 1)))
	// This backend has no DynamicUpdateSlice.
	here := g.Equal(g.Iota(x.Graph(), shapes.Make(dtypes.Int32, heads, context, width/heads), 1), position)
	seen := g.LessOrEqual(g.Iota(x.Graph(), shapes.Make(dtypes.Int32, heads, 1, context), 2), position)
	for i := 0; i < len(cache); i += 2 {
		parts := g.Split(a.dense(normalize(x), backends.ActivationNone), 1, 3)
		for j := range 2 {
			cache[i+j] = g.Where(here, g.BroadcastToDims(g.Reshape(parts[1+j], heads, 1, -1), heads, context, width/heads), cache[i+j])
		}
		scores := g.DivScalar(g.Einsum("hqd,hkd->hqk", g.Reshape(parts[0], heads, 1, -1), cache[i]), 8)
		attention := g.BackendFusedSoftmax(g.Where(seen, scores, g.Scalar(x.Graph(), dtypes.Float32, math.Inf(-1))), 2)
		x = g.Add(x, a.dense(g.Reshape(g.Einsum("hqk,hkd->hqd", attention, cache[i+1]), 1, width), backends.ActivationNone))
		x = g.Add(x, a.dense(g.BackendFusedGelu(a.dense(normalize(x), backends.ActivationNone), false), backends.ActivationNone))
	}
	return append([]*g.Node{g.Einsum("bd,vd->bv", normalize(x), tokens)}, cache...)
}

func inGoMLX(model string, values []run.Value) (call, error) {
	backend, err := simplego.New("")
	if err != nil {
		return nil, err
	}
	build := map[string]func(arguments) []*g.Node{"perceptron": perceptron, "resnet": resnet, "gpt2": gpt2}[model]
	exec, err := g.NewExec(backend, func(args []*g.Node) []*g.Node { return build(append(arguments(nil), args...)) })
	if err != nil {
		return nil, err
	}
	args := make([]any, len(values))
	for i, v := range values {
		var dims []int
		for _, size := range v.Shape() {
			dims = append(dims, int(size))
		}
		if floats, err := run.Elements[float32](v); err == nil {
			args[i] = tensors.FromFlatDataAndDimensions(floats, dims...)
		} else {
			args[i] = tensors.FromScalar(int32(v.At(0).Bits()))
		}
	}
	return func() ([]float32, error) {
		results, err := exec.Exec(args...)
		if err != nil {
			return nil, err
		}
		for i, cache := range results[1:] {
			if args[len(args)+1-len(results)+i], err = g.DonateTensorBuffer(cache, backend, 0); err != nil {
				return nil, err
			}
		}
		first, err := tensors.CopyFlatData[float32](results[0])
		return first, errors.Join(err, results[0].FinalizeAll())
	}, nil
}
