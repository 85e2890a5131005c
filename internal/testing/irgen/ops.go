package irgen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
)

// Module returns a builtin.module of a few dozen ops.
func (g *Generator) Module() *ir.Operation {
	defer g.b.Nowhere()
	return g.module(regionDepth)
}

func (g *Generator) module(depth int) *ir.Operation {
	module := builtin.NewModule(g.ctx)
	op := module.Op()
	op.SetLoc(g.Location())
	if g.serial++; g.oneIn(2) {
		op.SetProperty("sym_name", attr.StringOf(g.ctx, g.name()+"_"+strconv.Itoa(g.serial)))
	}
	if g.oneIn(3) {
		op.SetAttribute("demo.note", g.Attribute())
	}
	values := g.fill(module.Body(), nil, 2+2*depth, depth)
	// A module's body is a graph, so an op may use a value defined by a later one.
	for user := range module.Body().Ops() {
		if user.NumOperands() > 0 && g.oneIn(3) {
			user.SetOperand(0, pick(g, values...))
		}
	}
	return op
}

// fill appends up to n ops to block. They may use the visible values, which it
// returns with those that the block defines.
func (g *Generator) fill(block *ir.Block, visible []*ir.Value, n, depth int) []*ir.Value {
	visible = slices.Concat(visible, block.Args())
	g.b.Within(block, func() {
		for range g.rand.IntN(n + 1) {
			visible = append(visible, g.op(visible, depth).Results()...)
		}
	})
	return visible
}

func (g *Generator) op(visible []*ir.Value, depth int) *ir.Operation {
	if depth > 0 && g.oneIn(10) {
		op := g.module(depth - 1)
		g.b.Insert(op)
		return op
	}
	parts := ir.Parts{Operands: g.operands(visible), Results: upTo(g, 3, g.Type), Attributes: g.entries(valueDepth)}
	if len(parts.Results) > 0 && g.oneIn(6) {
		return g.create("builtin.unrealized_conversion_cast", parts)
	}
	if g.oneIn(3) {
		parts.Properties = g.entries(valueDepth)
		// If a property and an op's location alone share an alias, mlir-opt defines it
		// too late to read back. A use in an attribute moves it to the top of the file.
		if all := attr.DictionaryOf(g.ctx, parts.Properties...); mayHaveAlias(all.String()) {
			parts.Attributes = append(parts.Attributes, ir.NamedAttribute{Name: "properties", Value: all})
		}
	}
	if depth > 0 && g.oneIn(2) {
		parts.Regions = upTo(g, 2, func() *ir.Region { return g.region(visible, depth-1) })
	}
	return g.create(pick(g, "demo.op", "demo.op", "demo.a.b", "demo.odd name"), parts)
}

func mayHaveAlias(text string) bool {
	return slices.ContainsFunc([]string{"loc(", "distinct[", "affine_", "tuple<"}, func(s string) bool { return strings.Contains(text, s) })
}

func (g *Generator) create(name string, parts ir.Parts) *ir.Operation {
	g.b.SetLoc(g.Location())
	return g.b.Create(g.ctx.OpName(name), parts)
}

func (g *Generator) operands(visible []*ir.Value) []*ir.Value {
	if len(visible) == 0 {
		return nil
	}
	return upTo(g, 3, func() *ir.Value { return pick(g, visible...) })
}

func (g *Generator) region(visible []*ir.Value, depth int) *ir.Region {
	region := new(ir.Region)
	blocks := repeat(pick(g, 0, 1, 1, 2, 4), func() *ir.Block {
		block := region.AddBlock()
		for range g.rand.IntN(3) {
			block.AddArg(g.Type(), g.Location())
		}
		return block
	})
	for _, block := range blocks {
		within := g.fill(block, visible, 2, depth)
		if block.IsEntry() {
			visible = within // the entry block dominates the others
		}
		if len(blocks) > 1 {
			successors := upTo(g, 3, func() *ir.Block { return pick(g, blocks[1:]...) })
			g.b.Within(block, func() { g.create("demo.branch", ir.Parts{Operands: g.operands(within), Successors: successors}) })
		}
	}
	return region
}
