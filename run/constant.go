package run

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// Constant returns the value of an attribute, in memory of its own: an integer, a
// float, the pair of parts of a complex number, or dense, sparse or resource elements.
// A splat is spelled out, so it is an error if that would take more than limit bytes.
func Constant(a ir.Attribute, limit int64) (Value, error) {
	switch a := a.(type) {
	case *attr.Integer:
		e, _ := ElementOf(a.Type())
		return ofBits(e, number.IntOfAttribute(a)), nil
	case *attr.Float:
		return OfFloat(number.FloatOfAttribute(a)), nil
	case *attr.Array:
		if z, ok := complexOf(a); ok {
			return z, nil
		}
	case attr.Elements:
		return elements(a, limit)
	}
	return Value{}, fmt.Errorf("expected a number or an array of numbers, found %v", a)
}

func complexOf(a *attr.Array) (Value, bool) {
	if a.Len() != 2 {
		return Value{}, false
	}
	re, _ := Constant(a.At(0), 0)
	im, _ := Constant(a.At(1), 0)
	e := re.element
	if e != im.element || e.class == noNumber || e.isComplex || re.IsArray() || im.IsArray() {
		return Value{}, false
	}
	e.isComplex = true
	return scalarOf(e, slices.Concat(re.Bytes(), im.Bytes())), true
}

func elements(a attr.Elements, limit int64) (Value, error) {
	t := a.ShapedType()
	e, ok := ElementOf(t.Element())
	n, static := types.NumElements(t)
	switch {
	case !ok:
		return Value{}, fmt.Errorf("expected numbers as the elements, found %v", t.Element())
	case !static || n > min(limit, math.MaxInt)/int64(e.Size()):
		return Value{}, fmt.Errorf("%w: a constant of type %v takes more than %d bytes", ErrMemory, t, limit)
	}
	var data []byte
	switch a := a.(type) {
	case *attr.Dense:
		if data = e.spread([]byte(a.Raw()), int(n), a.IsSplat()); a.IsSplat() {
			data = bytes.Repeat(data, int(n))
		}
	case *attr.DenseResource:
		blob, _, ok := a.Resource().Data()
		if !ok || int64(len(blob)) != n*int64(e.packedSize()) {
			return Value{}, fmt.Errorf("expected the data of %v in the resource %s, found %d bytes", t, a.Resource().Name(), len(blob))
		}
		data = e.spread(slices.Clone(blob), int(n), false)
	case *attr.Sparse:
		return sparse(a, ArrayOfBytes(e, make([]byte, int(n)*e.Size()), t.Shape()...), limit)
	default:
		return Value{}, fmt.Errorf("expected dense, sparse or resource elements, found %v", a)
	}
	return ArrayOfBytes(e, data, t.Shape()...), nil
}

// sparse puts the elements of a in an array of zeros.
func sparse(a *attr.Sparse, array Value, limit int64) (Value, error) {
	values, err := elements(a.Values(), limit)
	if err != nil {
		return Value{}, err
	}
	indices, err := elements(a.Indices(), limit)
	if err != nil {
		return Value{}, err
	}
	for i := values.Len() - 1; i >= 0; i-- { // of two at one place, the first counts
		at := 0
		for d, size := range array.Shape() {
			at = at*int(size) + int(indices.At(i*len(array.Shape())+d).Bits())
		}
		copy(array.Bytes()[at*array.element.Size():], values.At(i).Bytes())
	}
	return array, nil
}

// packedSize returns the bytes of an element in an attribute, which has no padding.
func (e Element) packedSize() int { return (e.Width() + 7) / 8 * (e.Size() / e.Part().Size()) }

// spread returns n packed elements, or one for a splat, as an array holds them.
func (e Element) spread(packed []byte, n int, splat bool) []byte {
	if splat {
		n = min(n, 1)
	}
	if e.packedSize() == e.Size() {
		return packed[:n*e.Size()]
	}
	data, from, to := make([]byte, n*e.Size()), e.Part().packedSize(), e.Part().Size()
	for i := range len(data) / to {
		copy(data[i*to:], packed[i*from:][:from])
	}
	return data
}

// Attribute returns v as a constant, as [Constant] takes it. An array becomes a
// tensor. It returns nil if v holds no numbers.
func (v Value) Attribute(ctx *ir.Context) ir.Attribute {
	e := v.element
	switch {
	case e.class == noNumber:
		return nil
	case v.IsArray():
		packed, from, to := make([]byte, 0, v.Len()*e.packedSize()), e.Part().Size(), e.Part().packedSize()
		for part := range slices.Chunk(v.Bytes(), from) {
			if packed = append(packed, part[:to]...); e.width%8 != 0 {
				packed[len(packed)-1] &= 1<<(e.width%8) - 1
			}
		}
		return attr.DenseOfRaw(types.TensorOf(e.Type(ctx), v.Shape()...), core.Freeze(packed))
	case e.isComplex:
		re, im := v.Parts()
		return attr.ArrayOf(ctx, re.Attribute(ctx), im.Attribute(ctx))
	case e.IsFloat():
		return v.Float().Attribute(ctx)
	}
	return v.Int().Attribute(e.Type(ctx))
}

// String returns v as MLIR writes a constant, such as "2 : i32".
func (v Value) String() string {
	if a := v.Attribute(ir.NewContext()); a != nil {
		return a.String()
	}
	return fmt.Sprint(v.Opaque())
}
