// Package types holds MLIR's builtin types.
//
// Each kind of type is a Go type, such as *[Integer] or *[MemRef], so a type
// switch tells them apart. Types are interned: a constructor returns the same
// pointer for the same arguments, and == compares them.
//
//	row := types.TensorOf(types.F32(ctx), types.Dynamic, 4) // tensor<?x4xf32>
//	if t, ok := value.Type().(types.Shaped); ok && t.Element() == types.F32(ctx) { … }
//
// A constructor returns no error. Given arguments that break an invariant, such
// as a vector of no elements, it returns a type that package verify refuses.
package types

import (
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A builtin is any type of this package.
type builtin interface {
	ir.Type
	write(*core.Writer)
	check() error
}

type base struct{ core.TypeHeader }

// Context returns the Context that owns the type.
func (b *base) Context() *ir.Context { return core.OwnerOf(b).(*ir.Context) }

// String returns the type as MLIR text. Once it has repeated some megabytes of
// shared parts, it has an ellipsis for the rest of those.
func (b *base) String() string { return core.Text(b) }

func (*base) check() error { return nil }

// A tuple with more members than this is printed through an alias.
const longTuple = 16

var syntax = core.Syntax{
	Builtin: true,
	Write:   func(w *core.Writer, n core.Node) { n.(builtin).write(w) },
	Check:   func(n core.Node) error { return n.(builtin).check() },
	Alias: func(n core.Node) string {
		if t, ok := n.(*Tuple); ok && len(t.members) > longTuple {
			return "tuple"
		}
		return ""
	},
}
