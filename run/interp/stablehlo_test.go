package interp_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/types"
)

// tensorOps runs some ops on constants, which are %a, %b and so on, and returns the results
// of the last. In both, [2xf32] stands for a tensor's type, and s. for "stablehlo.".
func tensorOps(t *testing.T, constants, ops string) (string, error) {
	t.Helper()
	var text strings.Builder
	for i, constant := range strings.FieldsFunc(constants, func(r rune) bool { return r == ';' }) {
		value, of, _ := strings.Cut(constant, " : ")
		fmt.Fprintf(&text, "%%%c = s.constant dense<%s> : tensor<%s>\n", 'a'+i, value, of)
	}
	source := regexp.MustCompile(`\[((?:[0-9?]+x)*(?:[a-z]+[0-9]\w*|complex<\w+>|![a-z]+))\]`).ReplaceAllString(text.String()+ops, "tensor<$1>")
	module := parse(t, `!q = !quant.uniform<i8:f32, 0.5:1>
!u = !quant.uniform<u8:f32, 2.0:200>
!axis = !quant.uniform<i8:f32:1, {0.5, 2.0}>
sdy.mesh @mesh = <["x"=2]>
func.func @f() {
`+regexp.MustCompile(`\bs\.`).ReplaceAllString(source, "stablehlo.")+"\nreturn\n}", parser.KeepNames())
	f := module.Region(0).Entry().Last()
	end := f.Region(0).Entry().Last()
	end.SetOperands(end.Prev().Results()...)
	f.SetProperty("function_type", attr.TypeOf(types.FunctionOf(f.Context(), nil, end.OperandTypes())))
	program, err := interp.Load(t.Context(), module)
	if err != nil {
		return "", err
	}
	results, err := program.Call(t.Context(), "f")
	var got []string
	for _, v := range results {
		elements, _, _ := strings.Cut(strings.TrimPrefix(v.String(), "dense<"), "> : ")
		got = append(got, regexp.MustCompile(`\.?0*e\+00`).ReplaceAllString(elements, ""))
	}
	return strings.Join(got, "; "), err
}

const (
	matrix = "[[1, 2, 3], [4, 5, 6]] : 2x3xi32"
	sum    = `({ ^bb0(%p: [i32], %q: [i32]): %t = s.add %p, %q : [i32]
		s.return %t : [i32] })`
)

