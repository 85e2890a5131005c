package printer_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/printer"
)

// TestParallelTextIsTheSame prints a module that is large enough to be divided, with
// all that a piece cannot do by itself.
func TestParallelTextIsTheSame(t *testing.T) {
	var text strings.Builder
	text.WriteString("func.func @blocks(%c: i1, %x: i64) {\n cf.br ^b0\n")
	for i := range 3000 {
		fmt.Fprintf(&text, "^b%d:\n %%v%[1]d = arith.addi %%x, %%x : i64\n cf.cond_br %%c, ^b0, ^b%d\n", i, i+1)
	}
	text.WriteString("^b3000:\n scf.if %c {\n" + strings.Repeat("arith.muli %x, %x : i64\n", 5000) + "}\n return\n}\n")
	for i := range 6000 {
		value := fmt.Sprintf("affine_map<(d0) -> (d0 + %d)>", i%7)
		switch i % 1500 {
		case 100:
			value = fmt.Sprintf("distinct[%d]<>", 9999-i)
		case 700:
			value = fmt.Sprintf("dense_resource<r%d> : tensor<1xi8>", i)
		case 1300:
			value = `"` + strings.Repeat("long", 300_000) + `"`
		}
		fmt.Fprintf(&text, "\"demo.op\"() {a = %s} : () -> tensor<%dxf32>\n", value, i%600)
	}
	root := irtest.Parse(t, ir.NewContext(arith.Dialect, cf.Dialect, fn.Dialect, scf.Dialect), text.String())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, options := range [][]printer.Option{nil, {printer.Generic()}, {printer.DebugInfo()}} {
		runtime.GOMAXPROCS(1)
		want := printer.Sprint(root, options...)
		runtime.GOMAXPROCS(3)
		if got := printer.Sprint(root, options...); got != want {
			t.Errorf("with %d options, the text has %d bytes and differs from the %d made in turn", len(options), len(got), len(want))
		}
	}
	reader, closed := io.Pipe()
	if err := errors.Join(reader.Close(), printer.Fprint(closed, root)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v from a closed pipe", err)
	}
}
