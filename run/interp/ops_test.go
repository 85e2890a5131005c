package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/types"
)

// TestOps runs one op, or a few, on constants. In a case, %a is the first constant, %b the
// second and so on, and the result is %r.
func TestOps(t *testing.T) {
	const (
		v4    = "dense<[1, -2, 3, 4]> : vector<4xi8>"
		mask  = "dense<[true, false, true, true]> : vector<4xi1>"
		z     = "%z = complex.create %a, %b : complex<f64>\n"
		stack = `%n = llvm.mlir.constant(4 : i32) : i32
			%p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
			llvm.store %a, %p : vector<4xi8>, !llvm.ptr
			`
		loaded = "\n%r = llvm.load %p : !llvm.ptr -> vector<4xi8>"
	)
	for _, test := range []struct{ constants, ops, want string }{
		{"-128 : i8; -1 : i8", "%r = arith.remsi %a, %b : i8", "0 : i8"},
		{"-128 : i8; 3 : i8", "%l, %r = arith.mulsi_extended %a, %b : i8", "-2 : i8"},
		{"-3 : i32; 3 : i32", "%r = math.ipowi %a, %b : i32", "-27 : i32"},
		{"-1 : i200; -5 : i200", "%r = math.ipowi %a, %b : i200", "-1 : i200"},
		{"-2.0 : f32; -3 : i8", "%r = math.fpowi %a, %b : f32, i8", "-1.250000e-01 : f32"},
		{"5.0 : bf16; 1.0 : bf16; 2.0 : bf16", "%r = math.clampf %a to [%b, %c] : bf16", "2.000000e+00 : bf16"},
		{"1.0e-40 : f32", "%r = math.isnormal %a : f32", "false"},
		{"1.0 : f128; 3.0 : f128", "%r = arith.divf %a, %b : f128", "0x3FFD5555555555555555555555555555 : f128"},
		{"2.0 : f80", "%r = math.sqrt %a : f80", "0x3FFFB504F333F9DE6484 : f80"},
		{"0x7FC00000 : f32; 1.0 : f32", "%r = arith.maxnumf %a, %b : f32", "1.000000e+00 : f32"},
		{"0x7FC00000 : f32; 1.0 : f32", "%r = arith.cmpf ult, %a, %b : f32", "true"},
		{"1.5 : f4E2M1FN; 4.0 : f8E8M0FNU", "%r = arith.scaling_extf %a, %b : f4E2M1FN, f8E8M0FNU to f32", "6.000000e+00 : f32"},
		{"-1 : i8", "%r = arith.uitofp %a : i8 to f16", "2.550000e+02 : f16"},
		{"-1 : i8", "%r = index.castu %a : i8 to index", "255 : index"},
		{"-1 : index; 1 : index", "%r = index.cmp ugt(%a, %b)", "true"},

		{"3.0; 4.0", z + "%r = complex.sqrt %z : complex<f64>", "[2.000000e+00, 1.000000e+00]"},
		{"0.0; 2.0", z + "%r = complex.sign %z : complex<f64>", "[0.000000e+00, 1.000000e+00]"},
		{"3.0; 4.0", z + "%y = complex.conj %z : complex<f64>\n%r = complex.sub %z, %y : complex<f64>", "[0.000000e+00, 8.000000e+00]"},
		{"3.0; 4.0", z + "%y = complex.neg %z : complex<f64>\n%r = complex.div %z, %y : complex<f64>", "[-1.000000e+00, -0.000000e+00]"},
		{"1.0e-30; 0.0", z + "%y = complex.log1p %z : complex<f64>\n%x = complex.expm1 %y : complex<f64>\n%r = complex.eq %x, %z : complex<f64>", "true"},
		{"0x4000000000000000 : i64", "%r = complex.bitcast %a : i64 to complex<f32>", "[0.000000e+00 : f32, 2.000000e+00 : f32]"},

		{"0x12 : i8; 0x34 : i8; 12 : i8", "%r = llvm.intr.fshl(%a, %b, %c) : (i8, i8, i8) -> i8", "35 : i8"},
		{"3 : i8", "%r = llvm.intr.bitreverse(%a) : (i8) -> i8", "-64 : i8"},
		{"3 : i8; 5 : i8", "%r = llvm.intr.usub.sat(%a, %b) : (i8, i8) -> i8", "0 : i8"},
		{"-3 : i8; 6 : i8", "%r = llvm.intr.sshl.sat(%a, %b) : (i8, i8) -> i8", "-128 : i8"},
		{"-3 : i8; 6 : i8", "%r = llvm.intr.ucmp(%a, %b) : (i8, i8) -> i8", "1 : i8"},
		{"2.5 : f32", "%r = llvm.intr.lround(%a) : (f32) -> i32", "3 : i32"},
		{"-0.0 : f32", `%r = "llvm.intr.is.fpclass"(%a) <{bit = 32 : i32}> : (f32) -> i1`, "true"},
		{"100 : i8; 2 : i8", `%s = "llvm.intr.smul.with.overflow"(%a, %b) : (i8, i8) -> !llvm.struct<(i8, i1)>
			%r = llvm.extractvalue %s[1] : !llvm.struct<(i8, i1)>`, "true"},
		{"7 : i8; 2 : i32", `%u = llvm.mlir.poison : vector<4xi8>
			%v = llvm.insertelement %a, %u[%b : i32] : vector<4xi8>
			%w = llvm.shufflevector %v, %u [2, 0] : vector<4xi8>
			%r = llvm.freeze %w : vector<2xi8>`, "dense<[7, 0]> : tensor<2xi8>"},
		{v4 + ";" + mask + "; 3 : i32; 10 : i8", `%r = "llvm.intr.vp.reduce.add"(%d, %a, %b, %c) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8`, "14 : i8"},
		{v4 + ";" + mask + "; 3 : i32", `%s = "llvm.intr.vp.mul"(%a, %a, %b, %c) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>
			%r = "llvm.intr.vp.merge"(%b, %s, %a, %c) : (vector<4xi1>, vector<4xi8>, vector<4xi8>, i32) -> vector<4xi8>`, "dense<[1, -2, 9, 4]> : tensor<4xi8>"},
		{v4 + ";" + mask, stack + `"llvm.intr.masked.compressstore"(%a, %p, %b) : (vector<4xi8>, !llvm.ptr, vector<4xi1>) -> ()` + loaded, "dense<[1, 3, 4, 4]> : tensor<4xi8>"},
		{v4 + ";" + mask, stack + `%r = "llvm.intr.masked.expandload"(%p, %b, %a) : (!llvm.ptr, vector<4xi1>, vector<4xi8>) -> vector<4xi8>`, "dense<[1, -2, -2, 3]> : tensor<4xi8>"},
		{v4 + ";" + mask, stack + "llvm.store %b, %p : vector<4xi1>, !llvm.ptr" + loaded, "dense<[13, -2, 3, 4]> : tensor<4xi8>"},
		{v4 + "; 9 : i8; 3 : i64", stack + `"llvm.intr.memset"(%p, %b, %c) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()` + loaded, "dense<[9, 9, 9, 4]> : tensor<4xi8>"},
		{v4 + "; 3 : i8; 2 : i8; 8 : i8", stack + `%o = llvm.atomicrmw _xor %p, %b monotonic : !llvm.ptr, i8
			%x = llvm.cmpxchg %p, %c, %d monotonic monotonic : !llvm.ptr, i8` + loaded, "dense<[8, -2, 3, 4]> : tensor<4xi8>"},
		{v4, stack + "llvm.call @clear(%p) : (!llvm.ptr) -> ()" + loaded, "dense<[1, -2, 3, 4]> : tensor<4xi8>"},
		{v4 + "; 9 : i64", stack + `%m = llvm.mlir.zero : !llvm.ptr
			%q = llvm.call @realloc(%m, %b) : (!llvm.ptr, i64) -> !llvm.ptr
			"llvm.intr.memcpy"(%q, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
			%g = llvm.call @realloc(%q, %b) : (!llvm.ptr, i64) -> !llvm.ptr
			%r = llvm.load %g : !llvm.ptr -> i16`, "-511 : i16"},
		{"", `%s = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>) : !llvm.array<2 x vector<2xi8>>
			%r = builtin.unrealized_conversion_cast %s : !llvm.array<2 x vector<2xi8>> to vector<2x2xi8>`, "dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>"},

		{v4, "%e, %r = vector.deinterleave %a : vector<4xi8> -> vector<2xi8>", "dense<[-2, 4]> : tensor<2xi8>"},
		{"dense<[[1], [2]]> : vector<2x1xi8>", "%r = vector.broadcast %a : vector<2x1xi8> to vector<1x2x2xi8>", "dense<[[[1, 1], [2, 2]]]> : tensor<1x2x2xi8>"},
		{v4 + "; 9 : i8; 1 : index", "%r = vector.insert %b, %a[%c] : i8 into vector<4xi8>", "dense<[1, 9, 3, 4]> : tensor<4xi8>"},
		{"1 : index; 5 : index", "%r = vector.create_mask %a, %b : vector<2x2xi1>", "dense<[[true, true], [false, false]]> : tensor<2x2xi1>"},
		{v4 + ";" + mask + "; dense<0> : tensor<3xi8>; 0 : index; dense<[2, 7, 0, 1]> : vector<4xi32>",
			"%r = vector.scatter %c[%d] [%e], %b, %a : tensor<3xi8>, vector<4xi32>, vector<4xi1>, vector<4xi8> -> tensor<3xi8>", "dense<[3, 4, 1]> : tensor<3xi8>"},
		{v4 + ";" + mask + "; 0 : index", `%m = memref.alloca() : memref<4xi8>
			vector.store %a, %m[%c] : memref<4xi8>, vector<4xi8>
			vector.compressstore %m[%c], %b, %a : memref<4xi8>, vector<4xi1>, vector<4xi8>
			%r = vector.maskedload %m[%c], %b, %a : memref<4xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>`, "dense<[1, -2, 4, 4]> : tensor<4xi8>"},

		{"dense<[1, 2, 3, 4]> : tensor<4xi8>; dense<[2, 2]> : tensor<2xi32>", `%t = tensor.reshape %a(%b) : (tensor<4xi8>, tensor<2xi32>) -> tensor<2x2xi8>
			%m = bufferization.to_buffer %t : tensor<2x2xi8> to memref<2x2xi8>
			%r = memref.transpose %m (i, j) -> (j, i) : memref<2x2xi8> to memref<2x2xi8, strided<[1, 2]>>`, "dense<[[1, 3], [2, 4]]> : tensor<2x2xi8>"},
		{"dense<[1, 2, 3]> : tensor<3xi8>", `%m = bufferization.to_buffer %a : tensor<3xi8> to memref<3xi8>
			%own = bufferization.clone %m : memref<3xi8> to memref<3xi8>
			%r = memref.realloc %own : memref<3xi8> to memref<2xi8>`, "dense<[1, 2]> : tensor<2xi8>"},
		{"true", `%m = memref.alloc() : memref<2xi8>
			%n = memref.alloc() : memref<2xi8>
			%r = bufferization.dealloc (%m, %n, %n : memref<2xi8>, memref<2xi8>, memref<2xi8>) if (%a, %a, %a) retain (%m : memref<2xi8>)`, "true"},
		{"7 : index", `%m = memref.alloca()[%a] : memref<2x3xi8, affine_map<(i, j)[s] -> (i * s + j + 1)>>
			%base, %offset, %sizes:2, %r, %inner = memref.extract_strided_metadata %m : memref<2x3xi8, affine_map<(i, j)[s] -> (i * s + j + 1)>> -> memref<i8>, index, index, index, index, index`, "7 : index"},
		{"dense<[1, 2, 3]> : tensor<3xi8>; dense<0> : tensor<4xi8>", `%r = linalg.generic {iterator_types = ["parallel"],
			indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>]} ins(%a : tensor<3xi8>) outs(%b : tensor<4xi8>) {
			^bb0(%x: i8, %y: i8):
			  linalg.yield %x : i8
			} -> tensor<4xi8>`, "dense<[1, 1, 2, 2]> : tensor<4xi8>"},
	} {
		var text strings.Builder
		for i, constant := range strings.FieldsFunc(test.constants, func(r rune) bool { return r == ';' }) {
			fmt.Fprintf(&text, "%%%c = arith.constant %s\n", 'a'+i, constant)
		}
		module := parse(t, `llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @clear(%p: !llvm.ptr {llvm.byval = i32}) {
  %0 = llvm.mlir.zero : i32
  llvm.store %0, %p : i32, !llvm.ptr
  llvm.return
}
func.func @f() {
`+text.String()+test.ops+"\nreturn\n}", parser.KeepNames())
		f := module.Region(0).Entry().Last()
		end := f.Region(0).Entry().Last()
		results := slices.DeleteFunc(end.Prev().Results(), func(v *ir.Value) bool { return v.Name() != "r" })
		end.SetOperands(results...)
		f.SetProperty("function_type", attr.TypeOf(types.FunctionOf(f.Context(), nil, ir.TypesOf(results))))
		program, err := interp.Load(t.Context(), module)
		var got []run.Value
		if err == nil {
			got, err = program.Call(t.Context(), "f")
		}
		if err != nil || got[0].String() != test.want {
			t.Errorf("%s\ngot %v, %v; want %s", test.ops, got, err, test.want)
		}
	}
}
