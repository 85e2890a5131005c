package define

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// An opDef is an op's declaration, compiled for one Context.
type opDef struct {
	Op // a copy, which traits may add to

	formatOnce sync.Once
	format     *opFormat
	formatErr  error

	dialect           *dialectDef
	operands, results valueFields
	properties        []variable // sorted by name, as ops store them
	fields            map[string]field
	statesEffects     bool
	hasNative         bool
	returns           bool // it is ReturnLike

	checks, regionChecks []func(*ir.Operation) error
	widerChecks          []func(*ir.Operation) error               // the checks that are not local
	beyondFingerprint    func(*ir.Operation, *symbol.Tables) error // bound once
	derivations          []derivation
	terminator           string // the op that ends its regions implicitly
	inference            []step // from operands and properties to all results, or nil
	likeFirst            bool   // the inference is that its one result has the type of its first operand
	likeValue            bool   // or that of its first property
	hasHooks             bool   // it has Prepare or Infer

	plainConstant atomic.Bool // its view has been found not to be a Constant
}

// A symbolUser is an opDef that has the verifier's last check. The others lack the
// method, so that the verifier need not queue their ops.
type symbolUser struct{ *opDef }

func (d symbolUser) VerifySymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	return d.Op.VerifySymbolUses(op, tables)
}

// declared returns the opDef that def is, or nil.
func declared(def ir.OpDefinition) *opDef {
	switch def := def.(type) {
	case *opDef:
		return def
	case symbolUser:
		return def.opDef
	}
	return nil
}

func definitionOf(op *ir.Operation) *opDef {
	d := declared(op.Definition())
	if d == nil {
		panic("gomlir: " + op.Name() + " was not declared with package define")
	}
	return d
}

// OpDeclarationOf returns the declaration of op's kind, or nil if it has none. It
// must not be changed.
func OpDeclarationOf(op *ir.Operation) *Op {
	if d := declared(op.Definition()); d != nil {
		return &d.Op
	}
	return nil
}

// A variable is a property or a parameter, compiled for one Context.
type variable struct {
	Property
	fallback  ir.Attribute // the default
	trusted   ir.Attribute // the default, if it satisfies the constraint
	valueType ir.Type      // that a format leaves out
	isFlag    bool         // it is unit where it is present
}

func compileVariable(ctx *ir.Context, p Property) (variable, error) {
	v := variable{Property: p, valueType: p.Is.ValueType(ctx)}
	_, v.isFlag = p.Is.Build(ctx).(*attr.UnitAttr)
	v.isFlag = v.isFlag || p.Native && p.Default == "false" && p.Is.Holds(attr.Unit(ctx))
	if (p.Notation.Parse == nil) != (p.Notation.Print == nil) {
		return v, fmt.Errorf("field %s: its notation needs both Parse and Print", p.Name)
	}
	if p.Notation.Starts == nil && p.Optional {
		v.Notation.Starts = startOf(ctx, p.Is)
	}
	if p.Default != "" {
		err := reader.Run(ctx, p.Default, reader.DefaultConfig(), func(r *reader.Parser) { v.fallback = r.Attribute(nil) })
		if err != nil {
			return v, fmt.Errorf("field %s: the default %q: %s", p.Name, p.Default, err.Message)
		}
		if p.Is.Holds(v.fallback) {
			v.trusted = v.fallback
		}
	}
	return v, nil
}

// startOf returns the test for the first token of an optional attribute that can
// be no dictionary, and perhaps only a string, an array or a symbol.
func startOf(ctx *ir.Context, c is.Attribute) func(*asm.Parser) bool {
	text, list, name := c.Holds(attr.StringOf(ctx, "")), c.Holds(attr.ArrayOf(ctx)), c.Holds(attr.SymbolRefOf(ctx, ""))
	switch {
	case c.Holds(attr.DictionaryOf(ctx)):
		return nil
	case c.Holds(attr.I64(ctx, 0)):
	case text && !list && !name:
		return (*asm.Parser).AtString
	case list && !text && !name:
		return func(p *asm.Parser) bool { return p.At("[") }
	case name && !text && !list:
		return (*asm.Parser).AtSymbol
	}
	return func(p *asm.Parser) bool { return p.AtAttribute() && !p.At("{") } // that opens a region or an attr-dict
}

