package docs_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects"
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
	"github.com/gomlir/gomlir/verify"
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

func replaceMaxNum(path string) error {
	ctx := ir.NewContext(dialects.All()...)
	module, err := parser.ParseFile(ctx, path, parser.KeepNames())
	if err != nil {
		return err
	}
	b := ir.NewBuilder(ctx)
	for op := range module.Walk() {
		if old, ok := ir.As[arith.MaxNumFOp](op); ok {
			b.Before(op)
			b.SetLoc(op.Loc())
			op.ReplaceAllUses(arith.MaximumF(b, old.Lhs(), old.Rhs()))
			op.Erase()
		}
	}
	if err := verify.Op(module); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(printer.Sprint(module)), 0o666)
}

func TestChangingAFile(t *testing.T) {
	const model = `module {
  func.func @relu(%%x: tensor<4xf32>) -> tensor<4xf32> {
    %%zero = arith.constant dense<0.000000e+00> : tensor<4xf32>
    %%0 = arith.%s %%x, %%zero : tensor<4xf32>
    return %%0 : tensor<4xf32>
  }
}
`
	path := filepath.Join(t.TempDir(), "model.mlir")
	if err := os.WriteFile(path, fmt.Appendf(nil, model, "maxnumf"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := replaceMaxNum(path); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(fmt.Sprintf(model, "maximumf"), string(got)); diff != "" {
		t.Errorf("the file (-want +got):\n%s", diff)
	}
}

func Example_diagnostic() {
	ctx := ir.NewContext()
	b := ir.NewBuilder(ctx, ir.RecordCallers())
	sum := arith.AddI(b, arith.ConstantIndex(b, 1), arith.ConstantBool(b, true))
	var d *ir.Diagnostic
	if errors.As(verify.Op(sum.DefiningOp()), &d) {
		fmt.Println(d.Message)
	}
	fmt.Println(strings.Contains(d.Loc.String(), "example_test.go"))
	// Output:
	// arith.addi: expected all operands and results to have the same type, found [index i1 index]
	// true
}

func Example_parallel() {
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	signature := types.FunctionOf(ctx, nil, []ir.Type{types.Index(ctx)})
	var group sync.WaitGroup
	for i := range 3 {
		f := fn.Define(b, fmt.Sprint("f", i), signature, func([]*ir.Value) {})
		group.Go(func() {
			b := ir.NewBuilder(ctx)
			b.AtEnd(f.Body().Entry())
			fn.Return(b, arith.ConstantIndex(b, int64(i)))
		})
	}
	group.Wait()
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f0() -> index {
	//     %c0 = arith.constant 0 : index
	//     return %c0 : index
	//   }
	//   func.func @f1() -> index {
	//     %c1 = arith.constant 1 : index
	//     return %c1 : index
	//   }
	//   func.func @f2() -> index {
	//     %c2 = arith.constant 2 : index
	//     return %c2 : index
	//   }
	// }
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

func Example_tuple() {
	ctx := ir.NewContext()
	var t ir.Type = types.TupleOf(ctx, types.I1(ctx), types.F32(ctx))
	if tuple, ok := t.(*types.Tuple); ok {
		fmt.Println(tuple.At(0))
	}
	// Output: i1
}

func is[T ir.Type](t ir.Type) bool {
	_, ok := t.(T)
	return ok
}

// TestKindsOfType checks the table in migrating.md: each test holds for its own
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
