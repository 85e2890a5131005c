package is_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func Example() {
	operand := is.AnyOf(is.SignlessInteger(32), is.AllOf(is.VectorOf(is.Float), is.Rank(is.Equal(1))))

	f32 := types.F32(ir.NewContext())
	fmt.Println(operand)
	fmt.Println(operand.Holds(types.VectorOf(f32, 4)), operand.Holds(f32))
	// Output:
	// i32 or a vector of a float with rank 1
	// true false
}

type testCase[T any] struct {
	constraint  is.Constraint[T]
	description string
	yes, no     []T
}

func run[T any](t *testing.T, cases []testCase[T]) {
	t.Helper()
	for _, c := range cases {
		if got := c.constraint.String(); got != c.description {
			t.Errorf("the description is %q, want %q", got, c.description)
		}
		for want, values := range map[bool][]T{true: c.yes, false: c.no} {
			for _, v := range values {
				if c.constraint.Holds(v) != want {
					t.Errorf("%s: Holds(%v) is not %v", c.description, v, want)
				}
				if n := testing.AllocsPerRun(10, func() { c.constraint.Holds(v) }); n > 0 && want {
					t.Errorf("%s: Holds(%v) allocates", c.description, v)
				}
			}
		}
	}
}

func TestTypes(t *testing.T) {
	type list = []ir.Type
	ctx := ir.NewContext()
	i8, i32, index, f32 := types.I8(ctx), types.I32(ctx), types.Index(ctx), types.F32(ctx)
	si8, ui8 := types.IntegerOf(ctx, 8, types.Signed), types.IntegerOf(ctx, 8, types.Unsigned)
	vector, scalable := types.VectorOf(f32, 2, 4), types.ScalableVectorOf(f32, []int64{4}, []bool{true})
	tensor, unranked := types.TensorOf(i8, types.Dynamic, 4), types.UnrankedTensorOf(f32)
	memref, pair := types.MemRefOf(f32, 8), types.ComplexOf(f32)
	laidOut := func(e *affinemap.Expr) ir.Type { return memref.WithLayout(affinemap.MapOf(ctx, 1, 0, e)) }
	d0, two := affinemap.Dim(ctx, 0), affinemap.Constant(ctx, 2)

	run(t, []testCase[ir.Type]{
		{is.AnyType, "anything", list{i8, memref}, nil},
		{is.AnyOf[ir.Type](), "nothing", nil, list{i8}},
		{is.AnyOf(is.Index, is.None, is.F32), "index, none or f32", list{index, types.None(ctx), f32}, list{i8}},
		{is.AnyOf(is.BF16, is.F16, is.F64), "bf16, f16 or f64", list{types.BF16(ctx), types.F16(ctx), types.F64(ctx)}, list{f32}},
		{is.FloatOf(types.FormatTF32), "tf32", list{types.FloatOf(ctx, types.FormatTF32)}, list{f32}},
		{is.Integer(), "an integer", list{i32, ui8}, list{index}},
		{is.Integer(8, 16), "an integer of 8 or 16 bits", list{i8, si8}, list{i32}},
		{is.SignlessInteger(), "a signless integer", list{i8}, list{si8}},
		{is.SignedInteger(8), "si8", list{si8}, list{i8, ui8}},
		{is.UnsignedInteger(8, 32), "ui8 or ui32", list{ui8}, list{i32}},
		{is.ComplexOf(is.F32), "a complex number of f32", list{pair}, list{types.ComplexOf(i8), f32}},
		{is.Like(is.Float), "a float, or a vector or tensor of such", list{f32, vector, unranked}, list{tensor, memref, pair}},
		{is.TensorOf(is.AnyType), "a ranked tensor", list{tensor}, list{unranked}},
		{is.UnrankedTensorOf(is.F32), "an unranked tensor of f32", list{unranked}, list{tensor}},
		{is.UnrankedMemRefOf(is.F32), "an unranked memref of f32", list{types.UnrankedMemRefOf(f32, nil)}, list{memref}},
		{is.MemRefOf(is.AnyOf(is.F32, is.Index)), "a ranked memref of (f32 or index)", list{memref}, list{vector}},
		{is.AllOf(is.ValueSemantics, is.Static), "(a vector or a tensor) with a static shape", list{vector}, list{tensor, memref}},
		{is.Element(is.F32), "one with element type f32", list{pair, memref}, list{f32, tensor}},
		{is.Rank(is.AtMost(1)), "one with rank at most 1", list{memref}, list{vector, unranked, f32}},
		{is.Shape(2, 4), "one with shape [2 4]", list{vector}, list{tensor, memref}},
		{is.Dim(-2, is.Equal(2)), "one with dimension -2 of size 2", list{vector}, list{memref, tensor}},
		{is.EachDim(is.AtLeast(4)), "one with each dimension of size at least 4", list{memref}, list{vector}},
		{is.Count(is.PowerOfTwo), "one with element count a power of two", list{vector}, list{tensor, types.VectorOf(i8, 3)}},
		{is.Scalable, "one with a scalable dimension", list{scalable}, list{vector, f32}},
		{is.Fixed, "one with no scalable dimension", list{vector}, list{scalable, f32}},
		{is.Strided, "one with a strided layout", list{memref, laidOut(d0.Mul(two))}, list{laidOut(d0.Mod(two)), vector}},
		{is.AllOf(is.Kind[types.Shaped](), is.Not(is.VectorOf(is.AnyType))), "a types.Shaped other than a vector", list{tensor}, list{vector, f32}},
		{is.Part("width", (*types.Float).Width, is.OneOf(32)), "a types.Float with width 32", list{f32}, list{i32, types.F16(ctx)}},
	})
}

