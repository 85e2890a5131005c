package bytecode_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// functions returns a module of 10,000 small functions that call one another.
func functions(b *testing.B) *ir.Operation {
	const n = 10_000
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `func.func @f%d(%%x: i64) -> i64 {
  %%c = arith.constant %[1]d : i64
  %%sum = arith.addi %%x, %%c : i64
  %%result = call @f%d(%%sum) : (i64) -> i64
  return %%result : i64
}
`, i, i*31%n)
	}
	return parse(b, text.String())
}

func BenchmarkRead(b *testing.B) {
	data := write(b, functions(b))
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := bytecode.Read(newContext(), data, parser.SkipVerify()); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	root := functions(b)
	b.ReportAllocs()
	for b.Loop() {
		if err := bytecode.Write(io.Discard, root); err != nil {
			b.Fatal(err)
		}
	}
}
