package sdy

import "github.com/gomlir/gomlir/ir"

// ShardMap creates a [ManualComputation] along all the axes of a mesh, as JAX's shard_map
// does, and returns its results. Body is given one device's part of each operand, and
// returns its part of each result.
func ShardMap(b *ir.Builder, mesh MeshOp, operands []*ir.Value, in, out []Sharding, body func(parts []*ir.Value) []*ir.Value) []*ir.Value {
	g := mesh.Mesh()
	names := make([]string, len(g.Axes))
	for i, axis := range g.Axes {
		names[i] = axis.Name
	}
	scaled := func(list []ir.Type, shardings []Sharding, scale func(size, parts int64) int64) []ir.Type {
		for i := range min(len(list), len(shardings)) {
			list[i] = g.rescale(list[i], shardings[i], names, scale)
		}
		return list
	}
	region := fill(b, scaled(ir.TypesOf(operands), in, func(size, parts int64) int64 { return size / parts }), body)
	results := scaled(region.Entry().Last().OperandTypes(), out, func(size, parts int64) int64 { return size * parts })
	ctx := b.Context()
	return b.Create(ctx.OpName(ManualComputationOp{}.OpName()), ir.Parts{
		Operands: operands, Results: results, Regions: []*ir.Region{region},
		Properties: []ir.NamedAttribute{
			{Name: "in_shardings", Value: ShardingPerValueAttrOf(ctx, in)}, {Name: "out_shardings", Value: ShardingPerValueAttrOf(ctx, out)},
			{Name: "manual_axes", Value: ManualAxesAttrOf(ctx, names)},
		},
	}).Results()
}
