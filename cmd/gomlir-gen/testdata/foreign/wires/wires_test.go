package wires

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

const unchanged = `module {
  func.func @f(%arg0: !wires.clock, %arg1: !wires.undeclared<a b>, %arg2: !wires.port<in out>, %arg3: !async.token, %arg4: !wires<bus 4>) {
    %0 = wires.make after <3ns> : <4 x i8>
    %1 = wires.make after #wires.delay<3ns> : i64 : !wires<bus 4>
    %2 = "wires.lane"(%0) : (!wires.bus<4 x i8>) -> i8
    %3 = "wires.flip"(%arg2) : (!wires.port<in out>) -> !wires.port<out in>
    wires.hold %2 of i8
    wires.drop %0 of !wires.bus<4 x i8>
    "wires.reg"(%arg0, %arg1) : (!wires.clock, !wires.undeclared<a b>) -> ()
    "wires.sync"(%arg0, %arg3) : (!wires.clock, !async.token) -> ()
    "wires.net"() ({
      wires.hold %4 of !wires.bus<1>
      %4 = wires.make : <1>
    }) : () -> ()
    "wires.call"(%2) <{callee = @g}> : (i8) -> ()
    return
  }
  "wires.func"() <{function_type = (i8) -> (), sym_name = "g"}> ({
  }) {sym_visibility = "private"} : () -> ()
}`

func read(text string) (*ir.Operation, error) {
	return parser.ParseString(ir.NewContext(Dialect, fn.Dialect), text)
}

func TestUnwrittenSyntaxIsKept(t *testing.T) {
	module, err := read(unchanged)
	if err != nil {
		t.Fatal(err)
	}
	var stored bytes.Buffer
	if err := bytecode.Write(&stored, module); err != nil {
		t.Fatal(err)
	}
	for _, form := range []string{unchanged, printer.Sprint(module, printer.Generic()), stored.String()} {
		again, err := read(form)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.TrimSpace(printer.Sprint(again)); got != unchanged {
			t.Errorf("it prints as\n%s", got)
		}
	}
	if err := define.Check(Dialect); err != nil {
		t.Error(err)
	}
}

func TestErrors(t *testing.T) {
	const values = "%c, %t = builtin.unrealized_conversion_cast to !wires.clock, !async.token\n"
	for text, want := range map[string]string{
		"wires.reg %c":                 "write parseReg and printReg",
		"wires.sync rising %c":         "write directiveEdge",
		"wires.flip %c : !wires.clock": "write deriveFlipOut",
		"wires.make : 4":               "write parseBusType and printBusType",
		`"wires.make"() : () -> i32`:   "a wires.BusType",
		`"wires.sync"(%c, %c) : (!wires.clock, !wires.clock) -> ()`: "an async.TokenType",
		`"wires.sync"(%c, %t) : (!wires.clock, !async.token) -> ()`: "func.func",
		`"wires.make"() {a = #wires.none} : () -> !wires.bus<1>`:    "one of dialect wires's attributes",
	} {
		if _, err := read(values + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want an error with %q", text, err, want)
		}
	}
}

func Example_interfaces() {
	module, _ := read(unchanged)
	for op := range module.Walk() {
		if timed, ok := define.As[TimedOpInterface](op); ok {
			fmt.Println(op.Name(), timed.Clock().Type(), timed.Latency(2))
		}
		if call, ok := define.As[define.Call](op); ok {
			callee, _ := call.CallTarget()
			fmt.Println(op.Name(), callee, len(call.CallArguments()))
		}
		if f, ok := ir.As[FuncOp](op); ok {
			fmt.Println(define.Function(f).Signature())
		}
	}
	// Output:
	// wires.reg !wires.clock 3
	// wires.sync !wires.clock 2
	// wires.call @g 1
	// [i8] []
}

func Example_text() {
	module, _ := read("!byte = i8\n%0 = wires.make : <4 x !byte>")
	ctx := module.Context()
	bus := module.Region(0).Entry().First().Result(0).Type().(*BusType)
	fmt.Println(bus.Unparsed())

	var built WideType = BusTypeOf(ctx, 4, types.I8(ctx))
	b := ir.NewBuilder(ctx)
	b.AtEnd(builtin.NewModule(ctx).Body())
	fmt.Println(built.Lanes(), strings.Contains(verify.Op(Make(b, built).DefiningOp()).Error(), "write parseBusType and printBusType"))
	// Output:
	// <4 x i8> true
	// 4 true
}
