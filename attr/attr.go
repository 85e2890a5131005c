// Package attr holds MLIR's builtin attributes: the constant data of the IR.
// Affine maps and sets, which are attributes too, are in package affinemap.
//
// Each kind of attribute is a Go type, such as *[Integer] or *[Dense], so a type
// switch tells them apart. Attributes are interned: a constructor returns the
// same pointer for the same arguments, and == compares them. Small ones live as
// long as their Context. Large ones, and those that hold them, are freed with
// the last op that uses them.
//
//	weights := attr.DenseOf(types.TensorOf(types.F32(ctx), 2), []float32{0.5, 2})
//	values, err := attr.Values[float32](weights)
//
// A constructor returns no error. Given arguments that break an invariant, such
// as too few elements, it returns an attribute that package verify refuses.
package attr

import (
	"iter"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Typed is an attribute that has a type, such as 1 : i32.
type Typed interface {
	ir.Attribute
	// Type returns the attribute's type.
	Type() ir.Type
}

// A builtin is any attribute of this package.
type builtin interface {
	ir.Attribute
	write(*core.Writer)
	check() error
}

type base struct{ core.AttributeHeader }

// Context returns the Context that owns the attribute.
func (b *base) Context() *ir.Context { return core.OwnerOf(b).(*ir.Context) }

// String returns the attribute as MLIR text. Once it has repeated some megabytes of
// shared parts, it has an ellipsis for the rest of those.
func (b *base) String() string { return core.Text(b) }

func (*base) check() error { return nil }

var syntax = core.Syntax{
	Builtin: true,
	Write:   func(w *core.Writer, n core.Node) { n.(builtin).write(w) },
	Check:   func(n core.Node) error { return n.(builtin).check() },
	Alias: func(n core.Node) string {
		switch a := n.(type) {
		case *Location:
			return "loc"
		case *Distinct:
			if _, bare := a.referenced.(*UnitAttr); !bare {
				return "distinct"
			}
		}
		return ""
	},
	MemorySpace: func(n core.Node) (allowed, isDefault bool) {
		switch n.(type) {
		case *String, *Dictionary, *Opaque:
			return true, false
		}
		return false, false
	},
}

// writeType writes the type that follows a value, unless the reader knows it.
func writeType(w *core.Writer, t ir.Type) {
	if _, none := t.(*types.NoneType); !none && w.Elision != core.WithoutType {
		w.Text(" : ")
		w.Node(t)
	}
}

// A Container is an attribute that holds others. Dialects' attributes are
// Containers of their parameters.
type Container interface {
	ir.Attribute
	// Contents iterates over the attributes directly within this one.
	Contents() iter.Seq[ir.Attribute]
}

// Walk iterates over a and the attributes within it, each before those that it
// holds. It does not look into types, and visits a shared [Container] once.
func Walk(a ir.Attribute) iter.Seq[ir.Attribute] {
	return func(yield func(ir.Attribute) bool) { walk(a, nil, yield) }
}

func walk(a ir.Attribute, seen map[Container]bool, yield func(ir.Attribute) bool) bool {
	c, ok := a.(Container)
	if !ok {
		return yield(a)
	}
	if seen[c] {
		return true
	}
	if seen == nil {
		seen = make(map[Container]bool)
	}
	seen[c] = true
	if !yield(a) {
		return false
	}
	for inner := range c.Contents() {
		if !walk(inner, seen, yield) {
			return false
		}
	}
	return true
}
