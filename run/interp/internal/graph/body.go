package graph

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
)

// A body is a region on scalars. Unless it is a formula, its block runs for each element.
type body struct {
	*block
	formula *kernel.Formula
}

func (b *builder) body(r *ir.Region) body {
	bl := b.region(r)
	if f := b.formula(bl); f != nil {
		return body{bl, f}
	}
	return body{b.finish(bl), nil}
}

// in returns the formula of b, for a run.
func (b body) in(r *runner) *kernel.Formula {
	if b.formula != nil {
		return b.formula
	}
	return kernel.Opaque(elementsOf(b.args), elementsOf(b.results), func(args []*array) []*array { return r.apply(b.block, args) })
}

func elementsOf(values []*value) []kernel.Element {
	elements := make([]kernel.Element, len(values))
	for i, v := range values {
		elements[i] = v.element
	}
	return elements
}

// promote converts some of the operands, in place, to the elements of a body's arguments.
func (b *builder) promote(operands, args []*value) {
	for i, v := range operands {
		operands[i] = b.convert(v, args[i].t.Element())
	}
}

func addBodies(t table) {
	on(t, asStored, func(o *operation, op stablehlo.ReduceOp) []*value {
		b, n, dims := o.body(op.Body()), len(o.types), kernel.Ints(op.Dimensions())
		o.promote(o.args, b.args)
		return o.node(o.args, o.types, func(c *call) []*array { return c.Reduce(b.in(c.runner), c.args[:n], c.args[n:], dims) }, b.block)
	})
	on(t, asStored, func(o *operation, op stablehlo.ReduceWindowOp) []*value {
		b, n, shape := o.body(op.Body()), len(o.types), op.WindowDimensions()
		windows := windowsOf(len(shape), shape, op.WindowStrides(), op.BaseDilations(), op.WindowDilations(), op.Padding())
		o.promote(o.args, b.args)
		return o.node(o.args, o.types, func(c *call) []*array { return c.ReduceWindow(b.in(c.runner), c.args[:n], c.args[n:], windows) }, b.block)
	})
	on(t, asStored, func(o *operation, op stablehlo.SelectAndScatterOp) []*value {
		choose, combine, shape := o.body(op.Select()), o.body(op.Scatter()), op.WindowDimensions()
		windows := windowsOf(len(shape), shape, op.WindowStrides(), nil, nil, op.Padding())
		o.promote(o.args[1:], combine.args)
		return o.node(o.args, o.types, func(c *call) []*array {
			return c.result(c.SelectAndScatter(choose.in(c.runner), combine.in(c.runner), c.args[0], c.args[1], c.args[2], windows))
		}, choose.block, combine.block)
	})
	on(t, asStored, scatter)
	on(t, asStored, func(o *operation, op stablehlo.SortOp) []*value {
		b, d := o.body(op.Comparator()), kernel.Int(op.Dimension())
		return o.node(o.args, o.types, func(c *call) []*array { return c.Sort(b.in(c.runner), c.args, fromEnd(d, c.args[0])) }, b.block)
	})
	on(t, asStored, func(o *operation, op stablehlo.MapOp) []*value {
		b := o.body(op.Computation())
		return o.node(o.args, o.types, func(c *call) []*array { return c.result(c.Map(b.in(c.runner), c.args, nil)) }, b.block)
	})
	on(t, moved, func(o *operation, op chlo.TopKOp) []*value {
		k := kernel.Int(op.K())
		return o.node(o.args, o.types, func(c *call) []*array { return topK(c, k) })
	})
}

func topK(c *call, k int) []*array {
	values, indices := c.TopK(c.args[0], k)
	return []*array{values, indices}
}

func scatter(o *operation, op stablehlo.ScatterOp) []*value {
	b, n, dims := o.body(op.UpdateComputation()), len(o.types), op.ScatterDimensionNumbers()
	s := gathering(stablehlo.GatherDimensions{
		Offset: dims.UpdateWindow, Collapsed: dims.InsertedWindow, OperandBatching: dims.InputBatching, IndicesBatching: dims.IndicesBatching,
		StartIndexMap: dims.ScatterToOperand, IndexVector: dims.IndexVector,
	})
	o.promote(o.args[:n], b.args)
	o.promote(o.args[n+1:], b.args[n:])
	return o.node(o.args, o.types, func(c *call) []*array {
		targets := slices.Clone(c.args[:n])
		for i := range targets {
			targets[i] = c.writable(i)
		}
		c.Scatter(b.in(c.runner), targets, c.args[n], c.args[n+1:], s)
		return targets
	}, b.block)
}