func TestAttributes(t *testing.T) {
	type list = []ir.Attribute
	ctx := ir.NewContext()
	one, minus, text, unit := attr.I32(ctx, 1), attr.I64(ctx, -1), attr.StringOf(ctx, "a"), attr.Unit(ctx)
	flat, nested := attr.SymbolRefOf(ctx, "f"), attr.SymbolRefOf(ctx, "m", "f")
	array, dense := attr.ArrayOf(ctx, text, text), attr.I64Array(ctx, 1, 2)
	elements := attr.DenseOf(types.TensorOf(types.I8(ctx), 2), []int{1})

	run(t, []testCase[ir.Attribute]{
		{is.AnyOf(is.UnitAttr, is.BoolAttr), "unit or a boolean", list{unit, attr.Bool(ctx, false)}, list{one}},
		{is.SymbolRefAttr, "a symbol reference", list{flat, nested}, list{text}},
		{is.FlatSymbolRefAttr, "a symbol reference of one name", list{flat}, list{nested}},
		{is.IntegerAttr(is.SignlessInteger(32)), "an integer attribute of i32", list{one}, list{minus, text}},
		{is.FloatAttr(is.F64), "a float attribute of f64", list{attr.F64(ctx, 1)}, list{attr.F32(ctx, 1)}},
		{is.DenseAttr(is.Element(is.Integer())), "dense elements of one with element type an integer", list{elements}, list{dense}},
		{is.DenseArrayAttr(is.SignlessInteger(64)), "a dense array of i64", list{dense}, list{attr.I32Array(ctx), array}},
		{is.TypeAttr(is.Index), "a type attribute of index", list{attr.TypeOf(types.Index(ctx))}, list{attr.TypeOf(one.Type())}},
		{is.ArrayAttr(is.StringAttr), "an array of a string", list{array, attr.ArrayOf(ctx)}, list{attr.ArrayOf(ctx, text, one), text}},
		{is.Value(is.AtLeast(0)), "one with value at least 0", list{one}, list{minus, text}},
		{is.Length(is.Equal(2)), "one with length 2", list{array, dense}, list{attr.ArrayOf(ctx), one}},
		{is.AttrPart("text", (*attr.String).Value, is.OneOf("a")), "an attr.String with text a", list{text}, list{attr.StringOf(ctx, "b"), one}},
	})
}

func TestBuild(t *testing.T) {
	ctx := ir.NewContext()
	row := func(ctx *ir.Context) ir.Type { return types.VectorOf(types.F32(ctx), 4) }
	for _, test := range []struct{ got, want ir.Type }{
		{is.AnyType.Build(ctx), nil},
		{is.Float.Build(ctx), nil},
		{is.SignlessInteger(8, 16).Build(ctx), nil},
		{is.AllOf(is.Integer(), is.SignlessInteger(8)).Build(ctx), types.I8(ctx)},
		{is.VectorOf(is.F32).BuiltBy(row).Build(ctx), row(ctx)},
		{is.AnyType.BuiltBy(row).Build(ctx), row(ctx)},
		{is.AllOf(is.IntegerAttr(is.Index), is.Value(is.PowerOfTwo)).ValueType(ctx), types.Index(ctx)},
		{is.IntegerAttr(is.Integer()).ValueType(ctx), nil},
		{is.StringAttr.ValueType(ctx), types.None(ctx)},
		{is.BoolAttr.ValueType(ctx), types.I1(ctx)},
	} {
		if test.got != test.want {
			t.Errorf("built %v, want %v", test.got, test.want)
		}
	}
}

func BenchmarkHolds(b *testing.B) {
	c, t := is.Like(is.AnyOf(is.SignlessInteger(), is.Index)), types.VectorOf(types.I32(ir.NewContext()), 4)
	for b.Loop() {
		c.Holds(t)
	}
}
