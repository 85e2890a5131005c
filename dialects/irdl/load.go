package irdl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// LoadFile is [Load] for a file of text or bytecode. Its constraints may name the types and
// attributes of the known dialects.
func LoadFile(path string, known ...ir.Dialect) ([]ir.Dialect, error) {
	ctx := ir.NewContext(known...)
	ctx.Load(Dialect)
	names := ir.Local[looseNames](ctx)
	names.allowed = true
	module, err := parser.ParseFile(ctx, path)
	if err != nil {
		return nil, err
	}
	names.allowed = isSketch(module)
	return Load(module)
}

// Load returns a dialect for each irdl.dialect within root. They keep nothing of root or of
// its Context, and serve any number of others. It is an error for one to have the name of a
// dialect that root's Context knows.
func Load(root *ir.Operation) ([]ir.Dialect, error) {
	if err := verify.Op(root); err != nil {
		return nil, err
	}
	l := &loader{sketch: isSketch(root), kinds: map[*ir.Operation]*kind{}}
	var definitions []DialectDeclOp
	var dialects []ir.Dialect
	for op := range root.Walk() {
		definition, ok := ir.As[DialectDeclOp](op)
		if !ok {
			continue
		}
		name := definition.SymName()
		switch {
		case name == "builtin" || named(op.Context().Dialects(), name) != nil || named(dialects, name) != nil:
			return nil, op.Errorf("there is already a dialect named %s", name)
		case name == "" || strings.ContainsAny(name, "!#."):
			return nil, op.Errorf("%q is not a valid name for a dialect", name)
		}
		d := &loaded{name: name, sketch: l.sketch, ops: map[string]*operation{}}
		if err := l.declareKinds(d, definition); err != nil {
			return nil, err
		}
		definitions, dialects = append(definitions, definition), append(dialects, d)
	}
	for i, definition := range definitions {
		l.dialect = dialects[i].(*loaded)
		if err := l.define(definition); err != nil {
			return nil, err
		}
	}
	return dialects, nil
}

func named(dialects []ir.Dialect, name string) ir.Dialect {
	if i := slices.IndexFunc(dialects, func(d ir.Dialect) bool { return d.Name() == name }); i >= 0 {
		return dialects[i]
	}
	return nil
}

// isSketch reports whether root has any of the marks of tblgen-to-irdl.
func isSketch(root *ir.Operation) bool {
	stringType := attr.StringOf(root.Context(), "!builtin.string")
	for op := range root.Walk() {
		name, _ := symbol.Name(op)
		_, isCpp := ir.As[CPredOp](op)
		if isCpp || strings.IndexAny(name, "!#") == 0 || op.Property("base_name") == stringType {
			return true
		}
	}
	return false
}

// A loader turns definitions into dialects.
type loader struct {
	sketch  bool
	kinds   map[*ir.Operation]*kind // by their irdl.type or irdl.attribute
	tables  symbol.Tables
	dialect *loaded                   // that is being defined
	made    map[*ir.Value]*constraint // within the op, type or attribute that is being defined
}

// declareKinds names a dialect's types and attributes, so that any constraint can refer to them.
func (l *loader) declareKinds(d *loaded, definition DialectDeclOp) error {
	sigils, seen := map[string]string{TypeOp{}.OpName(): "!", AttributeOp{}.OpName(): "#"}, map[string]bool{}
	for op := range definition.Body().Entry().Ops() {
		sigil := sigils[op.Name()]
		if sigil == "" {
			continue
		}
		name, _ := symbol.Name(op)
		name = strings.TrimLeft(name, "!#")
		k := &kind{dialect: d, name: name, base: sigil + d.name + "." + name}
		if seen[k.base] {
			return op.Errorf("%s is defined twice", k.base)
		}
		seen[k.base], l.kinds[op], d.kinds = true, k, append(d.kinds, k)
	}
	return nil
}

func (l *loader) define(definition DialectDeclOp) error {
	for op := range definition.Body().Entry().Ops() {
		k, o := l.kinds[op], new(operation)
		if declared, ok := ir.As[OperationOp](op); ok {
			l.dialect.ops[declared.SymName()] = o
		} else if k == nil {
			continue
		}
		l.made = map[*ir.Value]*constraint{}
		for part := range op.Region(0).Entry().Ops() {
			if err := l.addPart(part, k, o); err != nil {
				return err
			}
		}
	}
	return nil
}

