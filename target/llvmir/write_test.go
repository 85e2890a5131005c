package llvmir_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/target/llvmir"
)

var update = flag.Bool("update", false, "rewrite the .ll files in testdata")

func parse(t *testing.T, text string) *ir.Operation {
	t.Helper()
	module, err := parser.ParseString(ir.NewContext(llvm.Dialect, dlti.Dialect, arith.Dialect), text, parser.AllowUnregistered())
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func write(t *testing.T, module *ir.Operation) string {
	t.Helper()
	var text strings.Builder
	if err := llvmir.Write(&text, module); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// output runs a program, which must not complain.
func output(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	var out, messages strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &messages
	if err := cmd.Run(); err != nil || messages.Len() > 0 {
		t.Fatalf("%s: %v\n%s", filepath.Base(program), err, &messages)
	}
	return out.String()
}

func TestGolden(t *testing.T) {
	for _, name := range []string{"globals", "instructions", "lines"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name)
			module := parse(t, read(t, path+".mlir"))
			if name == "lines" {
				llvmir.AddLineTables(module)
			}
			got := write(t, module)
			if *update {
				if err := os.WriteFile(path+".ll", []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(strings.Split(read(t, path+".ll"), "\n"), strings.Split(got, "\n")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			t.Run("llvm-as", func(t *testing.T) { output(t, got, llvmtest.Tool(t, "llvm-as"), "--disable-output") })
		})
	}
}

// TestImportedPrograms takes C and C++ through clang and mlir-translate, and back.
func TestImportedPrograms(t *testing.T) {
	clang := llvmtest.Tool(t, "clang")
	for source, names := range map[string][]string{
		"records.c":      {"sentinel", "tree", "left", "height", "kinds"},
		"exceptions.cpp": {"shapes", "area", "side", "bad"},
	} {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(source+level, func(t *testing.T) {
				t.Parallel()
				program := filepath.Join(t.TempDir(), "program")
				prints := func(text string) string {
					output(t, text, clang, "-x", "ir", "-", "-o", program, "-lm", "-lstdc++")
					return output(t, "", program)
				}
				original := output(t, "", clang, "-g", "-S", "-emit-llvm", level, "-o", "-", filepath.Join("testdata", source))
				translate := exec.CommandContext(t.Context(), llvmtest.Tool(t, "mlir-translate"), "--import-llvm", "--mlir-print-debuginfo")
				translate.Stdin = strings.NewReader(original)
				imported, err := translate.Output()
				if err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(prints(original), prints(write(t, parse(t, string(imported))))); diff != "" {
					t.Errorf("(-original +ours):\n%s", diff)
				}
				dwarf := output(t, "", llvmtest.Tool(t, "llvm-dwarfdump"), program)
				for _, name := range names {
					if !strings.Contains(dwarf, "DW_AT_name\t(\""+name+"\")") {
						t.Errorf("the debug information lacks %s", name)
					}
				}
			})
		}
	}
}

func TestWhatCannotBeWritten(t *testing.T) {
	for text, want := range map[string]string{
		"llvm.func @f() {\n %0 = arith.constant 1 : i32\n llvm.return }":                               `:2:7: error: arith.constant: .*lower it`,
		`"demo.global"() : () -> ()`:                                                                   "demo.global: cannot be written",
		`"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void ()>, later}> ({}) : () -> ()`: "a property whose meaning is not known",
		`llvm.func @f() attributes {nvvm.kernel}`:                                                      "nvvm.kernel",
		`llvm.mlir.global @g() : !llvm.struct<(index)>`:                                                "no type index",
		`llvm.func @"a\00b"()`:                                                                         "no way to name",
		`llvm.func @f() attributes {passthrough = [["alignstack", "1) x"]]}`:                           "expected a number",
		`llvm.mlir.global @g(dense<1> : tensor<1000000000000xi8>) : !llvm.array<1000000000000 x i8>`:   "bytes",
		`llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi32>) : !llvm.array<3 x i32>`:                    "found 2 elements",
		`llvm.mlir.global @g() : i64 {
		   %0 = llvm.mlir.addressof @g : !llvm.ptr
		   %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
		   %2 = llvm.udiv %1, %1 : i64
		   llvm.return %2 : i64 }`: "llvm.udiv: is not a constant expression",
	} {
		var out strings.Builder
		err := llvmir.Write(&out, parse(t, text))
		if _, ok := errors.AsType[*ir.Diagnostic](err); !ok || !regexp.MustCompile(want).MatchString(err.Error()) || out.Len() > 0 {
			t.Errorf("got the error %v and %d bytes, want an error with %q, for:\n%s", err, out.Len(), want, text)
		}
	}
}

// TestTextGrowsWithTheModule has structs that double at each of 20 levels.
func TestTextGrowsWithTheModule(t *testing.T) {
	var text strings.Builder
	text.WriteString("!t0 = i8\n")
	for i := range 20 {
		fmt.Fprintf(&text, "!t%d = !llvm.struct<(!t%d, !t%[2]d)>\n", i+1, i)
	}
	if got := write(t, parse(t, text.String()+"llvm.func @f(!t20)")); len(got) > 1<<20 {
		t.Errorf("got %d bytes", len(got))
	}
}

func ExampleWrite() {
	module, err := parser.ParseString(ir.NewContext(llvm.Dialect), `
		llvm.func @next(%n: i32) -> i32 {
		  %one = llvm.mlir.constant(1 : i32) : i32
		  %sum = llvm.add %n, %one overflow<nsw> : i32
		  llvm.return %sum : i32
		}`)
	if err == nil {
		err = llvmir.Write(os.Stdout, module)
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// define i32 @next(i32 %v1) {
	// b0:
	//   %v2 = add nsw i32 %v1, 1
	//   ret i32 %v2
	// }
}
