package sdy

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// ShardMap creates a [ManualComputation] along all the axes of a mesh, as JAX's shard_map
// does, and returns its results. Body is given one device's part of each operand, and
// returns its part of each result.
func ShardMap(b *ir.Builder, mesh MeshOp, operands []*ir.Value, in, out []Sharding, body func(parts []*ir.Value) []*ir.Value) []*ir.Value {
	ctx, g := b.Context(), mesh.Mesh()
	names := make([]string, len(g.Axes))
	for i, axis := range g.Axes {
		names[i] = axis.Name
	}
	region := fill(b, rescaleEach(mesh.Op(), ir.TypesOf(operands), in, names, divide), body)
	return b.Create(ctx.OpName(ManualComputationOp{}.OpName()), ir.Parts{
		Operands: operands, Regions: []*ir.Region{region},
		Results: rescaleEach(mesh.Op(), region.Entry().Last().OperandTypes(), out, names, multiply),
		Properties: []ir.NamedAttribute{
			{Name: "in_shardings", Value: ShardingPerValueAttrOf(ctx, in)}, {Name: "out_shardings", Value: ShardingPerValueAttrOf(ctx, out)},
			{Name: "manual_axes", Value: ManualAxesAttrOf(ctx, names)},
		},
	}).Results()
}

// PartTypes returns the types that the body's arguments must have: one device's part of each operand.
func (op ManualComputationOp) PartTypes() []ir.Type {
	return rescaleEach(op.Op(), op.Op().OperandTypes(), op.InShardings(), op.ManualAxes(), divide)
}

// WholeTypes returns the types that the results must have: the whole of each part that the body yields.
func (op ManualComputationOp) WholeTypes() []ir.Type {
	return rescaleEach(op.Op(), yielded(op.Op()), op.OutShardings(), op.ManualAxes(), multiply)
}

func divide(size, parts int64) int64   { return size / parts }
func multiply(size, parts int64) int64 { return size * parts }

// rescaleEach is [Grid.rescale] for each type, with the meshes that op sees.
func rescaleEach(op *ir.Operation, list []ir.Type, shardings []Sharding, manual []string, scale func(size, parts int64) int64) []ir.Type {
	list = slices.Clone(list)
	for i := range min(len(list), len(shardings)) {
		if g, err := gridOf(op, shardings[i]); err == nil {
			list[i] = g.rescale(list[i], shardings[i], manual, scale)
		}
	}
	return list
}
