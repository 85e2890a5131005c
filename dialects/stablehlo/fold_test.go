package stablehlo_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/verify"
)

// TestCanonicalize has a function of %x, in which T is the type of that, and R is that
// of the result %r. It gives the ops that are left, and the interpreter checks their meaning.
func TestCanonicalize(t *testing.T) {
	const c = "%c = stablehlo.constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>\n"
	for _, test := range []struct{ operand, result, ops, want string }{
		{"i8", "2x3xi8", c + "%d = stablehlo.multiply %c, %c : R\n%r = stablehlo.multiply %d, %d : R", "dense<[[1, 16, 81], [0, 113, 16]]>"},
		{"i8", "2x3xi1", c + "%d = stablehlo.abs %c : tensor<2x3xi8>\n%r = stablehlo.compare LT, %c, %d : (tensor<2x3xi8>, tensor<2x3xi8>) -> R", "dense<[[false, true, false], [false, false, true]]>"},
		{"i8", "2x3xui4", c + "%r = stablehlo.convert %c : (tensor<2x3xi8>) -> R", "dense<[[1, 14, 3], [4, 5, 10]]>"},
		{"i8", "6xi8", c + "%d = stablehlo.transpose %c, dims = [1, 0] : (tensor<2x3xi8>) -> tensor<3x2xi8>\n%r = stablehlo.reshape %d : (tensor<3x2xi8>) -> R", "dense<[1, 4, -2, 5, 3, -6]>"},
		{"i8", "1x2xi8", c + "%d = stablehlo.reverse %c, dims = [1] : tensor<2x3xi8>\n%r = stablehlo.slice %d [1:2, 0:3:2] : (tensor<2x3xi8>) -> R", "dense<[[-6, 4]]>"},
		{"i8", "0x3xi8", c + "%r = stablehlo.slice %c [1:1, 0:3] : (tensor<2x3xi8>) -> R", "dense<>"},
		{"i8", "1x2xi8", c + "%i = stablehlo.constant dense<9> : T\n%r = stablehlo.dynamic_slice %c, %i, %i, sizes = [1, 2] : (tensor<2x3xi8>, T, T) -> R", "dense<[[5, -6]]>"},
		{"i8", "5xi8", "%i = stablehlo.iota dim = 0 : tensor<2xi8>\n%c = stablehlo.constant dense<7> : T\n%p = stablehlo.pad %i, %c, low = [0], high = [0], interior = [1] : (tensor<2xi8>, T) -> tensor<3xi8>\n" +
			"%r = stablehlo.concatenate %p, %i, dim = 0 : (tensor<3xi8>, tensor<2xi8>) -> R", "dense<[0, 7, 1, 0, 1]>"},
		{"f32", "2xui16", "%c = stablehlo.constant dense<1.01> : T\n%d = stablehlo.reduce_precision %c, format = e8m2 : T\n%r = stablehlo.bitcast_convert %d : (T) -> R", "dense<[0, 16256]>"},
		{"bf16", "100x100xbf16", "%c = stablehlo.constant dense<2.0> : T\n%d = stablehlo.broadcast_in_dim %c, dims = [] : (T) -> R\n%r = stablehlo.sqrt %d : R", "dense<1.414060e+00>"},
		{"4x5xf32", "i32", "%r = stablehlo.get_dimension_size %x, dim = 1 : (T) -> R", "dense<5>"},

		// These are too large.
		{"i8", "1025xi32", "%r = stablehlo.iota dim = 0 : R", "iota"},
		{"i8", "2x3x200xi8", c + "%r = stablehlo.broadcast_in_dim %c, dims = [0, 1] : (tensor<2x3xi8>) -> R", "dense<[[1, -2, 3], [4, 5, -6]]> broadcast_in_dim"},

		{"f8E4M3", "f8E4M3", "%c = stablehlo.constant dense<-0.0> : T\n%r = stablehlo.add %c, %x : T", ""},
		{"f8E4M3", "f8E4M3", "%c = stablehlo.constant dense<0.0> : T\n%r = stablehlo.add %x, %c : T", "dense<0.000000e+00> add"},
		{"f8E4M3", "f8E4M3", "%c = stablehlo.constant dense<0.0> : T\n%r = stablehlo.subtract %x, %c : T", ""},
		{"f8E4M3", "f8E4M3", "%c = stablehlo.constant dense<0.0> : T\n%r = stablehlo.multiply %x, %c : T", "dense<0.000000e+00> multiply"},
		{"f8E4M3", "f8E4M3", "%c = stablehlo.constant dense<1.0> : T\n%y = stablehlo.multiply %x, %c : T\n%r = stablehlo.divide %y, %c : T", ""},
		{"i8", "i8", "%c = stablehlo.constant dense<1> : T\n%r = stablehlo.divide %c, %x : T", "dense<1> divide"},
		{"i8", "i8", "%c = stablehlo.constant dense<0> : T\n%y = stablehlo.shift_left %x, %c : T\n%z = stablehlo.multiply %c, %y : T\n%r = stablehlo.xor %z, %y : T", ""},
		{"ui8", "ui8", "%c = stablehlo.constant dense<255> : T\n%y = stablehlo.or %x, %c : T\n%r = stablehlo.and %y, %x : T", ""},
		{"i8", "i8", "%y = stablehlo.not %x : T\n%z = stablehlo.not %y : T\n%r = stablehlo.maximum %z, %x : T", ""},
		{"2xi8", "2xi8", "%c = stablehlo.constant dense<false> : tensor<i1>\n%y = stablehlo.abs %x : T\n%r = stablehlo.select %c, %y, %x : tensor<i1>, T", ""},
		{"2xi8", "2xi8", "%t = stablehlo.tuple %x : tuple<T>\n%r = stablehlo.get_tuple_element %t[0] : (tuple<T>) -> T", ""},
		{"2x3xi8", "2x3xi8", "%y = stablehlo.reshape %x : (T) -> tensor<6xi8>\n%z = stablehlo.reshape %y : (tensor<6xi8>) -> T\n%r = stablehlo.slice %z [0:2, 0:3] : (T) -> T", ""},
		{"2x2x2xi8", "2x2x2xi8", "%y = stablehlo.transpose %x, dims = [1, 0, 2] : (T) -> T\n%r = stablehlo.transpose %y, dims = [0, 2, 1] : (T) -> T", "transpose"},
		{"2x2xi8", "2x2xi8", "%r = stablehlo.broadcast_in_dim %x, dims = [1, 0] : (T) -> T", "broadcast_in_dim"},
		{"2xi8", "2x2x2xi8", "%y = stablehlo.broadcast_in_dim %x, dims = [1] : (T) -> tensor<1x2xi8>\n%r = stablehlo.broadcast_in_dim %y, dims = [2, 0] : (tensor<1x2xi8>) -> R", "broadcast_in_dim"},
		{"2xi8", "2xi8", "%c = stablehlo.constant dense<7> : tensor<i8>\n%r = stablehlo.pad %x, %c, low = [1], high = [-1], interior = [0] : (T, tensor<i8>) -> T", "dense<7> pad"},
		{"!quant.uniform<i8:f32, 1.0>", "!quant.uniform<i8:f32, 1.0>", "%y = stablehlo.negate %x : T\n%r = stablehlo.negate %y : T", "negate negate"},
	} {
		text := strings.NewReplacer(" T", " tensor<"+test.operand+">", "(T", "(tensor<"+test.operand+">", "<T", "<tensor<"+test.operand+">", " R", " tensor<"+test.result+">").
			Replace("func.func @f(%x: T) -> R {\n" + test.ops + "\nreturn %r : R\n}")
		module := irtest.Parse(t, ir.NewContext(dialects()...), text)
		var left []string
		err := irtest.Preserves(t.Context(), interp.Load, module, func(changed *ir.Operation) error {
			if err := pass.Run(t.Context(), changed, []pass.Pass{pass.Canonicalize()}); err != nil {
				return err
			}
			for op := range changed.Walk() {
				if value := op.Property("value"); value != nil {
					elements, _, _ := strings.Cut(fmt.Sprint(value), " : ")
					left = append(left, elements)
				} else if name, ok := strings.CutPrefix(op.Name(), "stablehlo."); ok {
					left = append(left, name)
				}
			}
			return verify.Op(changed)
		})
		if diff := cmp.Diff(test.want, strings.Join(left, " ")); err != nil || diff != "" {
			t.Errorf("%s\n%v (-want +got):\n%s", text, err, diff)
		}
	}
}

// TestCanonicalizeTestdata gives the patterns every op, with dynamic and quantized types.
func TestCanonicalizeTestdata(t *testing.T) {
	valid, _ := testFiles(t)
	for _, text := range valid {
		module := irtest.Parse(t, ir.NewContext(dialects()...), text)
		if err := pass.Run(t.Context(), module, []pass.Pass{pass.Canonicalize()}); err != nil {
			t.Error(err)
		}
	}
}
