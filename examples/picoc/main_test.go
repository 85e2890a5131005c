package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/irtest"
)

func output(t *testing.T, source, stage string) (string, error) {
	t.Helper()
	var out strings.Builder
	err := compile(t.Context(), "in.pico", source, stage, &out)
	return out.String(), err
}

func TestPrograms(t *testing.T) {
	for _, name := range []string{"primes", "sort"} {
		source, err := os.ReadFile("testdata/" + name + ".pico")
		if err != nil {
			t.Fatal(err)
		}
		got, err := output(t, "\uFEFF"+strings.ReplaceAll(string(source), "\n", "\r\n"), "")
		if err != nil {
			t.Fatal(err)
		}
		irtest.Golden(t, "testdata/"+name+".out", got)
	}
}

func TestClangAloneMakesAProgramWithLines(t *testing.T) {
	clang, dump := llvmtest.Tool(t, "clang"), llvmtest.Tool(t, "llvm-dwarfdump")
	text, err := output(t, "fn main() {\n print 6 * 7\n print 0 - 1\n}", "llvm")
	if err != nil {
		t.Fatal(err)
	}
	command := func(input string, words ...string) string {
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Stdin = strings.NewReader(input)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", words[0], err, out)
		}
		return string(out)
	}
	program, object := filepath.Join(t.TempDir(), "program"), filepath.Join(t.TempDir(), "program.o")
	command(text, clang, "-x", "ir", "-", "-c", "-o", object)
	command("", clang, object, "-o", program)
	if got := command("", program); got != "42\n-1\n" {
		t.Errorf("got %q", got)
	}
	if lines := command("", dump, "--debug-line", object); !strings.Contains(lines, "in.pico") || !regexp.MustCompile(`(?m)^0x\w+ +3 `).MatchString(lines) {
		t.Errorf("line 3 of in.pico is not in:\n%s", lines)
	}
}

func TestFailuresAtRunTime(t *testing.T) {
	for statement, want := range map[string]string{"var a = array(2) a[2] = 1": "index", "var a = array(0-1)": "length", "print 1 / 0": "divisor"} {
		if got, err := output(t, "fn main() { print 7 "+statement+" }", ""); got != "7\n" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q and %v", statement, got, err)
		}
	}
}

const first = `fn first(a: array) -> int { return a[0] * (2 + 3) }`

func Example_stages() {
	for _, stage := range []string{"pico", "lowered"} {
		if err := compile(context.Background(), "in.pico", first, stage, os.Stdout); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// module {
	//   func.func @pico.first(%arg0: !pico.array) -> i64 {
	//     %c0_i64 = arith.constant 0 : i64
	//     %0 = pico.get %arg0[%c0_i64]
	//     %c2_i64 = arith.constant 2 : i64
	//     %c3_i64 = arith.constant 3 : i64
	//     %1 = pico.compute %c2_i64 "+" %c3_i64
	//     %2 = pico.compute %0 "*" %1
	//     return %2 : i64
	//   }
	// }
	// module {
	//   func.func @pico.first(%arg0: memref<?xi64>) -> i64 {
	//     %c5_i64 = arith.constant 5 : i64
	//     %c10_i32 = arith.constant 10 : i32
	//     %c0_i64 = arith.constant 0 : i64
	//     %c0 = arith.constant 0 : index
	//     %dim = memref.dim %arg0, %c0 : memref<?xi64>
	//     %0 = arith.index_cast %dim : index to i64
	//     %1 = arith.cmpi ule, %0, %c0_i64 : i64
	//     scf.if %1 {
	//       func.call @exit(%c10_i32) : (i32) -> ()
	//     }
	//     %2 = memref.load %arg0[%c0] : memref<?xi64>
	//     %3 = arith.muli %2, %c5_i64 : i64
	//     return %3 : i64
	//   }
	//   func.func private @exit(i32)
	// }
}

func Example_typeError() {
	fmt.Println(compile(context.Background(), "in.pico", "fn main() {\n  print 1 + array(3)\n}", "", os.Stdout))
	// Output:
	// in.pico:2:13: error: pico.compute: expected the operand rhs to be i64, found !pico.array
	//   print 1 + array(3)
	//             ^
}

func TestErrorsPointIntoTheSource(t *testing.T) {
	for source, want := range map[string]string{
		"fn f(x: int) { print x[0] }":                 "1:22: error: pico.get",
		"fn f(x: int) { f(x < 1) }":                   "1:16: error: func.call",
		"fn f() -> int { return array(1) }":           "1:17: error: func.return",
		"fn f() { if 1 { } }":                         "1:10: error: scf.if",
		"fn f(a: array) { for i in 0..a { } }":        "1:18: error: scf.for",
		"fn f(x: int) { x = x < 1 }":                  "1:16: error: expected a value of type i64",
		"fn f() { if 1 < 2 { var y = 1 } print y }":   "1:39: error: there is no variable y",
		"fn f() { print f() }":                        "1:16: error: f returns nothing",
		"fn f() { print 1":                            `1:17: error: expected "}"`,
		"fn f() { print " + strings.Repeat("(", 9999): "nested too deeply",
	} {
		if _, err := output(t, source, "lowered"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s: got %v, want %q", source, err, want)
		}
	}
}

// FuzzCompile checks that whatever the front end accepts can be lowered.
func FuzzCompile(f *testing.F) {
	f.Add(first)
	f.Add("fn f(n: int) { var a = array(n) for i in 0..n { if i % 2 == 0 { a[i] = n } else { f(len(a) - 1) } } print 1 }")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := output(t, source, "pico"); err == nil {
			if _, err := output(t, source, "lowered"); err != nil {
				t.Error(err)
			}
		}
	})
}
