package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// A Dialect is a named family of ops, types and attributes. Each dialect package
// exports one, and package define makes one from declarations in Go. Two
// Dialects are the same if they are ==.
type Dialect interface {
	// Name returns the prefix of the dialect's ops, such as "arith".
	Name() string
	// Requires returns the dialects that must be loaded with this one.
	Requires() []Dialect
	// Define builds the dialect's definition. A Context calls it at most once.
	Define(*Context) DialectDefinition
}

// A DialectDefinition is what one Context knows of a dialect. Package define
// implements it, and gives it the further methods that other packages ask for.
type DialectDefinition interface {
	// OpNames returns the full names of the dialect's ops.
	OpNames() []string
	// Op returns the definition of the op with the i'th name.
	Op(i int) OpDefinition
	// AllowsUnknownOps reports whether other ops may have the dialect's prefix.
	AllowsUnknownOps() bool
}

// An OpDefinition is what one Context knows of a kind of op. Package define
// implements it, and gives it the further methods that other packages ask for.
type OpDefinition interface {
	// Traits returns the op's traits.
	Traits() Trait
	// Properties returns every property that the op can have, sorted by name,
	// each with the value that a new op gets, or nil.
	Properties() []NamedAttribute
	// Verify checks the op's own rules, before the ops within it are checked.
	Verify(*Operation) error
	// VerifyRegions checks the rules that rely on the ops within it being valid.
	VerifyRegions(*Operation) error
}

// A Trait is a fact about a kind of op that the core relies on. Traits combine with |.
type Trait uint32

// The traits.
const (
	// Terminator marks an op that must be the last of its block.
	Terminator Trait = 1 << iota
	// NoTerminator marks an op whose single-block regions need no terminator.
	NoTerminator
	// SingleBlock marks an op each of whose regions has at most one block.
	SingleBlock
	// GraphRegions marks an op in whose regions a use may precede its definition.
	GraphRegions
	// IsolatedFromAbove marks an op whose regions use no value from outside.
	IsolatedFromAbove
	// SymbolTable marks an op within which symbols' names are unique.
	SymbolTable
	// Symbol marks an op that its sym_name names.
	Symbol
	// ConstantLike marks an op with no operands that yields an attribute's value.
	ConstantLike
	// Commutative marks an op whose operands may be given in any order.
	Commutative
)

// An OpName is a kind of op in one Context: its name and, if it is registered,
// its definition. There is one for each name, so == compares them.
type OpName struct {
	// What is read for nearly every op comes first, in one line of the processor's cache.
	definition OpDefinition
	traits     Trait
	ref        slab.Ref[*OpName]
	defaults   []Attribute // of the properties
	name       string

	properties []string
	natives    []string // those of them that MLIR does not store as attributes
	simpleIn   *Context // ctx, if the op is registered and does not stand alone
	ctx        *Context
	dialect    DialectDefinition
}

func newOpName(ctx *Context, name string, definition OpDefinition) *OpName {
	n := &OpName{ctx: ctx, name: name, definition: definition}
	if dialect, rest, _ := strings.Cut(name, "."); rest != "" { // a name with no prefix is of no dialect
		n.dialect = ctx.Definition(dialect)
	}
	if definition != nil {
		n.traits = definition.Traits()
		for _, p := range definition.Properties() {
			n.properties = append(n.properties, p.Name)
			n.defaults = append(n.defaults, p.Value)
			if d, ok := definition.(interface{ IsNative(property string) bool }); ok && d.IsNative(p.Name) {
				n.natives = append(n.natives, p.Name)
			}
		}
	}
	if len(n.defaults) > maxProperties {
		panic(fmt.Sprintf("gomlir: %s has %d properties, and at most %d are possible", name, len(n.defaults), maxProperties))
	}
	if definition != nil && !n.standsAlone(shape{}) {
		n.simpleIn = ctx
	}
	ctx.numbering.Lock()
	defer ctx.numbering.Unlock()
	n.ref = slab.Numbered[*OpName](ctx.names.Add(n))
	return n
}

// String returns the full name, such as "arith.addi".
func (n *OpName) String() string { return n.name }

// Context returns the Context that the kind belongs to.
func (n *OpName) Context() *Context { return n.ctx }

// Dialect returns the part of the name before the first dot.
func (n *OpName) Dialect() string { return dialectOf(n.name) }

// DialectDefinition returns the definition of the op's dialect, or nil if the
// Context does not know that dialect. An unregistered op may have one.
func (n *OpName) DialectDefinition() DialectDefinition { return n.dialect }

// Definition returns the op's definition, or nil if it is unregistered.
func (n *OpName) Definition() OpDefinition { return n.definition }

// HasProperty reports whether the op's definition gives it the property.
func (n *OpName) HasProperty(name string) bool { return slices.Contains(n.properties, name) }

// Reserves reports whether an attribute with the name means one of the op's
// properties, and so cannot be a discardable one. That is so for all but the few
// properties that MLIR does not store as attributes.
func (n *OpName) Reserves(name string) bool {
	return n.HasProperty(name) && !slices.Contains(n.natives, name)
}

func dialectOf(op string) string {
	dialect, _, _ := strings.Cut(op, ".")
	return dialect
}

// A View is the base of an op's typed view, such as arith.AddIOp: a struct that
// embeds View and nothing else, and has accessors for the op's fields.
type View struct{ op *Operation }

// View returns the base for a typed view of op. [As] makes the whole view, and checks
// op's kind.
func (op *Operation) View() View { return View{op} }

// Op returns the op that v views, or nil for the zero view.
func (v View) Op() *Operation { return v.op }

// String returns the op as text.
func (v View) String() string { return v.op.String() }

// A Viewer is a typed view of one kind of op.
type Viewer interface {
	~struct{ View }
	// OpName returns the full name of that kind of op.
	OpName() string
}

// As returns op's typed view, and whether op is of V's kind. It returns false for
// a nil op, so the result of [Value.DefiningOp] can be passed straight to it.
func As[V Viewer](op *Operation) (view V, ok bool) {
	if op == nil {
		return view, false
	}
	if n := op.OpName(); n.name != view.OpName() || n.definition == nil {
		return view, false
	}
	return V{View{op}}, true
}
