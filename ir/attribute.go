package ir

import "github.com/gomlir/gomlir/internal/base/core"

// A Type is the type of a value. Types are immutable and interned, so ==
// compares them. Package types has the builtin ones, and package define is the
// way to add others.
type Type interface {
	core.Type
	// Context returns the Context that owns the type.
	Context() *Context
	// String returns the type as MLIR text.
	String() string
}

// An Attribute is constant data. Attributes are immutable and interned, so ==
// compares them. Package attr has the builtin ones, and package define is the
// way to add others.
type Attribute interface {
	core.Attribute
	// Context returns the Context that owns the attribute.
	Context() *Context
	// String returns the attribute as MLIR text.
	String() string
}

// A NamedAttribute is an entry in a dictionary of attributes.
type NamedAttribute struct {
	Name  string
	Value Attribute
}