// addPart adds an op within a definition to that: to the kind k, or else to o.
func (l *loader) addPart(op *ir.Operation, k *kind, o *operation) (err error) {
	args := make([]*constraint, op.NumOperands())
	for i := range args {
		if args[i] = l.made[op.Operand(i)]; args[i] == nil {
			return op.Errorf("expected operand %d to be a constraint of the same definition", i)
		}
	}
	view, _ := define.As[define.View](op)
	switch view := view.(type) {
	case ParametersOp:
		k.parameters = fieldsOf(view.Names(), args, nil)
	case OperandsOp:
		o.operands = fieldsOf(view.Names(), args, view.Variadicity())
	case ResultsOp:
		o.results = fieldsOf(view.Names(), args, view.Variadicity())
	case AttributesOp:
		o.attributes = fieldsOf(view.AttributeValueNames(), args, nil)
	case RegionsOp:
		o.regions = fieldsOf(view.Names(), args, nil)
	default:
		c := &constraint{args: args}
		if err = l.setForm(c, op, view); err == nil {
			l.made[op.Result(0)] = c
		}
	}
	return err
}

func (l *loader) setForm(c *constraint, op *ir.Operation, view define.View) error {
	switch view := view.(type) {
	case RegionOp:
		blocks, _ := view.NumberOfBlocks()
		c.form, c.blocks, c.hasArguments = regionForm, int(blocks), view.ConstrainedArguments()
	case AnyOp, CPredOp:
		c.form, c.bases.all = anyForm, true
	case AllOfOp:
		c.form, c.bases = allOfForm, c.args[0].bases
	case AnyOfOp:
		c.form = anyOfForm
		if distinct := c.bases.unite(c.args); !distinct && !l.sketch {
			return op.Errorf("expected alternatives that can be told apart: none may be irdl.any, and no two irdl.parametric of one base")
		}
	case IsOp:
		c.form, c.literal = isForm, len(l.dialect.literals)
		return l.addLiteral(op, view.Expected())
	case ParametricOp:
		c.form = parametricForm
		return l.refer(c, op, view.BaseType())
	case BaseOp:
		c.form = baseForm
		if name, ok := view.BaseName(); ok {
			return l.setBase(c, op, name)
		}
		return l.refer(c, op, view.BaseRef())
	default:
		return op.Errorf("expected a constraint or a list of fields, found this op")
	}
	return nil
}

// refer gives c the base that a symbol defines.
func (l *loader) refer(c *constraint, op *ir.Operation, name *attr.SymbolRef) error {
	k := l.kinds[definitionOf(op, &l.tables, name)]
	if k == nil {
		return op.Errorf("expected %v to be defined within what is loaded", name)
	}
	l.dialect.require(k.dialect)
	c.base = k.base
	if c.form == parametricForm {
		c.bases.parametric = []*kind{k}
	}
	return nil
}

func (l *loader) setBase(c *constraint, op *ir.Operation, name string) error {
	c.base = name
	ctx, asAttribute := op.Context(), "#"+name[1:]
	switch dialect, _, _ := strings.Cut(name[1:], "."); {
	case l.sketch && isBuiltinBase(ctx, asAttribute): // tblgen-to-irdl gives attributes the sigil of types
		c.otherBase = asAttribute
	case isBuiltinBase(ctx, name):
	case declares(define.DeclarationOf(ctx, dialect), name):
		l.dialect.require(named(ctx.Dialects(), dialect))
	case l.sketch:
		c.form = anyForm
	default:
		return op.Errorf("no known dialect has a type or attribute named %q", name)
	}
	return nil
}

// addLiteral keeps the attribute of an irdl.is as text, for each Context to read.
func (l *loader) addLiteral(op *ir.Operation, a ir.Attribute) error {
	var unknown string
	note := func(part any) {
		switch part := part.(type) {
		case define.Instance:
			dialect, _, _ := strings.Cut(define.NameOf(part), ".")
			if d := named(op.Context().Dialects(), dialect); d != nil {
				l.dialect.require(d)
			}
		case *types.Opaque:
			unknown = cmp.Or(unknown, part.Dialect())
		case *attr.Opaque:
			unknown = cmp.Or(unknown, part.Dialect())
		}
	}
	parts := attr.Replacer{
		Type:      func(t ir.Type) ir.Type { note(t); return t },
		Attribute: func(a ir.Attribute) ir.Attribute { note(a); return a },
	}
	parts.InAttribute(a)
	if unknown != "" {
		return op.Errorf("expected an attribute of known dialects, found one that uses %s", unknown)
	}
	text := a.String()
	if _, err := parser.ParseAttribute(op.Context(), text); err != nil {
		return op.Errorf("expected an attribute that can be written as text: %v", err)
	}
	l.dialect.literals = append(l.dialect.literals, text)
	return nil
}
