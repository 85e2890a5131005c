package types

import (
	"cmp"
	"fmt"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A MemRef is the type of references to memory of known rank, such as
// memref<?x4xf32, strided<[4, 1], offset: ?>, 1>: a shape and an element type,
// then a layout and a memory space, which are both optional.
type MemRef struct {
	ranked
	layout, space ir.Attribute
}

// A MemRefElement is a dialect's type that may be the element of a memref.
type MemRefElement interface {
	ir.Type
	// IsMemRefElement marks the type, and does nothing.
	IsMemRefElement()
}

// A Layout is an attribute, other than an *affinemap.Map, that says where in
// memory a memref's elements are. An *attr.Strided is one.
type Layout interface {
	ir.Attribute
	// AffineMap returns the map from indices to positions.
	AffineMap() *affinemap.Map
}

// MemRefOf returns the memref type of the element type and shape, in row-major
// order and the default memory space.
func MemRefOf(element ir.Type, shape ...int64) *MemRef { return memRefOf(element, shape, nil, nil) }

func memRefOf(element ir.Type, shape []int64, layout, space ir.Attribute) *MemRef {
	k := core.KeyOf(element)
	k.Ints(shape)
	k.Optional(layout)
	k.Optional(space)
	return core.Intern(&k, &syntax,
		func(t *MemRef) bool { return t.is(element, shape) && t.layout == layout && t.space == space },
		func() *MemRef {
			t := &MemRef{layout: layout, space: space}
			t.set(element, shape)
			return t
		})
}

// Layout returns an *affinemap.Map, a [Layout] or an *attr.Opaque, or nil for
// row-major order.
func (t *MemRef) Layout() ir.Attribute { return t.layout }

// WithLayout returns t with another layout: an *affinemap.Map, a [Layout] or an
// *attr.Opaque. Both nil and the identity map mean row-major order.
func (t *MemRef) WithLayout(layout ir.Attribute) *MemRef {
	if m, ok := layout.(*affinemap.Map); ok && m.IsIdentity() && m.NumDims() == t.Rank() {
		layout = nil
	}
	return memRefOf(t.element, t.dims, layout, t.space)
}

// LayoutMap returns the layout as a map from indices to positions, or nil if it
// is of a dialect that is not known.
func (t *MemRef) LayoutMap() *affinemap.Map {
	switch layout := t.layout.(type) {
	case nil:
		return affinemap.Identity(t.Context(), t.Rank())
	case *affinemap.Map:
		return layout
	case Layout:
		return layout.AffineMap()
	}
	return nil
}

// MemorySpace returns the memory space, or nil for the default one.
func (t *MemRef) MemorySpace() ir.Attribute { return t.space }

// WithMemorySpace returns t in another memory space: an integer, a string, a
// dictionary or a dialect's attribute. Both nil and zero mean the default one.
func (t *MemRef) WithMemorySpace(space ir.Attribute) *MemRef {
	return memRefOf(t.element, t.dims, t.layout, normalSpace(space))
}

func normalSpace(space ir.Attribute) ir.Attribute {
	if space != nil {
		if _, isDefault := core.AsMemorySpace(space); isDefault {
			return nil
		}
	}
	return space
}

func (t *MemRef) write(w *core.Writer) {
	t.writeShape(w, "memref<")
	writeOptional(w, t.layout, core.WithoutDefault)
	writeOptional(w, t.space, core.WithoutDefault)
	if t.space == nil && isUnregistered(t.layout) {
		w.Text(", 0") // by itself it would be read as the memory space
	}
	w.Byte('>')
}

// isUnregistered reports whether a is an *attr.Opaque.
func isUnregistered(a ir.Attribute) bool {
	_, ok := a.(interface {
		Dialect() string
		Body() string
		Type() ir.Type
	})
	return ok
}

func (t *MemRef) check() error {
	return cmp.Or(t.checkSizes(), checkMemRefParts(t.element, t.space), t.checkLayout())
}

func (t *MemRef) checkLayout() error {
	if t.layout == nil || isUnregistered(t.layout) {
		return nil
	}
	switch m := t.LayoutMap(); {
	case m == nil:
		return fmt.Errorf("expected an affine map or strides as a memref's layout, found %v", t.layout)
	case m.NumDims() != t.Rank():
		return fmt.Errorf("expected a layout of %d dimensions, as the memref has, found %v", t.Rank(), t.layout)
	}
	return nil
}

func checkMemRefParts(element ir.Type, space ir.Attribute) error {
	switch element.(type) {
	case *Integer, *IndexType, *Float, *Complex, *Vector, *MemRef, *UnrankedMemRef, MemRefElement:
	default:
		return fmt.Errorf("a memref cannot have elements of type %v", element)
	}
	allowed := true
	switch space.(type) {
	case nil:
	case *affinemap.Map, *affinemap.Set, Layout:
		allowed = false
	default:
		allowed, _ = core.AsMemorySpace(space)
	}
	if !allowed {
		return fmt.Errorf("expected an integer, a string, a dictionary or a dialect's attribute as a memory space, found %v", space)
	}
	return nil
}

// An UnrankedMemRef is the type of memrefs of any rank, such as memref<*xf32>.
type UnrankedMemRef struct {
	unranked
	space ir.Attribute
}

// UnrankedMemRefOf returns the unranked memref type of the element type, in a
// memory space that is nil for the default one.
func UnrankedMemRefOf(element ir.Type, space ir.Attribute) *UnrankedMemRef {
	space = normalSpace(space)
	k := core.KeyOf(element)
	k.Optional(space)
	return core.Intern(&k, &syntax,
		func(t *UnrankedMemRef) bool { return t.element == element && t.space == space },
		func() *UnrankedMemRef { return &UnrankedMemRef{unranked{element: element}, space} })
}

// MemorySpace returns the memory space, or nil for the default one.
func (t *UnrankedMemRef) MemorySpace() ir.Attribute { return t.space }

func (t *UnrankedMemRef) write(w *core.Writer) {
	w.Text("memref<*x")
	w.Node(t.element)
	writeOptional(w, t.space, core.WithoutDefault)
	w.Byte('>')
}

func (t *UnrankedMemRef) check() error { return checkMemRefParts(t.element, t.space) }