// isSet reports whether a value says more than its absence would.
func (v *variable) isSet(value ir.Attribute) bool { return value != nil && value != v.fallback }

func compileOp(dialect *dialectDef, op *Op) (*opDef, error) {
	d := &opDef{Op: *op, dialect: dialect, fields: make(map[string]field)}
	d.operands = valueFields{fields: op.Operands, sizing: op.OperandSizes, kind: operandField}
	d.results = valueFields{fields: op.Results, sizing: op.ResultSizes, kind: resultField}
	if err := d.compileProperties(); err != nil {
		return nil, err
	}
	if err := cmp.Or(d.indexFields(), d.operands.compile(d), d.results.compile(d), d.compileSuccessors()); err != nil {
		return nil, err
	}
	switch {
	case op.Name == "":
		return nil, errors.New("it has no name")
	case (op.Parse == nil) != (op.Print == nil):
		return nil, errors.New("it needs both Parse and Print")
	}
	for _, t := range op.Traits {
		if err := d.addTrait(t); err != nil {
			return nil, fmt.Errorf("trait %s: %w", t.Name, err)
		}
	}
	if err := d.compileFlow(); err != nil {
		return nil, err
	}
	d.planInference()
	d.beyondFingerprint = d.verifyBeyondFingerprint
	d.hasHooks = d.Prepare != nil || d.Infer != nil
	hasEffects := func(v Value) bool { return v.Effects != 0 }
	d.statesEffects = op.Effects != 0 || op.Accesses != nil ||
		slices.ContainsFunc(op.Operands, hasEffects) || slices.ContainsFunc(op.Results, hasEffects)
	return d, nil
}

func (d *opDef) compileProperties() error {
	ctx := d.dialect.ctx
	for _, p := range d.Op.Properties {
		v, err := compileVariable(ctx, p)
		if err != nil {
			return err
		}
		d.properties, d.hasNative = append(d.properties, v), d.hasNative || p.Native
	}
	for _, values := range [...]*valueFields{&d.operands, &d.results} {
		if values.sizing == BySegments {
			d.properties = append(d.properties, variable{
				Property: Property{Name: values.sizesName(), Is: is.DenseArrayAttr(is.SignlessInteger(32))},
				fallback: attr.DenseArrayOf(types.I32(ctx), make([]int32, len(values.fields))),
			})
		}
	}
	slices.SortFunc(d.properties, func(a, b variable) int { return strings.Compare(a.Name, b.Name) })
	return nil
}

func (d *opDef) indexFields() (err error) {
	add := func(name string, kind fieldKind, i int, misplaced bool) {
		switch _, taken := d.fields[name]; {
		case name == "":
			err = fmt.Errorf("%v %d has no name", kind, i)
		case taken:
			err = fmt.Errorf("field %s: another field has that name", name)
		case misplaced:
			err = fmt.Errorf("field %s: only the last %v may be variadic", name, kind)
		}
		d.fields[name] = field{kind, i}
	}
	for i, v := range d.Operands {
		add(v.Name, operandField, i, false)
	}
	for i, v := range d.Results {
		add(v.Name, resultField, i, false)
	}
	for i, p := range d.properties {
		add(p.Name, propertyField, i, false)
	}
	for i, r := range d.Regions {
		add(r.Name, regionField, i, r.Variadic && i < len(d.Regions)-1)
	}
	for i, s := range d.Successors {
		add(s.Name, successorField, i, s.Variadic && i < len(d.Successors)-1)
	}
	return err
}

func (d *opDef) Traits() ir.Trait {
	if d.terminator != "" {
		return d.Core | ir.SingleBlock
	}
	return d.Core
}

func (d *opDef) Properties() []ir.NamedAttribute {
	list := make([]ir.NamedAttribute, len(d.properties))
	for i, p := range d.properties {
		list[i].Name = p.Name
		if !p.Optional {
			list[i].Value = p.fallback
		}
	}
	return list
}

// IsNative tells package ir which properties an attr-dict never holds.
func (d *opDef) IsNative(property string) bool {
	if !d.hasNative {
		return false
	}
	f, ok := d.fields[property]
	return ok && f.kind == propertyField && d.properties[f.index].Native
}
