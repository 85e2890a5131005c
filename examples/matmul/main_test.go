package main

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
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
			got, err := multiply(t.Context(), build(c.tile), lhs, rhs)
			if err != nil {
				t.Fatal(err)
			}
			var want []float32
			for i := range c.m {
				for j := range c.n {
					var sum float32
					for k := range c.k {
						sum += lhs.elements[i*c.k+k] * rhs.elements[k*c.n+j]
					}
					want = append(want, sum)
				}
			}
			if diff := cmp.Diff(want, got.elements); diff != "" {
				t.Errorf("the product (-want +got):\n%s", diff)
			}
		})
	}
}
