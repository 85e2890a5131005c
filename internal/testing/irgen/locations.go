package irgen

import "github.com/gomlir/gomlir/ir"

// Location returns a location of any kind that text can hold.
func (g *Generator) Location() ir.Location { return g.location(valueDepth) }

func (g *Generator) location(depth int) ir.Location {
	if len(g.locations) > 0 && g.oneIn(4) {
		return pick(g, g.locations...)
	}
	loc := g.newLocation(depth)
	g.locations = append(g.locations, loc)
	return loc
}

func (g *Generator) newLocation(depth int) ir.Location {
	inner := func() ir.Location { return g.location(depth - 1) }
	line, column := g.rand.IntN(100), g.rand.IntN(100)
	switch kind := g.rand.IntN(8); {
	case kind == 0:
		return ir.Location{}
	case kind == 1:
		return ir.RangeLoc(g.ctx, g.name(), line, column, line+1+g.rand.IntN(2), g.rand.IntN(100))
	case depth <= 0: // the other kinds hold locations
	case kind == 2:
		return ir.NameLoc(g.ctx, g.name(), inner())
	case kind == 3:
		return ir.CallSiteLoc(g.ctx, inner(), inner())
	case kind == 4:
		return ir.FusedLoc(g.ctx, nil, upTo(g, 3, inner)...)
	case kind == 5:
		return ir.FusedLoc(g.ctx, g.attribute(depth-1), upTo(g, 3, inner)...)
	}
	return ir.FileLoc(g.ctx, g.name(), line, column)
}
