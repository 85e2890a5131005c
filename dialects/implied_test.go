package dialects_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/omp"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// buildOn calls build in a function with arguments of the given types, which
// semicolons separate. It returns the last op that was built, and whether all is valid.
func buildOn(t *testing.T, ctx *ir.Context, arguments string, build func(*ir.Builder, []*ir.Value)) (*ir.Operation, error) {
	t.Helper()
	var declared []string
	for i, typ := range strings.Split(arguments, ";") {
		declared = append(declared, fmt.Sprintf("%%a%d: %s", i, typ))
	}
	module, err := parser.ParseString(ctx, "func.func @f("+strings.Join(declared, ", ")+") { return }")
	if err != nil {
		t.Fatal(err)
	}
	entry := module.Region(0).Entry().First().Region(0).Entry()
	b := ir.NewBuilder(ctx)
	b.Before(entry.Last())
	build(b, entry.Args())
	return entry.Last().Prev(), verify.Op(module)
}

// TestImplied checks what constructors work out for themselves, and that they leave
// operands of the wrong types to the verifier.
func TestImplied(t *testing.T) {
	type values = []*ir.Value
	ctx := ir.NewContext(dialects.All()...)
	row := types.VectorOf(types.F32(ctx), 4)
	for _, test := range []struct {
		arguments, results string
		build              func(b *ir.Builder, v values)
	}{
		{"vector<2xi8>", "vector<2xi8> vector<2xi1>", func(b *ir.Builder, v values) { arith.AddUIExtended(b, v[0], v[0]) }},
		{"(i8) -> (f32, i1); i8", "f32 i1", func(b *ir.Builder, v values) { fn.CallIndirect(b, v[0], v[1]) }},
		{"f32", "complex<f32>", func(b *ir.Builder, v values) { complexops.Create(b, v[0], v[0]) }},
		{"memref<?x4xf32>; index", "f32", func(b *ir.Builder, v values) { affine.Load(b, v[0], v[1], v[1]) }},
		{"memref<2x3xf32>", "memref<3x2xf32, strided<[1, 3]>>", func(b *ir.Builder, v values) {
			memref.Transpose(b, v[0], affinemap.Projection(ctx, 2, 1, 0))
		}},
		{"memref<2x3x4xf32, strided<[24, 4, 1], offset: 5>>", "memref<2x12xf32, strided<[24, 1], offset: 5>>", func(b *ir.Builder, v values) {
			memref.CollapseShape(b, v[0], [][]int64{{0}, {1, 2}})
		}},
		{"tensor<2x?x4xf32>", "tensor<?x4xf32>", func(b *ir.Builder, v values) { tensor.CollapseShape(b, v[0], [][]int64{{0, 1}, {2}}) }},
		{"tensor<2x?xf32>; tensor<3x5xf32>", "tensor<5x5xf32>", func(b *ir.Builder, v values) { tensor.Concat(b, 0, v...) }},
		{"tensor<2xf32>; f32", "tensor<6xf32>", func(b *ir.Builder, v values) {
			tensor.Pad(b, v[0], nil, nil, []int64{1}, []int64{3}, func(entry *ir.Block) {
				entry.AddArg(types.Index(ctx), b.Loc())
				tensor.Yield(b, v[1])
			})
		}},
		{"memref<2x?xi8, 1>", "tensor<2x?xi8>", func(b *ir.Builder, v values) { bufferization.ToTensor(b, v[0]) }},
		{"tensor<2xf32>", "tensor<2xf32>", func(b *ir.Builder, v values) { linalg.Softmax(b, v[0], v[0], 0) }},
		{"memref<2xf32>", "", func(b *ir.Builder, v values) { linalg.Exp(b, v, v[0]) }},
		{"vector<2x[3]xf32>", "vector<[3]x2xf32>", func(b *ir.Builder, v values) { vector.Transpose(b, v[0], []int64{1, 0}) }},
		{"vector<2xf32>; vector<3xf32>", "vector<2x3xf32>", func(b *ir.Builder, v values) { vector.OuterProduct(b, v[0], v[1]) }},
		{"vector<2xf32>", "f32", func(b *ir.Builder, v values) { vector.Reduction(b, vector.CombiningAdd, v[0]) }},
		{"vector<4x5xf32>", "vector<2x5xf32>", func(b *ir.Builder, v values) {
			vector.ExtractStridedSlice(b, v[0], []int64{1}, []int64{2}, []int64{1})
		}},
		{"memref<?xf32>; index; vector<4xi1>; vector<4xf32>", "vector<4xf32>", func(b *ir.Builder, v values) {
			vector.MaskedLoad(b, v[0], v[1:2], v[2], v[3])
		}},
		{"vector<4xf32>; f32", "f32", func(b *ir.Builder, v values) {
			each := affinemap.Identity(ctx, 1)
			vector.Contract(b, v[0], v[0], v[1], []*affinemap.Map{each, each, affinemap.MapOf(ctx, 1, 0)}, []vector.IteratorType{vector.IteratorTypeReduction})
		}},
		{"memref<?x?xf32>; index; f32", "vector<4xf32>", func(b *ir.Builder, v values) { vector.TransferRead(b, row, v[0], values{v[1], v[1]}, v[2]) }},
		{"vector<4xf32>; tensor<?xf32>; index", "tensor<?xf32>", func(b *ir.Builder, v values) { vector.TransferWrite(b, v[0], v[1], v[2]) }},
		{"!llvm.struct<(i8, array<2 x f32>)>", "f32", func(b *ir.Builder, v values) { llvm.ExtractValue(b, v[0], []int64{1, 0}) }},
		{"vector<2xi8>", "vector<3xi8>", func(b *ir.Builder, v values) { llvm.ShuffleVector(b, v[0], v[0], []int32{0, 1, 2}) }},
		{"!llvm.ptr<3>; vector<2xi32>", "vector<2x!llvm.ptr<3>>", func(b *ir.Builder, v values) {
			llvm.GetElementPtr(b, v[0], v[1:], []int32{llvm.DynamicIndex}, types.I8(ctx))
		}},
		{"i32", "!llvm.ptr", func(b *ir.Builder, v values) { llvm.Alloca(b, v[0], types.I8(ctx)) }},
		{"memref<2xf32>", "", func(b *ir.Builder, v values) { gpu.Memcpy(b, v[0], v[0]) }},
		{"i1", "", func(b *ir.Builder, v values) {
			omp.BuildParallel(b).Region(func(*ir.Block) { omp.Terminator(b) }).IfExpr(v[0]).Build()
		}},
	} {
		op, err := buildOn(t, ctx, test.arguments, test.build)
		if got := strings.Trim(fmt.Sprint(op.ResultTypes()), "[]"); err != nil || got != test.results {
			t.Errorf("%s on %s gave the results %q, want %q; the error is %v", op.Name(), test.arguments, got, test.results, err)
		}
		wrong := "none" + strings.Repeat("; none", strings.Count(test.arguments, ";"))
		if _, err := buildOn(t, ctx, wrong, test.build); err == nil {
			t.Errorf("%s on %s is valid", op.Name(), wrong)
		}
	}
}

func TestImpliedAnewForEachBuild(t *testing.T) {
	ctx := ir.NewContext(dialects.All()...)
	op, err := buildOn(t, ctx, "memref<?x?xf32>; index; vector<4xf32>", func(b *ir.Builder, v []*ir.Value) {
		write := vector.BuildTransferWrite(b).ValueToStore(v[2]).Base(v[0]).Indices(v[1], v[1])
		write.Build()
		write.PermutationMap(affinemap.MapOf(ctx, 2, 0)).Build()
	})
	if write, _ := ir.As[vector.TransferWriteOp](op); len(write.InBounds()) != 0 || err == nil {
		t.Errorf("with a map of no results, in_bounds is %v and the error is %v", write.InBounds(), err)
	}
}
