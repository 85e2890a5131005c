package irgen

import (
	"strconv"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// elementsType returns a type of static shape. A few are large enough that their
// elements are printed in hexadecimal.
func (g *Generator) elementsType() types.Shaped {
	shape := upTo(g, 3, func() int64 { return 1 + g.rand.Int64N(3) })
	switch g.rand.IntN(12) {
	case 0:
		return types.VectorOf(g.scalarType(), shape...)
	case 1:
		return types.MemRefOf(g.scalarType(), shape...)
	case 2:
		return types.TensorOf(g.opaqueType(), shape...)
	case 3, 4:
		return types.TensorOf(g.complexType(), shape...)
	case 5:
		shape = append(shape, 0)
	case 6:
		shape = []int64{99 + g.rand.Int64N(4)}
	}
	return types.TensorOf(g.scalarType(), shape...)
}

func (g *Generator) dense(t types.Shaped) attr.Elements {
	n, _ := types.NumElements(t)
	if g.oneIn(4) {
		n = min(n, 1)
	}
	if _, opaque := t.Element().(*types.Opaque); opaque {
		return attr.DenseStringsOf(t, repeat(int(n), g.name)...)
	}
	return attr.DenseOfAttributes(t, repeat(int(n), func() ir.Attribute { return g.number(t.Element()) })...)
}

func (g *Generator) sparse() *attr.Sparse {
	t := types.TensorOf(g.scalarType(), repeat(1+g.rand.IntN(3), func() int64 { return 4 + g.rand.Int64N(4) })...)
	n, rank := g.rand.Int64N(4), int64(t.Rank())
	// Equal indices would be written as one, and their number would be lost.
	indices := repeat(int(n*rank), func() int64 { return g.rand.Int64N(4) })
	for i := range n {
		indices[i*rank] = i
	}
	return attr.SparseOf(t, attr.DenseOf(types.TensorOf(types.I64(g.ctx), n, rank), indices), g.dense(types.TensorOf(t.Element(), n)))
}

func (g *Generator) denseResource() *attr.DenseResource {
	g.serial++
	data := upTo(g, 6, func() byte { return byte(g.rand.Uint32()) })
	r := attr.NewResource(g.ctx, pick(g, "blob", "a blob ")+strconv.Itoa(g.serial))
	if len(data) > 0 {
		r.SetData(data, 1<<g.rand.IntN(7))
	}
	return attr.DenseResourceOf(types.TensorOf(types.I8(g.ctx), int64(len(data))), r)
}

func (g *Generator) denseArray() *attr.DenseArray {
	element := pick[ir.Type](g, types.I1(g.ctx), types.I8(g.ctx), types.I16(g.ctx), types.I32(g.ctx), types.I64(g.ctx),
		types.BF16(g.ctx), types.F32(g.ctx), types.F64(g.ctx))
	var data []byte
	for range g.rand.IntN(5) {
		data = append(data, attr.DenseOfAttributes(types.TensorOf(element), g.number(element)).Raw()...)
	}
	return attr.DenseArrayOfRaw(element, string(data))
}
