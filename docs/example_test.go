package docs_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

func Example_building() {
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	i32 := types.I32(ctx)
	f := fn.Define(b, "twice", types.FunctionOf(ctx, []ir.Type{i32}, []ir.Type{i32}), func(args []*ir.Value) {
		sum := arith.AddI(b, args[0], args[0])
		exact := arith.BuildAddI(b).Lhs(sum).Rhs(arith.ConstantInt(b, i32, 0)).OverflowFlags(arith.OverflowNSW).Build()
		fn.Return(b, exact.Result())
	})
	for op := range module.Op().Walk() {
		if add, ok := ir.As[arith.AddIOp](op); ok {
			if c, ok := define.ConstantOf(add.Rhs()).(*attr.Integer); ok && c.IsZero() {
				add.Result().ReplaceAllUses(add.Lhs())
				op.Erase()
			}
		}
	}
	fmt.Println(f)
	// Output:
	// func.func @twice(%arg0: i32) -> i32 {
	//   %0 = arith.addi %arg0, %arg0 : i32
	//   %c0_i32 = arith.constant 0 : i32
	//   return %0 : i32
	// }
}

func reprint(source string) {
	ctx := ir.NewContext(arith.Dialect, fn.Dialect)
	root, err := parser.ParseString(ctx, source, parser.Filename("in.mlir"), parser.KeepNames())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Print(printer.Sprint(root))
}

func Example_reading() {
	reprint("%answer = arith.constant 0x2A : i8")
	// Output:
	// module {
	//   %answer = arith.constant 42 : i8
	// }
}

func Example_error() {
	reprint("func.func @f(%x: i64) -> i32 {\n  return %x : i64\n}")
	// Output:
	// in.mlir:2:3: error: func.return: expected operands of types [i32], found [i64]
	//   return %x : i64
	//   ^
	// in.mlir:1:1: note: the results are declared here
	// func.func @f(%x: i64) -> i32 {
	// ^
}

func is[T ir.Type](t ir.Type) bool {
	_, ok := t.(T)
	return ok
}

// TestKindsOfType checks the table in from-melior.md: each test holds for its own
// type, and for as many of the others as it should.
func TestKindsOfType(t *testing.T) {
	kinds := []struct {
		text  string
		holds func(ir.Type) bool
		count int
	}{
		{`si7`, is[*types.Integer], 1},
		{`complex<f32>`, is[*types.Complex], 1},
		{`() -> ()`, is[*types.Function], 1},
		{`tuple<i1>`, is[*types.Tuple], 1},
		{`tensor<f32>`, is[*types.Tensor], 1},
		{`tensor<*xf32>`, is[*types.UnrankedTensor], 1},
		{`memref<f32>`, is[*types.MemRef], 1},
		{`memref<*xf32>`, is[*types.UnrankedMemRef], 1},
		{`f8E4M3FN`, func(t ir.Type) bool { return types.IsFloat(t, types.FormatF8E4M3FN) }, 1},
		{`f8E5M2`, func(t ir.Type) bool { return types.IsFloat(t, types.FormatF8E5M2) }, 1},
		{`!quant.any<i8>`, is[*quant.AnyType], 1},
		{`!quant.calibrated<f32<0.0:1.0>>`, is[*quant.CalibratedType], 1},
		{`!quant.uniform<i8:f32, 1.0>`, is[*quant.UniformType], 1},
		{`!quant.uniform<i8:f32:0, {1.0}>`, is[*quant.UniformPerAxisType], 1},
		{`!quant.uniform<i8:f32:{0:1}, {1.0}>`, is[quant.QuantizedType], 5},
		{`!pdl.attribute`, is[*pdl.AttributeType], 1},
		{`!pdl.operation`, is[*pdl.OperationType], 1},
		{`!pdl.range<type>`, is[*pdl.RangeType], 2},
		{`!pdl.type`, is[*pdl.TypeType], 1},
		{`!pdl.value`, is[*pdl.ValueType], 1},
		{`!pdl.range<value>`, is[pdl.PDLType], 6},
		{`!transform.any_op`, is[*transform.AnyOpType], 1},
		{`!transform.op<"a.b">`, is[*transform.OpType], 1},
	}
	ctx := ir.NewContext(quant.Dialect, pdl.Dialect, transform.Dialect)
	for _, kind := range kinds {
		count := 0
		for _, other := range kinds {
			typ, err := parser.ParseType(ctx, other.text)
			if err != nil || typ.Context() != ctx {
				t.Fatalf("%s: %v", other.text, err)
			}
			if kind.holds(typ) {
				count++
			} else if other.text == kind.text {
				t.Errorf("the test for %s does not hold for it", kind.text)
			}
		}
		if count != kind.count {
			t.Errorf("the test for %s holds for %d types, want %d", kind.text, count, kind.count)
		}
	}
}
