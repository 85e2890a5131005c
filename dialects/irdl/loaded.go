package irdl

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// A loaded is a dialect that was made from its definition.
type loaded struct {
	name     string
	sketch   bool
	required []ir.Dialect
	literals []string // the attributes of its irdl.is ops
	kinds    []*kind
	ops      map[string]*operation
}

func (d *loaded) Name() string           { return d.name }
func (d *loaded) Requires() []ir.Dialect { return slices.Clone(d.required) }

func (d *loaded) require(other ir.Dialect) {
	if other != ir.Dialect(d) && !slices.Contains(d.required, other) {
		d.required = append(d.required, other)
	}
}

func (d *loaded) Define(ctx *ir.Context) ir.DialectDefinition {
	literals := make([]ir.Attribute, len(d.literals))
	for i, text := range d.literals {
		literals[i], _ = parser.ParseAttribute(ctx, text) // Load has tried it, with the same dialects
	}
	start := func() *matching { return &matching{literals: literals, sketch: d.sketch} }

	declaration := new(define.Dialect)
	for _, k := range d.kinds {
		if k.base[0] == '!' {
			declaration.Types = append(declaration.Types, declareKind(k, start, define.NewType, func() ir.Type { return new(loadedType) }))
		} else {
			declaration.Attributes = append(declaration.Attributes, declareKind(k, start, define.NewAttribute, func() ir.Attribute { return new(loadedAttribute) }))
		}
	}
	verify := func(op *ir.Operation) error {
		if o := d.ops[op.Name()[len(d.name+"."):]]; o != nil {
			return o.verify(op, start())
		}
		return op.Errorf("dialect %s has no such op", d.name)
	}
	if d.sketch { // its ops stay unregistered, so that the verifier assumes nothing of their traits
		declaration.AllowsUnknownOps, declaration.VerifyUnknownOp = true, verify
		declaration.KeepsUnknownTypes, declaration.KeepsUnknownAttributes = true, true
		return declaration.Define(ctx, d.name)
	}
	for _, name := range slices.Sorted(maps.Keys(d.ops)) {
		declaration.Ops = append(declaration.Ops, define.Op{
			Name:     name,
			Operands: []define.Value{{Name: "operands", Arity: define.Variadic}},
			Results:  []define.Value{{Name: "results", Arity: define.Variadic}},
			Regions:  []define.Region{{Name: "regions", Variadic: true}},
			Verify:   verify,
		})
	}
	return declaration.Define(ctx, d.name)
}

type (
	loadedType      struct{ define.TypeBase }
	loadedAttribute struct{ define.AttributeBase }
)

// A node is a type or an attribute.
type node interface {
	core.Node
	Context() *ir.Context
}

// A kind is the definition of a type or an attribute.
type kind struct {
	dialect    *loaded
	name, base string
	parameters []field
}

// declareKind returns the declaration of k, whose syntax is its parameters as attributes:
//
//	(<attribute, …>)?
func declareKind[N node](k *kind, start func() *matching, create func(*ir.Context, ir.Dialect, string, ...ir.Attribute) N, allocate func() N) define.Parametric[N] {
	declaration := define.Parametric[N]{Name: k.name, New: allocate}
	if k.dialect.sketch && len(k.parameters) == 0 {
		declaration.SyntaxNeeds = "its parameters in IRDL"
		return declaration
	}
	for _, p := range k.parameters {
		declaration.Parameters = append(declaration.Parameters, define.Parameter{Name: p.name})
	}
	declaration.Parse = func(p *asm.Parser, _ ir.Type) N {
		var given []ir.Attribute
		pos := p.Pos()
		if p.At("<") {
			p.List("<>", func() { given = append(given, p.Attribute()) })
		}
		if len(given) != len(k.parameters) {
			p.Failf(pos, "expected %s for %s, found %d", core.Counted(len(k.parameters), "parameter"), k.base, len(given))
		}
		return create(p.Context(), k.dialect, k.name, given...)
	}
	declaration.Print = func(p *asm.Printer, n N) {
		if parameters := k.parametersOf(n); len(parameters) > 0 {
			p.Print("<", parameters, ">")
		}
	}
	declaration.Verify = func(n N) error {
		m := start()
		for i, value := range k.parametersOf(n) {
			if err := m.check(k.parameters[i].constraint, value); err != nil {
				return fmt.Errorf("the parameter %s: %w", k.parameters[i].name, err)
			}
		}
		return nil
	}
	return declaration
}

func (k *kind) parametersOf(n node) []ir.Attribute {
	parameters := make([]ir.Attribute, len(k.parameters))
	for i := range parameters {
		parameters[i] = define.ParameterOf(n.(define.Instance), i)
	}
	return parameters
}
