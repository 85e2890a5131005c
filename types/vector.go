package types

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Vector is the type of SIMD values, such as vector<4x[8]xf32>. A dimension in
// brackets is scalable: its size is a multiple, fixed by the hardware, of the
// one given.
type Vector struct {
	ranked
	scalable []bool // nil if no dimension is
}

// A VectorElement is a dialect's type that may be the element of a vector, as
// integers, floats and index may.
type VectorElement interface {
	ir.Type
	// IsVectorElement marks the type, and does nothing.
	IsVectorElement()
}

// VectorOf returns the vector type of the element type and fixed shape.
func VectorOf(element ir.Type, shape ...int64) *Vector { return ScalableVectorOf(element, shape, nil) }

// ScalableVectorOf returns the vector type in which dimension i is scalable if
// scalable[i] is true. It panics unless scalable is empty or as long as shape.
func ScalableVectorOf(element ir.Type, shape []int64, scalable []bool) *Vector {
	if len(scalable) != 0 && len(scalable) != len(shape) {
		panic(fmt.Sprintf("gomlir: %d scalable flags for %d dimensions", len(scalable), len(shape)))
	}
	if !slices.Contains(scalable, true) {
		scalable = nil
	}
	k := core.KeyOf(element)
	k.Ints(shape)
	for _, s := range scalable {
		k.Bool(s)
	}
	return core.Intern(&k, &syntax,
		func(t *Vector) bool { return t.is(element, shape) && slices.Equal(t.scalable, scalable) },
		func() *Vector {
			t := &Vector{scalable: slices.Clone(scalable)}
			t.set(element, shape)
			return t
		})
}

// IsScalable reports whether any dimension is scalable.
func (t *Vector) IsScalable() bool { return t.scalable != nil }

// IsScalableDim reports whether the i'th dimension is scalable.
func (t *Vector) IsScalableDim(i int) bool { return t.scalable != nil && t.scalable[i] }

// ScalableDims returns, for each dimension, whether it is scalable.
func (t *Vector) ScalableDims() []bool {
	flags := make([]bool, len(t.dims))
	copy(flags, t.scalable)
	return flags
}

func (t *Vector) write(w *core.Writer) {
	w.Text("vector<")
	for i, size := range t.dims {
		if t.IsScalableDim(i) {
			w.Byte('[')
			w.Int(size)
			w.Byte(']')
		} else {
			w.Int(size)
		}
		w.Byte('x')
	}
	w.Node(t.element)
	w.Byte('>')
}

func (t *Vector) check() error {
	for _, size := range t.dims {
		if size <= 0 {
			return fmt.Errorf("expected each size of a vector to be at least 1, found %d", size)
		}
	}
	switch t.element.(type) {
	case *Integer, *IndexType, *Float, *Opaque, VectorElement:
		return nil
	}
	return fmt.Errorf("a vector cannot have elements of type %v", t.element)
}
