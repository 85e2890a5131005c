package types

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// Dynamic stands for a size, stride or offset that is known only at run time.
// It is written ?.
const Dynamic int64 = math.MinInt64

// A Shaped is a type with elements and a shape: a vector, a tensor or a memref,
// or a dialect's type of that kind.
type Shaped interface {
	ir.Type
	// Element returns the type of the elements.
	Element() ir.Type
	// HasRank reports whether the number of dimensions is known.
	HasRank() bool
	// Rank returns the number of dimensions, or -1 if that is not known.
	Rank() int
	// Dim returns the size of the i'th dimension, which may be Dynamic.
	Dim(i int) int64
	// Shape returns the size of each dimension, or nil if the rank is not known.
	Shape() []int64
}

// ElementOf returns the element type of a [Shaped] type, and any other type itself.
func ElementOf(t ir.Type) ir.Type {
	if s, ok := t.(Shaped); ok {
		return s.Element()
	}
	return t
}

// WithElement returns a vector, tensor or memref type like t but for its element
// type. For any other t it returns element.
func WithElement(t, element ir.Type) ir.Type {
	switch t := t.(type) {
	case *Vector:
		return ScalableVectorOf(element, t.dims, t.scalable)
	case *Tensor:
		return tensorOf(element, t.dims, t.encoding)
	case *UnrankedTensor:
		return UnrankedTensorOf(element)
	case *MemRef:
		return memRefOf(element, t.dims, t.layout, t.space)
	case *UnrankedMemRef:
		return UnrankedMemRefOf(element, t.space)
	}
	return element
}

// NumElements returns the number of elements in t, and false if its shape is not
// static. A scalable dimension counts at its least size. A number too large for
// an int64 is given as math.MaxInt64.
func NumElements(t Shaped) (n int64, static bool) {
	n = 1
	for i := range t.Rank() {
		size := t.Dim(i)
		if size < 0 {
			return 0, false
		}
		if hi, lo := bits.Mul64(uint64(n), uint64(size)); hi != 0 || lo > math.MaxInt64 {
			n = math.MaxInt64
		} else {
			n = int64(lo)
		}
	}
	if !t.HasRank() {
		return 0, false
	}
	return n, true
}

// HasStaticShape reports whether t has a rank and no [Dynamic] dimension.
func HasStaticShape(t Shaped) bool {
	_, static := NumElements(t)
	return static
}

// ranked is the part that all ranked types have.
type ranked struct {
	base
	element ir.Type
	dims    []int64
	room    [4]int64 // for few of them, which then lie beside the rest
}

func (t *ranked) set(element ir.Type, dims []int64) {
	t.element, t.dims = element, append(t.room[:0], dims...)
}

// copyOf returns nil for an empty list. Where it is inlined, a short copy may stay on the stack.
func copyOf[T any](list []T) (c []T) {
	if len(list) > 0 {
		c = make([]T, len(list))
		copy(c, list)
	}
	return c
}

func (t *ranked) is(element ir.Type, dims []int64) bool {
	return t.element == element && slices.Equal(t.dims, dims)
}

// Element returns the type of the elements.
func (t *ranked) Element() ir.Type { return t.element }

// HasRank returns true.
func (*ranked) HasRank() bool { return true }

// Rank returns the number of dimensions.
func (t *ranked) Rank() int { return len(t.dims) }

// Dim returns the size of the i'th dimension.
func (t *ranked) Dim(i int) int64 { return t.dims[i] }

// Shape returns the size of each dimension.
func (t *ranked) Shape() []int64 { return copyOf(t.dims) }

// writeShape writes the name, the sizes and the element type.
func (t *ranked) writeShape(w *core.Writer, name string) {
	w.Text(name)
	for _, size := range t.dims {
		if size == Dynamic {
			w.Byte('?')
		} else {
			w.Int(size)
		}
		w.Byte('x')
	}
	w.Node(t.element)
}

func writeOptional(w *core.Writer, a ir.Attribute, elision core.Elision) {
	if a != nil {
		w.Text(", ")
		w.Elided(a, elision)
	}
}

func (t *ranked) checkSizes() error {
	for _, size := range t.dims {
		if size < 0 && size != Dynamic {
			return fmt.Errorf("expected a size of at least 0, or types.Dynamic, found %d", size)
		}
	}
	return nil
}

// unranked is the part that both unranked types have.
type unranked struct {
	base
	element ir.Type
}

// Element returns the type of the elements.
func (t *unranked) Element() ir.Type { return t.element }

// HasRank returns false.
func (*unranked) HasRank() bool { return false }

// Rank returns -1.
func (*unranked) Rank() int { return -1 }

// Dim returns [Dynamic].
func (*unranked) Dim(int) int64 { return Dynamic }

// Shape returns nil.
func (*unranked) Shape() []int64 { return nil }
