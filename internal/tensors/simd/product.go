// Package simd has the inner loops of matrix products and of arithmetic on float32.
//
// Each loop is written in Go, and some again in assembly: for AVX2 and AVX-512 on
// amd64, and for NEON on arm64. The processor decides which runs, unless the build
// has the tag purego. An assembly loop takes whole vectors, and leaves the rest to Go.
package simd

// A Number is a type in which products are summed.
type Number interface {
	float32 | float64 | int64 | complex128
}

const (
	// Rows is the height of a tile.
	Rows = 6
	// Lines is how many lines of a matrix are taken at once when the other factor is a vector.
	Lines = 4
)

// Products are the loops of a matrix product.
type Products[T Number] struct {
	// Columns is the width of a tile.
	Columns int

	tile func(k int, a *T, starts *[Rows]int, b, c *T, stride int, add bool)
	// These take a length that is a positive multiple of step.
	combine func(n int, z *T, factors [Lines]T, lines [Lines]*T)
	dots    func(n int, x *T, lines [Lines]*T) [Lines]T
}

const step = 8

// Portable returns the loops that are written in Go.
func Portable[T Number]() Products[T] { return Products[T]{Columns: 16} }

// Float32 returns the fastest loops for float32.
func Float32() Products[float32] { return products32()[0] }

// Float64 returns the fastest loops for float64.
func Float64() Products[float64] { return products64()[0] }

// Tile multiplies some rows of length k, which begin at starts in a, by b, which has k rows
// of p.Columns. The product replaces, or is added to, rows of c that are stride apart.
func (p *Products[T]) Tile(k int, a []T, starts *[Rows]int, b, c []T, stride int, add bool) {
	_, _ = b[k*p.Columns-1], c[(Rows-1)*stride+p.Columns-1]
	if p.tile != nil {
		for _, start := range starts {
			_, _ = a[start], a[start+k-1]
		}
		p.tile(k, &a[0], starts, &b[0], &c[0], stride, add)
		return
	}
	for i := 0; i < Rows; i += 2 {
		for j := 0; j < p.Columns; j += 4 {
			upper, lower := (*[4]T)(c[i*stride+j:]), (*[4]T)(c[(i+1)*stride+j:])
			if !add {
				*upper, *lower = [4]T{}, [4]T{}
			}
			corner(a[starts[i]:][:k], a[starts[i+1]:][:k], b[j:], p.Columns, upper, lower)
		}
	}
}

// corner adds to two rows of four sums, which is as many as stay in registers.
func corner[T Number](x, y, b []T, stride int, upper, lower *[4]T) {
	var s0, s1, s2, s3, t0, t1, t2, t3 T
	y = y[:len(x)]
	for k, u := range x {
		v, row := y[k], (*[4]T)(b[k*stride:])
		s0, t0 = s0+u*row[0], t0+v*row[0]
		s1, t1 = s1+u*row[1], t1+v*row[1]
		s2, t2 = s2+u*row[2], t2+v*row[2]
		s3, t3 = s3+u*row[3], t3+v*row[3]
	}
	*upper = [4]T{upper[0] + s0, upper[1] + s1, upper[2] + s2, upper[3] + s3}
	*lower = [4]T{lower[0] + t0, lower[1] + t1, lower[2] + t2, lower[3] + t3}
}

// Combine adds to z a multiple of each line.
func (p *Products[T]) Combine(z []T, factors *[Lines]T, lines *[Lines][]T) {
	a, b, c, d, done := lines[0][:len(z)], lines[1][:len(z)], lines[2][:len(z)], lines[3][:len(z)], 0
	if p.combine != nil && len(z) >= step {
		done = len(z) &^ (step - 1)
		p.combine(done, &z[0], *factors, [Lines]*T{&a[0], &b[0], &c[0], &d[0]})
	}
	f, g, h, k := factors[0], factors[1], factors[2], factors[3]
	for i := done; i < len(z); i++ {
		z[i] += f*a[i] + g*b[i] + h*c[i] + k*d[i]
	}
}

// Dots returns the inner product of x with each line.
func (p *Products[T]) Dots(x []T, lines *[Lines][]T) (sums [Lines]T) {
	a, b, c, d, done := lines[0][:len(x)], lines[1][:len(x)], lines[2][:len(x)], lines[3][:len(x)], 0
	if p.dots != nil && len(x) >= step {
		done = len(x) &^ (step - 1)
		sums = p.dots(done, &x[0], [Lines]*T{&a[0], &b[0], &c[0], &d[0]})
	}
	s, t, u, v := sums[0], sums[1], sums[2], sums[3]
	for i := done; i < len(x); i++ {
		s, t, u, v = s+x[i]*a[i], t+x[i]*b[i], u+x[i]*c[i], v+x[i]*d[i]
	}
	return [Lines]T{s, t, u, v}
}
