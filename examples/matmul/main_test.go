package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/verify"
)

// random returns a matrix of small whole numbers, whose products and sums are exact.
func random(r *rand.Rand, rows, columns int64) matrix {
	m := matrix{rows, columns, make([]float32, rows*columns)}
	for i := range m.elements {
		m.elements[i] = float32(r.IntN(19) - 9)
	}
	return m
}

func TestProduct(t *testing.T) {
	for _, c := range []struct{ m, k, n, tile int64 }{{8, 4, 12, 4}, {7, 10, 5, 3}, {2, 3, 1, 16}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			lhs, rhs := random(r, c.m, c.k), random(r, c.k, c.n)
			module := build(lhs, rhs, c.tile)
			if err := verify.Op(module); err != nil {
				t.Fatal(err)
			}

			llvmtest.Tool(t, "mlir-runner")
			var got, want strings.Builder
			if err := run(t.Context(), module, &got); err != nil {
				t.Fatal(err)
			}
			for i := range c.m {
				for j := range c.n {
					var sum float32
					for k := range c.k {
						sum += lhs.elements[i*c.k+k] * rhs.elements[k*c.n+j]
					}
					fmt.Fprintln(&want, sum)
				}
			}
			if diff := cmp.Diff(want.String(), got.String()); diff != "" {
				t.Errorf("the product (-want +got):\n%s", diff)
			}
		})
	}
}