func TestStableHLO(t *testing.T) {
	for _, test := range []struct{ constants, ops, want string }{
		{"[7, -8, 7] : 3xi4; [0, -1, 2] : 3xi4", "%r = s.divide %a, %b : [3xi4]", "[-1, -8, 3]"},
		{"[2, -1, 3] : 3xi8; [-1, -3, 5] : 3xi8", "%r = s.power %a, %b : [3xi8]", "[0, -1, -13]"},
		{"[-3, 5] : 2xi64; [9223372036854775807, 4611686018427387904] : 2xi64", "%r = chlo.mulhi %a, %b : [2xi64], [2xi64] -> [2xi64]", "[-2, 1]"},
		{"[0x7FC00000, 300.0, -1.5] : 3xf32", "%r = s.convert %a : ([3xf32]) -> [3xui8]", "[0, 255, 0]"},
		{"1.00390625000001 : f64", "%r = s.convert %a : ([f64]) -> [bf16]", "1.00781"},
		{"1157425104234217473 : i64", "%n = s.convert %a : ([i64]) -> [bf16]\n%r = s.convert %n : ([bf16]) -> [i64]", "1161928703861587968"},
		{"256.0 : bf16; 1.0 : bf16", "%t = s.add %a, %b : [bf16]\n%r = s.subtract %t, %a : [bf16]", "0"},
		{"[-0.0, 0x7E00] : 2xf16; [0.0, 0x7C00] : 2xf16", "%r = s.compare LT, %a, %b, TOTALORDER : ([2xf16], [2xf16]) -> [2xi1]", "[true, false]"},
		{"0x21 : ui8", "%r = s.bitcast_convert %a : ([ui8]) -> [2xui4]", "[1, 2]"},
		{"[true, false, true, false, false, false, false, false] : 8xi1", "%r = s.bitcast_convert %a : ([8xi1]) -> [i8]", "5"},
		{matrix + "; [10, 20] : 2xi32", "%r = chlo.broadcast_add %a, %b {broadcast_dimensions = array<i64: 0>} : ([2x3xi32], [2xi32]) -> [2x3xi32]", "[[11, 12, 13], [24, 25, 26]]"},
		{matrix + "; [[2], [5]] : 2x1xi32", `%p = chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction GT>} : ([2x3xi32], [2x1xi32]) -> [2x3xi1]
			%z = "chlo.constant_like"(%b) {value = 9 : i32} : ([2x1xi32]) -> [2x1xi32]
			%r = chlo.broadcast_select %p, %a, %z : ([2x3xi1], [2x3xi32], [2x1xi32]) -> [2x3xi32]`, "[[9, 9, 3], [9, 9, 6]]"},

		{matrix, "%r = s.broadcast %a, sizes = [1] : ([2x3xi32]) -> [1x2x3xi32]", "[[[1, 2, 3], [4, 5, 6]]]"},
		{matrix + "; 2 : i32; 0 : i32", `%n = s.set_dimension_size %a, %b, dim = 1 : ([2x3xi32], [i32]) -> tensor<2x?xi32, #s.bounds<?, 3>>
			%m = s.broadcast_in_dim %n, dims = [1, 2] : (tensor<2x?xi32, #s.bounds<?, 3>>) -> tensor<1x2x?xi32, #s.bounds<?, ?, 3>>
			%o = s.reshape %m : (tensor<1x2x?xi32, #s.bounds<?, ?, 3>>) -> tensor<2x?xi32, #s.bounds<?, 3>>
			%r = s.reduce(%o init: %c) applies s.add across dimensions = [1] : (tensor<2x?xi32, #s.bounds<?, 3>>, [i32]) -> [2xi32]`, "[3, 9]"},
		{matrix + "; [[2, 0], [1, 1]] : 2x2xi32", `%r = "s.torch_index_select"(%a, %b) {dim = 1, batch_dims = 1} : ([2x3xi32], [2x2xi32]) -> [2x2xi32]`, "[[3, 1], [5, 5]]"},
		{matrix + "; [[5]] : 1x1xui64; [1, 2] : 2xi32", `%r = "s.dynamic_gather"(%a, %b, %c) {dimension_numbers =
			#s.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>} : ([2x3xi32], [1x1xui64], [2xi32]) -> [1x2xi32]`, "[[4, 5]]"},
		{matrix, `%r = s.einsum %a, %a, config = "ij,kj->ki" : ([2x3xi32], [2x3xi32]) -> [2x2xi32]`, "[[14, 32], [32, 77]]"},
		{"[[1, 2], [3, 4]] : 2x2xi32", `%r = s.unary_einsum %a, config = "ii->" : ([2x2xi32]) -> [i32]`, "5"},
		{matrix + "; [1, 0, -1] : 3xi32", "%r = s.dot %a, %b : ([2x3xi32], [3xi32]) -> [2xi32]", "-2"},
		{matrix + "; [[1], [10], [100]] : 3x1xi32; [1, 2] : 2xi32", `%r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
			lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>} : ([2x3xi32], [3x1xi32], [2xi32]) -> [2x2x1xi32]`, "[[[1], [4]], [[320], [650]]]"},
		{"[[[1], [2], [3]]] : 1x3x1xi32; [[[1]], [[10]]] : 2x1x1xi32; [[1, 0]] : 1x2xi64", `%r = "s.dynamic_conv"(%a, %b, %c) {window_reversal = array<i1: true>, batch_group_count = 1, feature_group_count = 1,
			dimension_numbers = #s.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>} : ([1x3x1xi32], [2x1x1xi32], [1x2xi64]) -> [1x3x1xi32]`, "[[[1], [12], [23]]]"},
		{"[[1.0, 2.0], [2.0, 1.0]] : 2x2xf32", "%l = s.cholesky %a, lower = true : [2x2xf32]\n%r = s.is_finite %l : ([2x2xf32]) -> [2x2xi1]", "false"},
		{"3 : i32; 4 : i32; [9] : 1xi64", "%r = s.rng %a, %b, %c, distribution = UNIFORM : ([i32], [i32], [1xi64]) -> [9xi32]", "3"},
		{"[0, 0] : 2xui64", "%r:2 = s.rng_bit_generator %a, algorithm = THREE_FRY : ([2xui64]) -> ([2xui64], [2xui32])", "[0, 1]; [1797259609, 2579123966]"},

		// Bodies that are no formulas: one that needs a value from outside, and one with an op of arith.
		{matrix + "; 1 : i32", `%two = s.add %b, %b : [i32]
			%r = "s.map"(%a) ({ ^bb0(%p: [i32]): %t = s.multiply %p, %two : [i32]
			s.return %t : [i32] }) {dimensions = array<i64: 0, 1>} : ([2x3xi32]) -> [2x3xi32]`, "[[2, 4, 6], [8, 10, 12]]"},
		{matrix + "; 0 : i32", `%r = "s.reduce"(%a, %b) ({ ^bb0(%p: [i32], %q: [i32]): %t = arith.subi %p, %q : [i32]
			s.return %t : [i32] }) {dimensions = array<i64: 1>} : ([2x3xi32], [i32]) -> [2xi32]`, "[-6, -15]"},
		{"[100, 100, 100] : 3xi8; 0 : i8", `%r = "s.reduce"(%a, %b) ` + sum + ` {dimensions = array<i64: 0>} : ([3xi8], [i8]) -> [i32]`, "300"},
		{"[1, 2, 3] : 3xi32; [[1], [2], [-1]] : 3x1xi32; 10 : 3x2xi32", `%r = "s.scatter"(%a, %b, %c) ` + sum + ` {scatter_dimension_numbers =
			#s.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : ([3xi32], [3x1xi32], [3x2xi32]) -> [3xi32]`, "[1, 12, 13]"},
		{matrix + "; 0 : 2xi32", `%r:2 = chlo.scan(%a) inits(%b) dimension=1 attributes {is_reverse = true} { ^bb0(%p: [2xi32], %q: [2xi32]): %t = s.add %p, %q : [2xi32]
			s.return %t, %t : [2xi32], [2xi32] } : ([2x3xi32], [2xi32]) -> ([2x3xi32], [2xi32])`, "[[6, 5, 3], [15, 11, 6]]; [6, 15]"},
		{"1 : i32; 50 : i32", `%i = arith.constant 7 : i32
			%k = s.create_token : !s.token
			%t = s.tuple %k, %a : tuple<!s.token, [i32]>
			%apart = arith.constant 0 : i32
			%first = s.get_tuple_element %t[1] : (tuple<!s.token, [i32]>) -> [i32]
			%w:2 = s.while(%u = %k, %n = %first) : !s.token, [i32] cond {
			  %go = s.compare LT, %n, %b : ([i32], [i32]) -> [i1]
			  s.return %go : [i1]
			} do {
			  %e = tensor.extract %n[] : [i32]
			  %m = arith.muli %e, %i : i32
			  %v = tensor.insert %m into %n[] : [i32]
			  %o = s.add %v, %n : [i32]
			  s.return %u, %o : !s.token, [i32]
			}
			%r = arith.addi %w#1, %a : [i32]`, "65"},

		{"[0.2, 0.75, 100.0] : 3xf32", "%r = s.uniform_quantize %a : ([3xf32]) -> [3x!q]", "[1, 2, 127]"},
		{"[-3.0, 8.0] : 2xf32", `%q = s.uniform_quantize %a : ([2xf32]) -> [2x!q]
			%t = s.multiply %q, %q : [2x!q]
			%r = s.uniform_quantize %t : ([2x!q]) -> [2x!u]`, "[204, 232]"},
		{"[[1.0, 4.0], [-1.0, 2.0]] : 2x2xf32", `%w = s.uniform_quantize %a : ([2x2xf32]) -> [2x2x!axis]
			%r = s.dot_general %a, %w, contracting_dims = [1] x [0] : ([2x2xf32], [2x2x!axis]) -> [2x2xf32]`, "[[-3, 1.200000e+01], [-3, 0]]"},
		{"[[[1.0], [-2.0]]] : 1x2x1xf32; [[[1.5], [4.0]]] : 1x2x1xf32", `%w = s.uniform_quantize %b : ([1x2x1xf32]) -> [1x2x1x!axis]
			%r = s.convolution(%a, %w) dim_numbers = [b, 0, f]x[0, o, i]->[f, b, 0], window = {} {batch_group_count = 1, feature_group_count = 1}
			: ([1x2x1xf32], [1x2x1x!axis]) -> [2x1x2xf32]`, "[[[1.5, -3]], [[4, -8]]]"},
		{"[127, 127, -128] : 3xi8", "%r = s.dot %a, %a : ([3xi8], [3xi8]) -> [i16]", "-16894"},
		{"[1.0, 2.5] : 2xf32; 0.0 : f32", `%q = s.uniform_quantize %a : ([2xf32]) -> [2x!q]
			%z = s.uniform_quantize %b : ([f32]) -> [!q]
			%t = s.reduce(%q init: %z) applies s.add across dimensions = [0] : ([2x!q], [!q]) -> [!q]
			%r = s.uniform_dequantize %t : ([!q]) -> [f32]`, "3.5"},

		{"[1, 2] : 2xi32", `%r = "s.all_reduce"(%a) ` + sum + ` {replica_groups = dense<0> : [1x1xi64]} : ([2xi32]) -> [2xi32]`, "[1, 2]"},
		{"[1, 2] : 2xi32", `%r = "s.collective_permute"(%a) {source_target_pairs = dense<> : [0x2xi64]} : ([2xi32]) -> [2xi32]`, "0"},
		{"[1, 2] : 2xi32", `%p = "s.async_start"(%a) ({ ^bb0(%x: [2xi32]): %y = s.slice %x [1:2] : ([2xi32]) -> [1xi32]
			s.return %y : [1xi32] }) : ([2xi32]) -> !s.future<[1xi32]>
			%r = "s.async_done"(%p) : (!s.future<[1xi32]>) -> [1xi32]`, "2"},
		{"[1, 2] : 2xi32", `%n = sdy.sharding_constraint %a <@mesh, [{"x"}]> : [2xi32]
			sdy.sharding_group %n group_id=0 : [2xi32]
			%r = sdy.named_computation<"n">(%n) (%x: [2xi32]) { %y = s.negate %x : [2xi32]
			sdy.return %y : [2xi32] } : ([2xi32]) -> [2xi32]`, "[-1, -2]"},
	} {
		if got, err := tensorOps(t, test.constants, test.ops); err != nil || got != test.want {
			t.Errorf("%s\ngot %s, %v; want %s", test.ops, got, err, test.want)
		}
	}
}

