package slicing

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Index is a constant, or a value of type index.
type Index interface{ int | int64 | *ir.Value }

// An item is a constant, or types.Dynamic and a value.
type item struct {
	static int64
	value  *ir.Value
}

func itemOf[I Index](i I) item {
	switch i := any(i).(type) {
	case int:
		return item{static: int64(i)}
	case *ir.Value:
		if i == nil {
			panic("gomlir: a nil value is used as an index")
		}
		return item{types.Dynamic, i}
	}
	return item{static: any(i).(int64)}
}

// A Range is the part of one dimension that a slice takes.
type Range struct {
	offset, size, stride item
	dropped              bool
}

// Span returns the range of size elements from offset on, stride apart.
func Span[O, N, S Index](offset O, size N, stride S) Range {
	return Range{offset: itemOf(offset), size: itemOf(size), stride: itemOf(stride)}
}

// At returns the range of one element, whose dimension the slice lacks.
func At[O Index](offset O) Range {
	r := Span(offset, 1, 1)
	r.dropped = true
	return r
}

// A List is a list of constants and values, as an op stores it.
type List struct {
	Static []int64
	Values []*ir.Value
}

func (l *List) add(i item) {
	l.Static = append(l.Static, i.static)
	if i.value != nil {
		l.Values = append(l.Values, i.value)
	}
}

// Split returns the lists that the ranges make.
func Split(ranges []Range) (offsets, sizes, strides List) {
	for _, r := range ranges {
		offsets.add(r.offset)
		sizes.add(r.size)
		strides.add(r.stride)
	}
	return offsets, sizes, strides
}

// Kept returns the numbers, one for each range, less those of the ranges made by [At].
func Kept(ranges []Range, numbers []int64) (kept []int64) {
	for i, r := range ranges {
		if !r.dropped {
			kept = append(kept, numbers[i])
		}
	}
	return kept
}
