package library

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/run"
)

// Synchronized returns a writer that lets one goroutine at a time write to w.
func Synchronized(w io.Writer) io.Writer { return &synchronized{w: w} }

type synchronized struct {
	mu sync.Mutex
	w  io.Writer
}

func (s *synchronized) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.w.Write(data)
}

// AppendNumber appends a scalar as vector.print does: an index or an i1 as unsigned,
// and a float as C's "%g".
func AppendNumber(dst []byte, v run.Value) []byte {
	switch e := v.Element(); {
	case e.IsComplex():
		re, im := v.Parts()
		return append(AppendNumber(append(AppendNumber(append(dst, '('), re), ','), im), ')')
	case e.IsFloat():
		return appendFloat(dst, v.Float().Float64())
	case e.IsUnsigned() || e.IsIndex() || e.Width() == 1:
		return v.Int().Unsigned().Append(dst, 10)
	}
	return v.Int().Signed().Append(dst, 10)
}

func appendFloat(dst []byte, x float64) []byte {
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		return fmt.Appendf(dst, "%.6g", x)
	}
	if math.Signbit(x) {
		dst = append(dst, '-')
	}
	if math.IsNaN(x) {
		return append(dst, "nan"...)
	}
	return append(dst, "inf"...)
}

// AppendVector appends a scalar or an array as vector.print does, with no punctuation after it.
func AppendVector(dst []byte, v run.Value) []byte {
	switch {
	case !v.IsArray():
		return AppendNumber(dst, v)
	case len(v.Shape()) == 0:
		return append(AppendNumber(append(dst, "( "...), v.At(0)), " )"...)
	}
	next := 0
	var list func(shape []int64)
	list = func(shape []int64) {
		if len(shape) == 0 {
			dst = AppendNumber(dst, v.At(next))
			next++
			return
		}
		dst = append(dst, "( "...)
		for i := range shape[0] {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			list(shape[1:])
		}
		dst = append(dst, " )"...)
	}
	list(v.Shape())
	return dst
}

// appendDescriptor appends the line that the runner utilities give a memref. An array
// has no address or gaps, so the line shows none.
func appendDescriptor(dst []byte, shape []int64) []byte {
	sizes, strides, stride := make([]string, len(shape)), make([]string, len(shape)), int64(1)
	for d, size := range slices.Backward(shape) {
		sizes[d], strides[d] = strconv.FormatInt(size, 10), strconv.FormatInt(stride, 10)
		stride *= size
	}
	return fmt.Appendf(dst, "Memref base@ = 0x0 rank = %d offset = 0 sizes = [%s] strides = [%s]",
		len(shape), strings.Join(sizes, ", "), strings.Join(strides, ", "))
}

// appendRows appends the elements of an array as the runner utilities do.
func appendRows(dst []byte, v run.Value) []byte {
	rank, next := len(v.Shape()), 0
	var list func(depth int)
	list = func(depth int) {
		if depth == rank {
			switch element := v.At(next); {
			case element.Element().Width() == 8 && !element.Element().IsFloat(): // a character, to C++
				dst = append(dst, byte(element.Bits()))
			default:
				dst = AppendNumber(dst, element)
			}
			next++
			return
		}
		dst = append(dst, '[')
		for i := range v.Shape()[depth] {
			switch {
			case i > 0 && depth == rank-1:
				dst = append(dst, ", "+strings.Repeat(" ", rank)...)
			case i > 0:
				dst = append(dst, ", \n"+strings.Repeat(" ", depth+1)...)
			}
			list(depth + 1)
		}
		dst = append(dst, ']')
	}
	switch {
	case v.Len() == 0:
		return append(dst, "[]"...)
	case rank == 0:
		dst = append(dst, '[')
		list(0)
		return append(dst, ']')
	}
	list(0)
	return dst
}
