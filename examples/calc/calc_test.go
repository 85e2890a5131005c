package calc_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/examples/calc"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/jit"
)

const factorial = `
	calc.func private @before(%n: !calc.num) -> !calc.num {
		%one = calc.const 1
		%0 = calc.binary sub %n, %one
		calc.return %0
	}
	calc.func @factorial(%n: !calc.num) -> !calc.num {
		%0 = calc.if %n {
			%m = calc.call @before(%n)
			%rest = calc.call @factorial(%m)
			%all = calc.binary mul %n, %rest
			calc.yield %all
		} else {
			%one = calc.const 1
			calc.yield %one
		}
		calc.return %0
	}`

func Example() {
	module, err := parser.ParseString(ir.NewContext(calc.Dialect), factorial)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	if err := pass.Run(ctx, module, []pass.Pass{pass.Inline(pass.Canonicalize()), calc.Lower()}); err != nil {
		log.Fatal(err)
	}
	program, err := jit.Load(ctx, module)
	if err != nil {
		log.Fatal(err)
	}
	results, err := program.Call(ctx, "factorial", run.Scalar[int64](10))
	fmt.Println(module, results, err, program.Close())
	// Output:
	// module {
	//   func.func @factorial(%arg0: i64) -> i64 {
	//     %c1_i64 = arith.constant 1 : i64
	//     %c0_i64 = arith.constant 0 : i64
	//     %0 = arith.cmpi ne, %arg0, %c0_i64 : i64
	//     %1 = scf.if %0 -> (i64) {
	//       %2 = arith.subi %arg0, %c1_i64 : i64
	//       %3 = func.call @factorial(%2) : (i64) -> i64
	//       %4 = arith.muli %arg0, %3 : i64
	//       scf.yield %4 : i64
	//     } else {
	//       scf.yield %c1_i64 : i64
	//     }
	//     return %1 : i64
	//   }
	// } [3628800 : i64] <nil> <nil>
}

func TestFaults(t *testing.T) {
	if err := define.Check(calc.Dialect); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ old, new, want string }{
		{"call @before", "call @after", "expected @after to name a function"},
		{"call @before(%n)", "call @before(%n, %n)", "expected arguments of types"},
		{"calc.return %0", "calc.return %0, %0", "expected operands of types"},
		{"calc.yield %one", "calc.return %one", "expected a function around it"},
	} {
		_, err := parser.ParseString(ir.NewContext(calc.Dialect), strings.Replace(factorial, test.old, test.new, 1))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s: %v, want an error with %q", test.new, err, test.want)
		}
	}
}
