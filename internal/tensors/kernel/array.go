package kernel

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// An Array is a tensor: a view of a buffer. No kernel changes one unless it says so.
type Array struct {
	Element Element
	Shape   []int

	strides []int // in elements; any may be zero or negative
	offset  int
	buffer  *buffer
}

// Borrow returns the array whose elements are data, in row-major order. They are never changed.
func Borrow(e Element, data []byte, shape ...int) *Array {
	return &Array{Element: e, Shape: shape, strides: rowMajor(shape), buffer: &buffer{data: data}}
}

// Scalar returns the value of an element that is nearest to v.
func Scalar(e Element, v float64) *Array {
	var wide [1]complex128
	data := make([]byte, e.Size())
	conversion(doubles.element(), e)(1, lanesOf(wide[:]), lanesOf([]float64{v}), lanes{}, lanes{})
	e.store(line{data, 0, 1}, lanesOf(wide[:]), 1)
	return Borrow(e, data)
}

// Vector returns an array of f64 or i64 that shares some values.
func Vector[T int64 | float64](values []T) *Array {
	e := doubles.element()
	if _, whole := any(values).([]int64); whole {
		e = ints.element()
	}
	return Borrow(e, row[byte](lanesOf(values), 8*len(values)), len(values))
}

// maxCount keeps the arithmetic of sizes from overflowing.
const maxCount = math.MaxInt / 4

// Int returns a size or an offset from the IR as an int.
func Int(n int64) int {
	if n > maxCount || n < -maxCount {
		Fail(ErrMemory, "%d is too large for a size or an offset", n)
	}
	return int(n)
}

// Ints is [Int] for a list.
func Ints(list []int64) []int {
	result := make([]int, len(list))
	for i, n := range list {
		result[i] = Int(n)
	}
	return result
}

func times(a, b int) int {
	if a < 0 || b < 0 {
		Fail(ErrRule, "the size %d is negative", min(a, b))
	}
	if a|b >= 1<<14 && b != 0 && a > maxCount/b {
		Fail(ErrMemory, "a size of %d × %d is too large", a, b)
	}
	return a * b
}

// count returns the number of elements in a shape.
func count(shape []int) int {
	n := 1
	if slices.Contains(shape, 0) {
		n = 0
	}
	for _, size := range shape {
		n = times(n, size)
	}
	return n
}

func rowMajor(shape []int) []int {
	strides, stride := make([]int, len(shape)), 1
	for d, size := range slices.Backward(shape) {
		strides[d], stride = stride, stride*size
	}
	return strides
}

// ShapeText returns a shape as messages write it.
func ShapeText(shape []int) string { return strings.ReplaceAll(fmt.Sprint(shape), " ", ", ") }

// Len returns the number of elements in x.
func (x *Array) Len() int { return count(x.Shape) }

// Rank returns the number of dimensions of x.
func (x *Array) Rank() int { return len(x.Shape) }

// IsUniform reports whether x is a broadcast of one element.
func (x *Array) IsUniform() bool {
	for d, size := range x.Shape {
		if size == 0 || size > 1 && x.strides[d] != 0 {
			return false
		}
	}
	return true
}

// first returns the first element of x, as a scalar.
func (x *Array) first() *Array { return x.view(nil, nil, x.offset) }

func (x *Array) view(shape, strides []int, offset int) *Array {
	return &Array{Element: x.Element, Shape: shape, strides: strides, offset: offset, buffer: x.buffer}
}

// dense reports whether the elements of x lie in row-major order with no gaps.
func (x *Array) dense() bool {
	stride := 1
	for d, size := range slices.Backward(x.Shape) {
		if size > 1 && x.strides[d] != stride {
			return slices.Contains(x.Shape, 0)
		}
		stride *= size
	}
	return true
}

// bytes returns the memory of a dense array.
func (x *Array) bytes() []byte {
	size := x.Len() * x.Element.Size()
	if size == 0 {
		return nil
	}
	return x.buffer.data[x.offset*x.Element.Size():][:size:size]
}

// Expect faults unless x has the shape.
func (x *Array) Expect(shape []int) {
	if !slices.Equal(x.Shape, shape) {
		badShape(shape, x.Shape)
	}
}

// sameShape returns the shape that all the arrays must have.
func sameShape(arrays []*Array) []int {
	for _, x := range arrays[1:] {
		x.Expect(arrays[0].Shape)
	}
	return arrays[0].Shape
}

func pick(values, positions []int) []int {
	picked := make([]int, len(positions))
	for i, at := range positions {
		picked[i] = values[at]
	}
	return picked
}

// Others returns the dimensions below a rank that are in none of the lists. It faults
// if one is there twice, or is out of range.
func Others(rank int, lists ...[]int) []int {
	taken := make([]bool, rank)
	for _, list := range lists {
		for _, d := range list {
			if d < 0 || d >= rank || taken[d] {
				Fail(ErrRule, "expected distinct dimensions below %d, found %s", rank, ShapeText(slices.Concat(lists...)))
			}
			taken[d] = true
		}
	}
	var others []int
	for d := range rank {
		if !taken[d] {
			others = append(others, d)
		}
	}
	return others
}

// expectEach faults unless each list has an entry for each dimension of x.
func (x *Array) expectEach(lists ...[]int) {
	for _, list := range lists {
		if len(list) != x.Rank() {
			Fail(ErrRule, "expected a number for each dimension of %s, found %s", ShapeText(x.Shape), ShapeText(list))
		}
	}
}
