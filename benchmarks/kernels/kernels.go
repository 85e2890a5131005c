package main

import (
	"math"

	"github.com/gomlir/gomlir/run"
)

// inGo has the loops of each kernel, by its name. They are the same as in kernels.mlir, in the same order.
var inGo = map[string]func(args []run.Value){
	"matmul":      func(v []run.Value) { matmul(as[float32](v[0]), as[float32](v[1]), as[float32](v[2])) },
	"convolution": func(v []run.Value) { convolution(as[float32](v[0]), as[float32](v[1]), as[float32](v[2])) },
	"stencil":     func(v []run.Value) { stencil(as[float64](v[0]), as[float64](v[1])) },
	"elementwise": func(v []run.Value) { elementwise(as[float32](v[0]), as[float32](v[1]), as[float32](v[2])) },
	"softmax":     func(v []run.Value) { softmax(as[float32](v[0]), as[float32](v[1])) },
	"filter":      func(v []run.Value) { as[int64](v[3])[0] = filter(as[int32](v[0]), as[int32](v[1]), as[int64](v[2])) },
	"sieve":       func(v []run.Value) { sieve(as[int8](v[0])) },
	"recursion":   func(v []run.Value) { as[int64](v[0])[0] = fibonacci(28) },
}

func as[T run.Number](v run.Value) []T {
	elements, err := run.Elements[T](v)
	if err != nil {
		panic(err) // the two forms of a kernel disagree
	}
	return elements
}

func matmul(a, b, c []float32) {
	const n = 256
	for i := range n {
		for j := range n {
			var sum float32
			for k := range n {
				sum += a[i*n+k] * b[k*n+j]
			}
			c[i*n+j] = sum
		}
	}
}

func convolution(image, filter, out []float32) {
	const n, size = 512, 5
	for i := range n {
		for j := range n {
			var sum float32
			for y := range size {
				for x := range size {
					sum += image[(i+y)*(n+size-1)+j+x] * filter[y*size+x]
				}
			}
			out[i*n+j] = sum
		}
	}
}

func stencil(in, out []float64) {
	const n, row = 512, 514
	for i := range n {
		for j := range n {
			at := (i+1)*row + j + 1
			out[i*n+j] = (in[at-row] + in[at-1] + in[at] + in[at+1] + in[at+row]) * 0.2
		}
	}
}

func elementwise(x, y, out []float32) {
	for i := range out {
		d := x[i]*1.5 - y[i]
		out[i] = d / float32(math.Sqrt(float64(d*d+1)))
	}
}

func softmax(in, out []float32) {
	const rows, n = 256, 512
	for i := range rows {
		in, out := in[i*n:][:n], out[i*n:][:n]
		most, total := float32(math.Inf(-1)), float32(0)
		for _, x := range in {
			most = max(most, x)
		}
		for j, x := range in {
			out[j] = float32(math.Exp(float64(x - most)))
			total += out[j]
		}
		for j := range out {
			out[j] /= total
		}
	}
}

func filter(quantity, discount []int32, price []int64) (sum int64) {
	for i, q := range quantity {
		if d := discount[i]; q < 24 && d >= 50 {
			sum += price[i] * int64(d)
		}
	}
	return sum
}

func sieve(prime []int8) {
	for i := range prime {
		prime[i] = 1
	}
	for i := 2; i < 1000; i++ {
		if prime[i] != 0 {
			for j := i * i; j < len(prime); j += i {
				prime[j] = 0
			}
		}
	}
}

func fibonacci(n int64) int64 {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}
