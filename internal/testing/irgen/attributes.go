package irgen

import (
	"math"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Attribute returns an attribute of any kind.
func (g *Generator) Attribute() ir.Attribute { return g.attribute(valueDepth) }

func (g *Generator) attribute(depth int) ir.Attribute {
	if depth <= 0 || g.oneIn(2) {
		return g.flatAttribute()
	}
	if len(g.attributes) > 0 && g.oneIn(5) {
		return pick(g, g.attributes...)
	}
	a := g.compoundAttribute(depth - 1)
	g.attributes = append(g.attributes, a)
	return a
}

func (g *Generator) compoundAttribute(depth int) ir.Attribute {
	switch g.rand.IntN(10) {
	case 0:
		return attr.ArrayOf(g.ctx, upTo(g, 4, func() ir.Attribute { return g.attribute(depth) })...)
	case 1:
		return attr.DictionaryOf(g.ctx, g.entries(depth)...)
	case 2:
		return attr.TypeOf(g.typ(depth))
	case 3:
		return attr.LocationOf(g.ctx, g.location(depth))
	case 4:
		return attr.NewDistinct(g.attribute(depth))
	case 5:
		return g.sparse()
	case 6:
		return g.denseResource()
	}
	return g.dense(g.elementsType())
}

func (g *Generator) flatAttribute() ir.Attribute {
	switch g.rand.IntN(13) {
	case 0:
		return attr.Unit(g.ctx)
	case 1:
		return attr.StringOf(g.ctx, pick(g, g.name(), g.name(), ""))
	case 2:
		return attr.TypedStringOf(g.scalarType(), g.name())
	case 3:
		return attr.SymbolRefOf(g.ctx, g.name(), upTo(g, 2, g.name)...)
	case 4:
		return attr.OpaqueOf(g.ctx, "demo", g.body(), pick(g, nil, g.scalarType()))
	case 5:
		return g.strided(g.rand.IntN(3))
	case 6:
		return g.affineMap(g.rand.IntN(3))
	case 7:
		return g.affineSet()
	case 8:
		return g.denseArray()
	}
	return g.number(g.scalarType())
}

// entries returns attributes whose names differ.
func (g *Generator) entries(depth int) []ir.NamedAttribute {
	names := upTo(g, 3, g.name)
	slices.Sort(names)
	var entries []ir.NamedAttribute
	for _, name := range slices.Compact(names) {
		entries = append(entries, ir.NamedAttribute{Name: name, Value: g.attribute(depth)})
	}
	return entries
}

// number returns an element of an integer, index, float or complex type.
func (g *Generator) number(t ir.Type) ir.Attribute {
	switch t := t.(type) {
	case *types.Complex:
		return attr.ArrayOf(g.ctx, g.number(t.Element()), g.number(t.Element()))
	case *types.Float:
		return g.float(t)
	}
	return g.integer(t)
}

func (g *Generator) integer(t ir.Type) *attr.Integer {
	v := big.NewInt(pick(g, 0, 1, -1, 42, math.MinInt64, math.MaxInt64, g.rand.Int64()))
	if g.oneIn(3) {
		v.Lsh(v, g.rand.UintN(140))
	}
	return attr.BigIntegerOf(t, v)
}

func (g *Generator) float(t *types.Float) *attr.Float {
	if t.Width() <= 64 && g.oneIn(2) {
		return attr.FloatOfBits(t, g.rand.Uint64(), 0)
	}
	// mlir-opt reads decimals through a float64, so wider types keep to its values.
	return attr.FloatOf(t, pick(g, 0, math.Copysign(0, -1), 1, -2.5, 0.1, 1e10, math.Inf(1), math.NaN(), g.rand.NormFloat64()))
}

func (g *Generator) strided(rank int) *attr.Strided {
	stride := func() int64 { return pick(g, 1, 4, -3, types.Dynamic) }
	return attr.StridedOf(g.ctx, pick(g, 0, stride()), repeat(rank, stride)...)
}

func (g *Generator) affineMap(dims int) *affinemap.Map {
	symbols := g.rand.IntN(3)
	return affinemap.MapOf(g.ctx, dims, symbols, upTo(g, 3, func() *affinemap.Expr { return g.affineExpr(dims, symbols) })...)
}

func (g *Generator) affineSet() *affinemap.Set {
	dims, symbols := g.rand.IntN(3), g.rand.IntN(3)
	return affinemap.SetOf(g.ctx, dims, symbols, repeat(1+g.rand.IntN(3), func() affinemap.Constraint {
		return affinemap.Constraint{Expr: g.affineExpr(dims, symbols), Equality: g.oneIn(2)}
	})...)
}

// affineExpr returns a sum in which each input appears at most once. Reading
// simplifies other expressions further, so their text would change.
func (g *Generator) affineExpr(dims, symbols int) *affinemap.Expr {
	sum := affinemap.Constant(g.ctx, 0)
	for i := range dims + symbols {
		term := affinemap.Dim(g.ctx, i)
		if i >= dims {
			term = affinemap.Symbol(g.ctx, i-dims)
		}
		n := affinemap.Constant(g.ctx, 2+g.rand.Int64N(7))
		if !g.oneIn(3) {
			sum = sum.Add(pick(g, term, term.Neg(), term.Mul(n), term.Mod(n), term.FloorDiv(n), term.CeilDiv(n)))
		}
	}
	return sum.Add(affinemap.Constant(g.ctx, pick[int64](g, 0, 0, 1, -7)))
}
