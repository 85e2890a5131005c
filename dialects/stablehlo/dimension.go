package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A dim is a dimension of a tensor. Its bound is types.Dynamic unless its size is.
type dim struct{ size, bound int64 }

func sized(size int64) dim { return dim{size, types.Dynamic} }

func sizedDims(sizes []int64) []dim {
	dims := make([]dim, len(sizes))
	for i, size := range sizes {
		dims[i] = sized(size)
	}
	return dims
}

func dynamicDims(rank int) []dim { return slices.Repeat([]dim{sized(types.Dynamic)}, rank) }

func dimsOf(t *types.Tensor) []dim {
	dims := sizedDims(t.Shape())
	if bounds, ok := t.Encoding().(*BoundsAttr); ok {
		for i, bound := range bounds.Value() {
			if i < len(dims) && !dims[i].static() {
				dims[i].bound = bound
			}
		}
	}
	return dims
}

func tensorOf(element ir.Type, dims []dim) *types.Tensor {
	sizes, bounds, bounded := make([]int64, len(dims)), make([]int64, len(dims)), false
	for i, d := range dims {
		sizes[i], bounds[i], bounded = d.size, d.bound, bounded || d.bound != types.Dynamic
	}
	t := types.TensorOf(element, sizes...)
	if bounded {
		return t.WithEncoding(BoundsAttrOf(t.Context(), bounds))
	}
	return t
}

// withDims returns t with other dimensions. It keeps an encoding other than bounds,
// such as a sparse one, while the rank is the same.
func withDims(t *types.Tensor, dims []dim) *types.Tensor {
	changed := tensorOf(t.Element(), dims)
	if _, bounds := t.Encoding().(*BoundsAttr); t.Encoding() != nil && !bounds && changed.Encoding() == nil && len(dims) == t.Rank() {
		return changed.WithEncoding(t.Encoding())
	}
	return changed
}

func (d dim) static() bool { return d.size != types.Dynamic }

// most returns the greatest size that d can have, or types.Dynamic.
func (d dim) most() int64 {
	if d.static() {
		return d.size
	}
	return d.bound
}

// exceededBy reports whether n is more than d can be.
func (d dim) exceededBy(n int64) bool { return d.most() != types.Dynamic && n > d.most() }

func (d dim) compatible(other dim) bool {
	return compatibleSizes(d.size, other.size) && !d.exceededBy(other.size) && !other.exceededBy(d.size)
}

// narrow returns what is known of a dimension that is both d and other.
func (d dim) narrow(other dim) dim {
	if !d.static() && (other.static() || d.bound == types.Dynamic || other.bound != types.Dynamic && other.bound < d.bound) {
		return other
	}
	return d
}

// widen returns what is known of a dimension that is either d or other.
func (d dim) widen(other dim) dim {
	switch {
	case d == other:
		return d
	case d.most() == types.Dynamic || other.most() == types.Dynamic:
		return sized(types.Dynamic)
	}
	return dim{types.Dynamic, max(d.most(), other.most())}
}

func (d dim) plus(other dim) dim {
	switch {
	case d.static() && other.static():
		return sized(d.size + other.size)
	case d.most() == types.Dynamic || other.most() == types.Dynamic:
		return sized(types.Dynamic)
	}
	return dim{types.Dynamic, d.most() + other.most()}
}

// apply returns the dimension whose size is f of d's. F must not decrease.
func (d dim) apply(f func(int64) int64) dim {
	if d.static() {
		d.size = f(d.size)
	} else if d.bound != types.Dynamic {
		d.bound = f(d.bound)
	}
	return d
}

// pick returns the items at the indices, in their order.
func pick[T any](items []T, indices []int64) []T {
	picked := make([]T, len(indices))
	for i, at := range indices {
		picked[i] = items[at]
	}
	return picked
}

// omit returns the items but for those at the indices.
func omit[T any](items []T, indices ...int64) []T {
	kept := make([]T, 0, len(items))
	for i, item := range items {
		if !slices.Contains(indices, int64(i)) {
			kept = append(kept, item)
		}
	}
	return kept
}
