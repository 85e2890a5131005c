package define

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/ir"
)

// A Dialect declares all that a dialect has.
type Dialect struct {
	Ops        []Op
	Types      []Type
	Attributes []Attribute
	// Directives holds what custom<Name> means in the dialect's formats.
	Directives map[string]Directive
	// AllowsUnknownOps lets ops that are not declared have the dialect's prefix.
	AllowsUnknownOps bool
	// KeepsUnknownTypes and KeepsUnknownAttributes keep as text those that have the dialect's
	// prefix and are not declared.
	KeepsUnknownTypes, KeepsUnknownAttributes bool
	// VerifyUnknownOp checks an op that AllowsUnknownOps lets in. It may be nil.
	VerifyUnknownOp func(op *ir.Operation) error
	// Constant creates a constant-like op of the value and type, for the folds of
	// the dialect's ops. It returns nil, having created nothing, if it cannot.
	Constant func(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value
	// Inlinable states that the dialect's ops mean the same in any function, so that pass
	// inline may copy them to a caller. Package function has the way to make exceptions.
	Inlinable bool
	// Jump is the full name of an op that passes its operands to its one successor, such
	// as "cf.br". It takes the place of the dialect's returns where a body of several
	// blocks is inlined; with none, such a body is not.
	Jump string
	// PortableBooleans is for a dialect that is shared with later versions of MLIR,
	// whose hexadecimal has a byte for each boolean where that of MLIR 22 has a bit.
	// The dialect's ops then read both, and write each boolean as true or false.
	PortableBooleans bool
	// VerifyAttribute checks a discardable attribute, on any op, whose name has
	// the dialect's prefix. It may be nil.
	VerifyAttribute func(op *ir.Operation, a ir.NamedAttribute) error
	// VerifyArgumentAttribute and VerifyResultAttribute check such an attribute on
	// the i'th argument or result of a function. They may be nil.
	VerifyArgumentAttribute, VerifyResultAttribute func(function *ir.Operation, i int, a ir.NamedAttribute) error
	// Bytecode stores types and attributes in fewer bytes than their text.
	Bytecode Encoding
}

// Each returns the declarations that some functions make. For hundreds of ops, a function
// for each and a table of them compile far faster than one literal.
//
//go:noinline
func Each[Declaration Op | Type | Attribute](functions []func() Declaration) []Declaration {
	declarations := make([]Declaration, len(functions))
	for i, declare := range functions {
		declarations[i] = declare()
	}
	return declarations
}

// Op returns the declaration of the named op, so that it can be added to. It
// panics if there is none.
func (d *Dialect) Op(name string) *Op {
	for i := range d.Ops {
		if d.Ops[i].Name == name {
			return &d.Ops[i]
		}
	}
	panic(fmt.Sprintf("gomlir: no op %q is declared", name))
}

// Define turns the declarations into the definition of the named dialect in ctx.
// It is what the Define method of an ir.Dialect returns.
//
// Each op, type and attribute is compiled when it is first used. A faulty one
// panics then, so call [Check] in a test.
//
//go:noinline
func (d *Dialect) Define(ctx *ir.Context, name string) ir.DialectDefinition {
	d = new(*d)
	d.addViews(ctx, name)
	def := &dialectDef{Dialect: d, ctx: ctx, name: name, attachments: ir.Local[attachments](ctx)}
	for i := range d.Ops {
		def.opNames = append(def.opNames, name+"."+d.Ops[i].Name)
	}
	indexFamily(&def.types, def, '!', d.Types)
	indexFamily(&def.attributes, def, '#', d.Attributes)
	if d.KeepsUnknownTypes {
		def.types.keepUnknown(func() node { return new(undeclaredType) })
	}
	if d.KeepsUnknownAttributes {
		def.attributes.keepUnknown(func() node { return new(undeclaredAttribute) })
	}
	return def
}

// Check returns every fault in a dialect's declarations, each with the name of
// the op, type or attribute, and of the field.
func Check(dialect ir.Dialect) error {
	def, ok := ir.NewContext().DefinitionOf(dialect).(*dialectDef)
	if !ok {
		return fmt.Errorf("dialect %s was not made by package define", dialect.Name())
	}
	faults := append(def.types.check(), def.attributes.check()...)
	seen := make(map[string]bool)
	for i, name := range def.opNames {
		op, err := compileOp(def, &def.Ops[i])
		if err == nil && op.SyntaxNeeds == "" {
			_, err = op.compileFormat()
		}
		if seen[name] {
			err = errors.New("it is declared twice")
		}
		seen[name] = true
		if err != nil {
			faults = append(faults, fmt.Errorf("op %s: %w", name, err))
		}
	}
	return errors.Join(faults...)
}

// DeclarationOf returns the declarations behind a dialect of ctx, or nil if it is
// not loaded or was not made by this package. They must not be changed.
func DeclarationOf(ctx *ir.Context, dialect string) *Dialect {
	if def, ok := ctx.Definition(dialect).(*dialectDef); ok {
		return def.Dialect
	}
	return nil
}

// A dialectDef is a dialect's definition in one Context.
type dialectDef struct {
	*Dialect
	ctx        *ir.Context
	name       string
	opNames    []string
	types      family
	attributes family
	readings   readings

	attachments *attachments
}

func (d *dialectDef) OpNames() []string      { return d.opNames }
func (d *dialectDef) AllowsUnknownOps() bool { return d.Dialect.AllowsUnknownOps }

func (d *dialectDef) Op(i int) ir.OpDefinition {
	op, err := compileOp(d, &d.Ops[i])
	must(op, err, "op", d.opNames[i])
	if op.VerifySymbolUses != nil {
		return symbolUser{op}
	}
	return op
}

func (d *dialectDef) VerifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if d.Dialect.VerifyAttribute == nil {
		return nil
	}
	return d.Dialect.VerifyAttribute(op, a)
}

func (d *dialectDef) VerifyUnknownOp(op *ir.Operation) error {
	if d.Dialect.VerifyUnknownOp == nil {
		return nil
	}
	return d.Dialect.VerifyUnknownOp(op)
}

// must panics if a declaration is faulty, which is a mistake in the program.
func must[T any](v T, err error, kind, name string) T {
	if err != nil {
		panic(fmt.Sprintf("gomlir: faulty declaration of %s %s: %v", kind, name, err))
	}
	return v
}
