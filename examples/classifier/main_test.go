package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gomlir/gomlir/internal/testing/xlatest"
)

// inGo does the network's sums for one image.
func inGo(w weights, image []float64) []float64 {
	const pooled = (side - 2) / 2
	var x [features]float64 // starting from zero does the rectifying
	for row := range side - 2 {
		for column := range side - 2 {
			for f := range filters {
				sum := 0.0
				for i := range 3 * 3 {
					sum += image[(row+i/3)*side+column+i%3] * float64(w.kernel[i*filters+f])
				}
				at := (row/2*pooled+column/2)*filters + f
				x[at] = max(x[at], sum)
			}
		}
	}
	odds, total := make([]float64, classes), 0.0
	for c := range odds {
		sum := float64(w.bias[c])
		for i, v := range x {
			sum += v * float64(w.dense[i*classes+c])
		}
		odds[c] = math.Exp(sum)
		total += odds[c]
	}
	for c := range odds {
		odds[c] /= total
	}
	return odds
}

func TestOnXLA(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	w := untrained(rng)
	module, err := build(w)
	if err != nil {
		t.Fatal(err)
	}
	var images, want []float64
	for _, pixel := range random(rng, batch*side*side) {
		images = append(images, float64(pixel))
	}
	for image := range slices.Chunk(images, side*side) {
		want = append(want, inGo(w, image)...)
	}
	got := xlatest.Ask(t, xlatest.Request{Text: module.String(), Run: true, Arguments: [][]float64{images}})[0]
	if diff := cmp.Diff(xlatest.Answer{Results: [][]float64{want}}, got, cmpopts.EquateApprox(1e-4, 0)); diff != "" {
		t.Errorf("(-Go +XLA):\n%s", diff)
	}
}