// TestStableHLOFaults has ops that the verifier lets pass. In each, %d is %a with its size unknown.
func TestStableHLOFaults(t *testing.T) {
	for ops, want := range map[string]error{
		"%r = s.add %d, %b : ([?xi32], [2xi32]) -> [2xi32]":                                                                 run.ErrUndefined,
		"%r = s.convert %d : ([?xi32]) -> [4xi32]":                                                                          run.ErrUndefined,
		"%r = s.compare LT, %a, %a, UNSIGNED : ([3xi32], [3xi32]) -> [3xi1]":                                                run.ErrUndefined,
		"%r = s.dot %d, %b : ([?xi32], [2xi32]) -> [i32]":                                                                   run.ErrUndefined,
		"%r = s.slice %d [1:4] : ([?xi32]) -> [3xi32]":                                                                      run.ErrUndefined,
		"%r = s.dynamic_slice %d, %c, sizes = [4] : ([?xi32], [i32]) -> [4xi32]":                                            run.ErrUndefined,
		"%r = s.dynamic_update_slice %b, %d, %c : ([2xi32], [?xi32], [i32]) -> [2xi32]":                                     run.ErrUndefined,
		"%r = s.dynamic_reshape %d, %b : ([?xi32], [2xi32]) -> [?x?xi32]":                                                   run.ErrUndefined,
		"%n = s.negate %b : [2xi32]\n%r = s.dynamic_iota %n, dim = 0 : ([2xi32]) -> [?x?xi32]":                              run.ErrUndefined,
		"%n = s.abs %b : [2xi32]\n%r = s.dynamic_iota %n, dim = 0 : ([2xi32]) -> [?xi32]":                                   run.ErrUndefined,
		"%r = s.dynamic_broadcast_in_dim %d, %b, dims = [1] : ([?xi32], [2xi32]) -> [?x?xi32]":                              run.ErrUndefined,
		"%r = chlo.broadcast_add %a, %b : ([3xi32], [2xi32]) -> tensor<*xi32>":                                              run.ErrUndefined,
		`%r = s.einsum %a, %a, config = "i,j->ij" : ([3xi32], [3xi32]) -> [9xi32]`:                                          run.ErrUndefined,
		"%r:2 = chlo.top_k(%d, k = 4) : [?xi32] -> ([4xi32], [4xi32])":                                                      run.ErrUndefined,
		"%r = s.rng %c, %c, %b, distribution = UNIFORM : ([i32], [i32], [2xi32]) -> [1x2xi32]":                              run.ErrUndefined,
		"%r = s.broadcast_in_dim %c, dims = [] : ([i32]) -> [50000x50000xi32]":                                              run.ErrMemory,
		"%r = s.custom_call @missing(%a) : ([3xi32]) -> [3xi32]":                                                            run.ErrUnsupported,
		"%r = chlo.broadcast_atan2 %a, %a : ([3xi32], [3xi32]) -> [3xi32]":                                                  run.ErrUnsupported,
		`%r = "s.all_gather"(%a) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : [1x2xi64]} : ([3xi32]) -> [6xi32]`: run.ErrUnsupported,
		"%e = tensor.empty() : [3xi32]\n%r = s.add %a, %e : [3xi32]":                                                        run.ErrUninitialized,
	} {
		_, err := tensorOps(t, "[1, 2, 3] : 3xi32; [1, 2] : 2xi32; 0 : i32", "%d = s.convert %a : ([3xi32]) -> [?xi32]\n"+ops)
		d, _ := errors.AsType[*ir.Diagnostic](err)
		if place := fmt.Sprintf("test.mlir:%d:", 10+strings.Count(ops, "\n")); !errors.Is(err, want) || !strings.HasPrefix(d.Error(), place) {
			t.Errorf("%s\ngot %v, want %v at %s", ops, err, want, place)
		}
	}
}
