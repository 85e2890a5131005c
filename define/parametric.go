package define

import (
	"iter"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Type declares a kind of type.
type Type = Parametric[ir.Type]

// An Attribute declares a kind of attribute.
type Attribute = Parametric[ir.Attribute]

// A Parametric declares a kind of type or attribute, each of which is a list of
// parameters. Every parameter is stored as an attribute: see [Notation] for how.
type Parametric[N node] struct {
	// Name is the name less the dialect's: "ptr" for !llvm.ptr.
	Name string
	// Keyword is what the text has in place of Name, where several kinds share
	// one. The first of them then reads all.
	Keyword    string
	Parameters []Parameter
	// New returns a pointer to a new struct that embeds [TypeBase] or
	// [AttributeBase], so that a type switch tells this kind from others.
	New func() N

	// Format is the syntax of what follows the name, in the notation of ODS.
	Format string
	// TrailingComma lets a comma follow the last entry of a struct(…) in Format.
	TrailingComma bool
	// Parse and Print are hand-written syntax in place of a Format. For an
	// attribute, Parse is given the type that follows it, or nil.
	Parse func(p *asm.Parser, t ir.Type) N
	Print func(p *asm.Printer, n N)
	// SyntaxNeeds names the functions that the syntax waits for, such as "parseBusType and
	// printBusType". While there is neither a Parse nor a Format that compiles, what is
	// read is kept as text, and one that is made from parameters is not valid.
	SyntaxNeeds string
	// Alias gives the name from which the printer makes an alias, or "" for none.
	Alias func(n N) string
	// Verify checks the invariants that the parameters' constraints do not. Its
	// error is plain text: the place is added by whoever reports it.
	Verify func(n N) error
}

// A node is a type or an attribute.
type node interface {
	core.Node
	Context() *ir.Context
}

// A Parameter declares one part of a type or attribute.
type Parameter struct {
	Name string
	Is   is.Attribute
	// Notation is how a format writes the parameter. By default that is as any attribute.
	Notation Notation
	// Optional lets the parameter be nil. An empty list counts as nil.
	Optional bool
	// Default is the stored attribute as MLIR text, such as "0 : i64". It takes
	// the place of nil, and a format leaves out a value that equals it.
	Default string
	// IsType marks the parameter that holds an attribute's own type, which is
	// written after it, as in #demo.one : i32.
	IsType bool
}

// An instance is what TypeBase and AttributeBase have in common.
type instance struct {
	kind       *kindDef
	parameters []ir.Attribute
	text       *unparsed // in place of the parameters, or nil
}

func (i *instance) self() *instance { return i }

// An Instance is a type or attribute that was declared with this package.
type Instance interface {
	core.Node
	self() *instance
}

type (
	typeHeader      = core.TypeHeader
	attributeHeader = core.AttributeHeader
)

// A TypeBase makes the struct that embeds it an ir.Type.
type TypeBase struct {
	typeHeader
	instance
}

// Context returns the Context that owns the type.
func (t *TypeBase) Context() *ir.Context { return core.OwnerOf(t).(*ir.Context) }

// String returns the type as MLIR text.
func (t *TypeBase) String() string { return core.Text(t) }

// An AttributeBase makes the struct that embeds it an ir.Attribute.
type AttributeBase struct {
	attributeHeader
	instance
}

// Context returns the Context that owns the attribute.
func (a *AttributeBase) Context() *ir.Context { return core.OwnerOf(a).(*ir.Context) }

// String returns the attribute as MLIR text.
func (a *AttributeBase) String() string { return core.Text(a) }

// Contents iterates over the parameters that are not nil.
func (a *AttributeBase) Contents() iter.Seq[ir.Attribute] {
	return func(yield func(ir.Attribute) bool) {
		for _, p := range a.parameters {
			if p != nil && !yield(p) {
				return
			}
		}
	}
}

// ParameterOf returns the i'th parameter of a type or attribute, or nil if that is absent.
//
//go:noinline
func ParameterOf(n Instance, i int) ir.Attribute { return n.self().parameters[i] }

// NameOf returns the full name of n's kind, such as "llvm.ptr".
func NameOf(n Instance) string { return n.self().kind.fullName() }

// NewType returns the dialect's type of the named kind with the parameters,
// loading the dialect if need be. A nil parameter gets its default. If they break
// an invariant, the result is a type that package verify refuses.
//
//go:noinline
func NewType(ctx *ir.Context, dialect ir.Dialect, name string, parameters ...ir.Attribute) ir.Type {
	return ctx.DefinitionOf(dialect).(*dialectDef).types.named(name).intern(parameters).(ir.Type)
}

// NewAttribute is [NewType] for attributes.
//
//go:noinline
func NewAttribute(ctx *ir.Context, dialect ir.Dialect, name string, parameters ...ir.Attribute) ir.Attribute {
	return ctx.DefinitionOf(dialect).(*dialectDef).attributes.named(name).intern(parameters).(ir.Attribute)
}
