package pass_test

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/testing/behaviour"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
)

func newContext() *ir.Context {
	return ir.NewContext(affine.Dialect, arith.Dialect, bufferization.Dialect, cf.Dialect, complexops.Dialect, fn.Dialect, index.Dialect,
		linalg.Dialect, llvm.Dialect, mathops.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect, ub.Dialect, vector.Dialect)
}

// transform returns text as a pipeline leaves it.
func transform(tb testing.TB, text, pipeline string) string {
	tb.Helper()
	root := irtest.Parse(tb, newContext(), text)
	p, err := pass.Parse("builtin.module("+pipeline+")", pass.Builtin(io.Discard))
	if err == nil {
		err = errors.Join(pass.Run(tb.Context(), root, []pass.Pass{p}), irtest.Check(root))
	}
	if err != nil {
		tb.Fatalf("%v\nin:\n%s", err, text)
	}
	return printer.Sprint(root)
}

// TestFiles runs on each testdata/PASS.SUBJECT.mlir the pass that it names. The
// result is in the golden file and, unless the subject is "own", mlir-opt gives it too. Each
// function that the interpreter can run must do what it did before.
func TestFiles(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.mlir")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no test files: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			name, subject, _ := strings.Cut(filepath.Base(path), ".")
			got := transform(t, string(text), name)
			ctx := newContext()
			compared, err := behaviour.Compare(t.Context(), irtest.Parse(t, ctx, string(text)), irtest.Parse(t, ctx, got))
			if t.Logf("%d calls were compared", compared); err != nil {
				t.Error(err)
			}
			if irtest.Golden(t, strings.TrimSuffix(path, ".mlir")+".golden", got); subject == "own.mlir" {
				return
			}
			want, err := llvmtest.Opt(t, string(text), "--allow-unregistered-dialect", "--"+name)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got+"\n"); diff != "" {
				t.Errorf("(-mlir-opt +ours):\n%s", diff)
			}
		})
	}
}

// TestFloatFolds compares the bits of folded arithmetic with mlir-opt's, in each
// format that has a NaN and a zero.
func TestFloatFolds(t *testing.T) {
	var text strings.Builder
	for format, width := range map[string]int{
		"f8E5M2": 8, "f8E4M3": 8, "f8E4M3FN": 8, "f8E5M2FNUZ": 8, "f8E4M3FNUZ": 8, "f8E3M4": 8,
		"bf16": 16, "f16": 16, "tf32": 19, "f32": 32, "f64": 64, "f80": 80, "f128": 128,
	} {
		rng := rand.New(rand.NewPCG(uint64(width), uint64(len(format))))
		for i := range 150 {
			op := []string{"addf", "subf", "mulf", "divf", "remf"}[i%5]
			fmt.Fprintf(&text, `func.func @%[1]s_%[2]d() -> i%[3]d {
				%%x = arith.constant 0x%[5]X : %[1]s
				%%y = arith.constant 0x%[6]X : %[1]s
				%%z = arith.%[4]s %%x, %%y : %[1]s
				%%bits = arith.bitcast %%z : %[1]s to i%[3]d
				return %%bits : i%[3]d }
			`, format, i, width, op, floatBits(rng, width), floatBits(rng, width))
		}
	}
	want, err := llvmtest.Opt(t, text.String(), "--canonicalize")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, transform(t, text.String(), "canonicalize")+"\n"); diff != "" {
		t.Errorf("(-mlir-opt +ours):\n%s", diff)
	}
}

// floatBits returns a pattern whose exponent is often tiny, middling or huge.
func floatBits(rng *rand.Rand, width int) *big.Int {
	bits, top := new(big.Int), oneOf(rng, 0b0000000, 0b0111111, 0b1000000, 0b1111111, rng.Uint())
	sparse := rng.IntN(4) == 0
	for i := range width {
		switch below := width - 2 - i; {
		case below >= 0 && below < min(width/8+3, 14) && top < 128:
			bits.SetBit(bits, i, top>>max(6-below, 0)&1)
		case !sparse || rng.IntN(16) == 0:
			bits.SetBit(bits, i, rng.UintN(2))
		}
	}
	if width == 80 { // its leading digit is stored, and must suit the exponent
		exponent := new(big.Int).Rsh(bits, 64).Uint64() & 0x7FFF
		bits.SetBit(bits, 63, uint(min(exponent, 1)))
	}
	return bits
}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }
