package kernel

import (
	"slices"
)

// Broadcast returns x with a larger shape, in which dims are the places of its own dimensions.
func (x *Array) Broadcast(shape, dims []int) *Array {
	x.expectEach(dims)
	count(shape)
	strides := make([]int, len(shape))
	for d, at := range dims {
		if at < 0 || at >= len(shape) || slices.Contains(dims[:d], at) || x.Shape[d] != 1 && x.Shape[d] != shape[at] {
			Fail(ErrRule, "%s does not broadcast to %s along %s", ShapeText(x.Shape), ShapeText(shape), ShapeText(dims))
		}
		if x.Shape[d] != 1 {
			strides[at] = x.strides[d]
		}
	}
	return x.view(shape, strides, x.offset)
}

// BroadcastTogether gives arrays one shape. Dims are the places of the dimensions of one
// of lower rank; if there are none, those come last.
func BroadcastTogether(arrays []*Array, dims []int) []*Array {
	rank := 0
	for _, x := range arrays {
		rank = max(rank, x.Rank())
	}
	placesOf := func(x *Array) []int {
		if len(dims) > 0 && x.Rank() < rank {
			x.expectEach(dims)
			Others(rank, dims)
			return dims
		}
		return Span(rank-x.Rank(), rank)
	}
	shape, results := slices.Repeat([]int{1}, rank), make([]*Array, len(arrays))
	for _, x := range arrays {
		for d, at := range placesOf(x) {
			if shape[at] == 1 {
				shape[at] = x.Shape[d]
			}
		}
	}
	for i, x := range arrays {
		results[i] = x.Broadcast(shape, placesOf(x))
	}
	return results
}

// Transpose returns the array whose dimensions are those of x in the given order.
func (x *Array) Transpose(order []int) *Array {
	x.expectEach(order)
	Others(x.Rank(), order)
	return x.only(order)
}

// only returns the part of x at index 0 of all but some dimensions, which come in the given order.
func (x *Array) only(dims []int) *Array {
	return x.view(pick(x.Shape, dims), pick(x.strides, dims), x.offset)
}

// Place undoes [Array.Transpose]: it moves each dimension of x to the given place.
func (x *Array) Place(places []int) *Array {
	order := make([]int, len(places))
	for d, at := range places {
		order[at] = d
	}
	return x.Transpose(order)
}

// Reverse returns x with some dimensions running backward.
func (x *Array) Reverse(dims []int) *Array {
	Others(x.Rank(), dims)
	z := x.view(x.Shape, slices.Clone(x.strides), x.offset)
	for _, d := range dims {
		z.offset += max(z.Shape[d]-1, 0) * z.strides[d]
		z.strides[d] = -z.strides[d]
	}
	return z
}

// Slice returns the part of x from starts and below limits, in steps.
func (x *Array) Slice(starts, limits, steps []int) *Array {
	x.expectEach(starts, limits, steps)
	z := x.view(slices.Clone(x.Shape), slices.Clone(x.strides), x.offset)
	for d, start := range starts {
		if start < 0 || start > limits[d] || limits[d] > x.Shape[d] || steps[d] < 1 {
			Fail(ErrRule, "%d:%d:%d is no slice of dimension %d, whose size is %d", start, limits[d], steps[d], d, x.Shape[d])
		}
		z.narrow(d, start, ceilDiv(limits[d]-start, steps[d]), steps[d])
	}
	return z
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// narrow changes a view that is not yet shared.
func (x *Array) narrow(d, start, size, step int) {
	x.offset += start * x.strides[d]
	x.Shape[d], x.strides[d] = size, x.strides[d]*step
}

// Along returns so many indices of one dimension, from a start and in steps. They must be in bounds.
func (x *Array) Along(d, start, size, step int) *Array {
	z := x.view(slices.Clone(x.Shape), slices.Clone(x.strides), x.offset)
	z.narrow(d, start, size, step)
	return z
}

// At returns the part of x at one index of a dimension, less that dimension.
func (x *Array) At(d, i int) *Array {
	z := x.only(Others(x.Rank(), []int{d}))
	z.offset += i * x.strides[d]
	return z
}

// Window returns the part of x of a shape, from the nearest start at which it fits.
func (x *Array) Window(starts []int64, shape []int) *Array {
	if x.expectEach(shape); len(starts) != len(shape) {
		Fail(ErrRule, "expected %d indices, found %d", len(shape), len(starts))
	}
	offset := x.offset
	for d, size := range shape {
		if size < 0 || size > x.Shape[d] {
			Fail(ErrRule, "a slice of %s does not fit in %s", ShapeText(shape), ShapeText(x.Shape))
		}
		offset += clampIndex(starts[d], x.Shape[d]-size) * x.strides[d]
	}
	return x.view(shape, x.strides, offset)
}

func clampIndex(i int64, last int) int { return int(min(max(i, 0), int64(last))) }

// Diagonal returns the elements of x whose indices in two dimensions are equal, less the second of those.
func (x *Array) Diagonal(first, second int) *Array {
	if x.Shape[first] != x.Shape[second] {
		Fail(ErrRule, "dimensions %d and %d of %s differ", first, second, ShapeText(x.Shape))
	}
	z := x.view(x.Shape, slices.Clone(x.strides), x.offset)
	z.strides[first] += z.strides[second]
	return z.At(second, 0)
}

// split divides a dimension into so many groups, which come before the rest of it.
func (x *Array) split(d, groups int) *Array {
	if groups < 1 || x.Shape[d]%groups != 0 {
		Fail(ErrRule, "dimension %d of %s does not divide into %d groups", d, ShapeText(x.Shape), groups)
	}
	size := x.Shape[d] / groups
	return x.view(
		slices.Concat(x.Shape[:d], []int{groups, size}, x.Shape[d+1:]),
		slices.Concat(x.strides[:d], []int{size * x.strides[d]}, x.strides[d:]), x.offset)
}

// Reshape returns the elements of x, in row-major order, with another shape. It copies
// them only if no strides can express that.
func (m *Machine) Reshape(x *Array, shape []int) *Array {
	n := count(shape)
	if n != x.Len() {
		Fail(ErrRule, "%s and %s have different numbers of elements", ShapeText(x.Shape), ShapeText(shape))
	}
	if x.dense() {
		return x.view(shape, rowMajor(shape), x.offset)
	}
	strides, axes := make([]int, len(shape)), walkOf(x.Shape, x.strides)
	for d, size := range slices.Backward(shape) {
		if size == 1 {
			continue
		}
		last := &axes[len(axes)-1]
		if last.size%size != 0 {
			return m.Reshape(m.Copy(x), shape)
		}
		strides[d] = last.stride
		if last.size, last.stride = last.size/size, last.stride*size; last.size == 1 {
			axes = axes[:len(axes)-1]
		}
	}
	return x.view(shape, strides, x.offset)
}

// Iota returns the array in which each element is its index along a dimension.
func (m *Machine) Iota(e Element, shape []int, d int) *Array {
	Others(len(shape), []int{d})
	indices := m.New(ints.element(), []int{min(shape[d], count(shape))})
	for i, values := 0, as[int64](indices.bytes()); i < len(values); i++ {
		values[i] = int64(i)
	}
	if indices.Len() == 0 {
		return m.New(e, shape)
	}
	return m.Convert(indices, e).Broadcast(shape, []int{d})
}
