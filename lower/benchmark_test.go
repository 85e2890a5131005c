package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/lower"
)

// kernels returns 100,000 ops in 5,000 loops, so many of which are in each function.
func kernels(loops int) string {
	var b strings.Builder
	for f := range 5000 / loops {
		fmt.Fprintf(&b, "func.func @f%d(%%m: memref<?x?xf32>, %%n: index, %%s: f32) {\n", f)
		for range loops {
			b.WriteString(`affine.for %i = 0 to %n {
				  %c0 = arith.constant 0 : index
				  %c1 = arith.constant 1 : index
				  %size = memref.dim %m, %c1 : memref<?x?xf32>
				  %sum = scf.for %j = %c0 to %size step %c1 iter_args(%a = %s) -> f32 {
				    %x = memref.load %m[%i, %j] : memref<?x?xf32>
				    %y = arith.mulf %x, %s : f32
				    %k = arith.addi %i, %j : index
				    %w = arith.index_cast %k : index to i32
				    %z = arith.sitofp %w : i32 to f32
				    %less = arith.cmpf olt, %y, %z : f32
				    %v = scf.if %less -> f32 {
				      %e = math.exp %y : f32
				      scf.yield %e : f32
				    } else {
				      scf.yield %z : f32
				    }
				    %b = arith.addf %a, %v : f32
				    scf.yield %b : f32
				  }
				  %mean = arith.divf %sum, %s : f32
				  affine.store %mean, %m[%i, 0] : memref<?x?xf32>
				}
				`)
		}
		b.WriteString("return\n}\n")
	}
	return b.String()
}

func BenchmarkToLLVM(b *testing.B) {
	for _, loops := range []int{5, 5000} {
		text := kernels(loops)
		b.Run(fmt.Sprint(loops, " loops in a function"), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				module := parse(b, text)
				b.StartTimer()
				if err := lower.ToLLVM(b.Context(), module); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkMLIR includes reading and printing.
func BenchmarkMLIR(b *testing.B) {
	text := kernels(5)
	for b.Loop() {
		if _, err := llvmtest.Opt(b, text, "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"); err != nil {
			b.Fatal(err)
		}
	}
}
