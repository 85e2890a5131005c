package irgen

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Type returns a type of any kind.
func (g *Generator) Type() ir.Type { return g.typ(valueDepth) }

func (g *Generator) typ(depth int) ir.Type {
	if depth <= 0 {
		return g.scalarType()
	}
	inner := func() ir.Type { return g.typ(depth - 1) }
	switch g.rand.IntN(14) {
	case 0:
		return types.None(g.ctx)
	case 1:
		return types.FunctionOf(g.ctx, upTo(g, 3, inner), upTo(g, 2, inner))
	case 2:
		return types.TupleOf(g.ctx, upTo(g, pick(g, 3, 3, 20), inner)...)
	case 3:
		return types.TensorOf(g.elementType(), g.shape()...)
	case 4:
		return types.TensorOf(g.elementType(), g.shape()...).WithEncoding(g.encoding(depth - 1))
	case 5:
		return types.UnrankedTensorOf(g.elementType())
	case 6:
		t := types.MemRefOf(g.memRefElement(), g.shape()...)
		return t.WithLayout(g.layout(t.Rank())).WithMemorySpace(g.memorySpace())
	case 7:
		return types.UnrankedMemRefOf(g.memRefElement(), g.memorySpace())
	}
	return g.elementType()
}

func (g *Generator) integerType() ir.Type {
	if g.oneIn(8) {
		return types.Index(g.ctx)
	}
	return g.sizedIntegerType()
}

func (g *Generator) sizedIntegerType() *types.Integer {
	return types.IntegerOf(g.ctx, pick(g, 1, 1, 2, 7, 8, 16, 32, 33, 64, 64, 65, 128, 200),
		pick(g, types.Signless, types.Signless, types.Signed, types.Unsigned))
}

func (g *Generator) floatType() *types.Float {
	if g.oneIn(3) {
		return pick(g, types.F32(g.ctx), types.F64(g.ctx))
	}
	return types.FloatOf(g.ctx, types.FloatFormat(g.rand.IntN(int(types.FormatF128)+1)))
}

func (g *Generator) scalarType() ir.Type {
	if g.oneIn(2) {
		return g.floatType()
	}
	return g.integerType()
}

func (g *Generator) complexType() ir.Type {
	if g.oneIn(3) {
		return types.ComplexOf(pick(g, types.I8(g.ctx), types.I32(g.ctx), types.IntegerOf(g.ctx, 65, types.Unsigned)))
	}
	return types.ComplexOf(g.floatType())
}

func (g *Generator) opaqueType() ir.Type { return types.OpaqueOf(g.ctx, "demo", g.body()) }

// elementType returns a type that a tensor may hold.
func (g *Generator) elementType() ir.Type {
	if g.oneIn(8) {
		return g.opaqueType()
	}
	return g.numericType()
}

func (g *Generator) numericType() ir.Type {
	switch g.rand.IntN(6) {
	case 0:
		return g.complexType()
	case 1:
		shape := upTo(g, 3, func() int64 { return 1 + g.rand.Int64N(8) })
		return types.ScalableVectorOf(g.scalarType(), shape, repeat(len(shape), func() bool { return g.oneIn(3) }))
	}
	return g.scalarType()
}

func (g *Generator) memRefElement() ir.Type {
	if g.oneIn(8) {
		return types.MemRefOf(g.numericType(), g.shape()...)
	}
	return g.numericType()
}

func (g *Generator) shape() []int64 { return upTo(g, 3, g.size) }

func (g *Generator) size() int64 { return pick(g, 0, 1, 2, 16, 1<<40, types.Dynamic) }

func (g *Generator) encoding(depth int) ir.Attribute {
	switch a := g.attribute(depth); a.(type) {
	case *attr.Strided, *attr.DenseArray, *attr.Distinct: // mlir-opt reads these only within another
		return attr.ArrayOf(g.ctx, a)
	default:
		return a
	}
}

func (g *Generator) layout(rank int) ir.Attribute {
	switch g.rand.IntN(3) {
	case 0:
		return g.strided(rank)
	case 1:
		return g.affineMap(rank)
	}
	return nil
}

func (g *Generator) memorySpace() ir.Attribute {
	switch g.rand.IntN(6) {
	case 0:
		return g.integer(g.integerType())
	case 1:
		return attr.StringOf(g.ctx, g.name())
	case 2:
		return attr.DictionaryOf(g.ctx, g.entries(0)...)
	}
	return nil
}
