package types

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// CompatibleDims reports whether two shapes could be the same at run time.
func CompatibleDims(a, b []int64) bool {
	return slices.EqualFunc(a, b, func(x, y int64) bool { return x == y || x == Dynamic || y == Dynamic })
}

// CompatibleShapes reports whether none of the types is [Shaped], or all are and
// could have one shape at run time. Element types and scalability do not count.
func CompatibleShapes(list ...ir.Type) bool {
	var known []int64
	shaped, ranked := 0, false
	for _, t := range list {
		s, ok := t.(Shaped)
		if !ok {
			continue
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
	return shaped == 0 || shaped == len(list)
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
