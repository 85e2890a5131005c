package types

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// CompatibleDims reports whether two shapes could be the same at run time.
func CompatibleDims(a, b []int64) bool {
	return slices.EqualFunc(a, b, func(x, y int64) bool { return x == y || x == Dynamic || y == Dynamic })
}

// CompatibleShape reports whether neither type is [Shaped], or both are and could
// have the same shape at run time. Element types do not count.
func CompatibleShape(a, b ir.Type) bool {
	x, xShaped := a.(Shaped)
	y, yShaped := b.(Shaped)
	if !xShaped || !yShaped {
		return xShaped == yShaped
	}
	return !x.HasRank() || !y.HasRank() || CompatibleDims(x.Shape(), y.Shape())
}

// CompatibleShapes is like [CompatibleShape] for any number of types, which must
// all be able to have one shape at once. Scalable vectors go only with each other.
func CompatibleShapes(list ...ir.Type) bool {
	var known []int64
	shaped, scalable, ranked := 0, 0, false
	for _, t := range list {
		s, ok := t.(Shaped)
		if !ok {
			continue
		}
		if v, ok := t.(*Vector); ok && v.IsScalable() {
			scalable++
		}
		if shaped++; !s.HasRank() {
			continue
		}
		shape := s.Shape()
		if ranked && !CompatibleDims(known, shape) {
			return false
		}
		for i, size := range known {
			shape[i] = max(shape[i], size) // any size is more than Dynamic
		}
		known, ranked = shape, true
	}
	return (shaped == 0 || shaped == len(list)) && (scalable == 0 || scalable == len(list))
}

// Broadcast returns the shape to which two others broadcast, as in NumPy, and
// false if they cannot. A dynamic size is taken to fit the one beside it.
func Broadcast(a, b []int64) ([]int64, bool) {
	if len(a) < len(b) {
		a, b = b, a
	}
	shape := slices.Clone(a)
	for i, y := range b {
		switch x := &shape[len(a)-len(b)+i]; {
		case *x == y || y == 1:
		case *x == 1 || *x == Dynamic && y > 1:
			*x = y
		case *x == Dynamic || y == Dynamic:
			if *x < 1 {
				*x = Dynamic
			}
		default:
			return nil, false
		}
	}
	return shape, true
}
