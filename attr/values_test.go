package attr_test

import (
	"math"
	"slices"
	"testing"
	"testing/quick"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func values[T attr.Scalar](t *testing.T, a ir.Attribute) []T {
	t.Helper()
	list, err := attr.Values[T](a)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func valuesError[T attr.Scalar](a ir.Attribute) error {
	_, err := attr.Values[T](a)
	return err
}

// checkSlices checks that any []T comes back from elements of the type as it went in.
func checkSlices[T attr.Scalar](t *testing.T, element ir.Type) {
	t.Helper()
	if err := quick.Check(func(in []T) bool {
		dense := attr.DenseOf(types.TensorOf(element, int64(len(in))), in)
		var each []ir.Attribute
		for i := range dense.Len() {
			each = append(each, dense.At(i))
		}
		return slices.Equal(values[T](t, dense), in) && attr.DenseOfAttributes(dense.ShapedType(), each...) == dense
	}, nil); err != nil {
		t.Errorf("%v: %v", element, err)
	}
}

func TestSlicesComeBack(t *testing.T) {
	ctx := ir.NewContext()
	checkSlices[bool](t, types.I1(ctx))
	checkSlices[int8](t, types.I8(ctx))
	checkSlices[uint8](t, types.I8(ctx))
	checkSlices[int16](t, unsigned(ctx, 16))
	checkSlices[int32](t, types.I32(ctx))
	checkSlices[int64](t, types.Index(ctx))
	checkSlices[uint64](t, unsigned(ctx, 64))
	checkSlices[float32](t, types.F32(ctx))
	checkSlices[float64](t, types.F64(ctx))
	checkSlices[complex64](t, types.ComplexOf(types.F32(ctx)))
	checkSlices[complex128](t, types.ComplexOf(types.F64(ctx)))
}

func TestConversions(t *testing.T) {
	ctx := ir.NewContext()
	pair := func(element ir.Type) types.Shaped { return types.TensorOf(element, 2) }
	check(t, values[int](t, attr.DenseOf(pair(types.IntegerOf(ctx, 4, types.Signless)), []int{15, 7})), []int{-1, 7})
	check(t, values[int](t, attr.DenseOf(pair(unsigned(ctx, 4)), []int{-1, 16})), []int{15, 0})
	check(t, values[float32](t, attr.DenseOf(pair(types.BF16(ctx)), []int{257, -2})), []float32{256, -2})
	check(t, values[int](t, attr.DenseOf(pair(types.I8(ctx)), []int{9})), []int{9, 9})
	check(t, values[int](t, sparse(ctx, 0, 1, 1, 0)), []int{0, 5, 6, 0})
	check(t, values[int64](t, attr.I32Array(ctx, 1, -2)), []int64{1, -2})

	const signalling = 0x7F800001
	nan := attr.DenseOf(pair(types.F32(ctx)), []float32{math.Float32frombits(signalling), 0})
	check(t, math.Float32bits(values[float32](t, nan)[0]), signalling)
}

func TestResourceWrapsItsData(t *testing.T) {
	ctx := ir.NewContext()
	data := []byte{1, 0, 2, 0}
	a := attr.DenseResourceOf(types.TensorOf(types.I16(ctx), 2), attr.NewResource(ctx, "w").SetData(data, 2))
	data[2] = 3
	check(t, values[int16](t, a), []int16{1, 3})
}

func TestValuesErrors(t *testing.T) {
	ctx := ir.NewContext()
	typ := types.TensorOf(types.I32(ctx), 9)
	dense := attr.DenseOf(typ, []int{1})
	checkError(t, valuesError[int8](dense), "i32 cannot be read as int8")
	checkError(t, valuesError[float64](dense), "i32 cannot be read as float64")
	checkError(t, valuesError[int](attr.Unit(ctx)), "no numbers")
	checkError(t, valuesError[int](attr.DenseOf(typ, []int{1, 2})), "expected 9 elements")
	checkError(t, valuesError[int](attr.DenseOf(typ.WithShape(1e6, 1e6), []int{1})), "too many")
	checkError(t, valuesError[int](attr.DenseResourceOf(typ, attr.NewResource(ctx, "w"))), `"w" has no data`)
	checkError(t, valuesError[int](attr.DenseResourceOf(typ, attr.NewResource(ctx, "w").SetData([]byte{7}, 1))), "found 1 bytes")
}
