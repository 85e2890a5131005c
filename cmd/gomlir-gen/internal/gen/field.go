package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// An op is an op's definition with what all its parts of the package share.
type op struct {
	*ods.Op
	subject subject
	index   int      // among the dialect's ops, or -1 if they are declared by hand and may move
	solved  bool     // its result types follow from its constraints and traits
	fields  []*field // results, arguments, successors, regions

	relatedByHand bool // a hand-written function stands for a predicate on it
}

// A role tells which part of an op a field is.
type role int

const (
	result role = iota
	operand
	property
	successor
	region
)

func (r role) String() string {
	return [...]string{"result", "operand", "property", "successor", "region"}[r]
}

// A field is a named part of an op.
type field struct {
	role     role
	name     string
	ident    string // in Go
	arity    ods.Arity
	position int // among the op's values or the like of its role, or -1 if that varies

	value  *ods.Value  // of an operand or a result
	region *ods.Region // of a region

	implied *implication // gives it to a builder that lacks it, or is nil
	passes  string       // for a successor, the field of operands that it is given
	rare    bool         // it is a list of operands that is usually empty

	// These are of a region that a hand-written function fills: its name, and the
	// Go type of the body that it takes.
	filler, bodyType string

	// These are of a property.
	storage     storage
	converted   bool   // by hand-written functions
	constraint  string // Go
	defaultText string // Go
	native      bool
	sizesOf     *field // the operands that it divides into groups
}

// with returns the op's fields of one role.
func (o *op) with(r role) []*field {
	return slices.DeleteFunc(slices.Clone(o.fields), func(f *field) bool { return f.role != r })
}

// field returns the field of the given name, or nil.
func (o *op) field(name string) *field {
	if i := slices.IndexFunc(o.fields, func(f *field) bool { return f.name == name }); i >= 0 {
		return o.fields[i]
	}
	return nil
}

// many reports whether f holds a list.
func (f *field) many() bool { return f.arity >= ods.Variadic }

// omissible reports whether an op can be built without f.
func (f *field) omissible() bool {
	return f.arity == ods.Optional || f.defaultText != "" || f.implied != nil || f.rare
}

func (g *generator) ops() []*op {
	var ops []*op
	for i, definition := range g.dialect.Ops {
		ops = append(ops, g.op(definition, i))
	}
	return ops
}

func (g *generator) op(definition *ods.Op, index int) *op {
	scope, _ := ods.Split(definition.Class)
	o := &op{Op: definition, index: index, subject: subject{definition.Name(), g.opNames[definition], scope}}
	g.subject = o.subject
	g.addFields(o)
	g.nameFields(o)
	for _, f := range o.with(successor) {
		if o.Trait("BranchOpInterface") != nil {
			f.passes = o.passedTo(f)
		}
	}
	g.convertFields(o)
	g.implyFields(o)
	for _, f := range o.with(operand) {
		f.rare = f.many() && isRare(o, f.name)
	}
	o.solved = g.solvable(o)
	return o
}

func (g *generator) addFields(o *op) {
	for _, v := range o.Results {
		o.fields = append(o.fields, &field{role: result, name: v.Name, arity: v.Arity, value: v})
	}
	for _, argument := range o.Arguments {
		switch a := argument.(type) {
		case *ods.Value:
			o.fields = append(o.fields, &field{role: operand, name: a.Name, arity: a.Arity, value: a})
		case *ods.Attribute:
			o.fields = append(o.fields, g.attributeField(a))
		case *ods.Property:
			o.fields = append(o.fields, g.nativeField(a))
		}
	}
	arity := map[bool]ods.Arity{true: ods.Variadic}
	for _, s := range o.Successors {
		o.fields = append(o.fields, &field{role: successor, name: s.Name, arity: arity[s.Variadic]})
	}
	for _, r := range o.Regions {
		o.fields = append(o.fields, &field{role: region, name: r.Name, arity: arity[r.Variadic], region: r})
	}
	for _, f := range o.with(operand) {
		if f.arity != ods.VariadicOfVariadic {
			continue
		}
		if sizes := o.field(f.value.Segments); sizes != nil {
			sizes.sizesOf = f
		} else {
			g.failf("$%s is divided by $%s, which the op lacks", f.name, f.value.Segments)
		}
	}
}

// nameFields names the fields that ODS does not, and finds their positions.
func (g *generator) nameFields(o *op) {
	for r := result; r <= region; r++ {
		fields, position := o.with(r), 0
		for i, f := range fields {
			if f.name == "" {
				name := r.String() + choose(f.many(), "s", "")
				f.name = choose(len(fields) == 1 && o.field(name) == nil, name, fmt.Sprint(name, i))
			}
			if f.arity != ods.Single || position < 0 {
				f.position, position = -1, -1
			} else {
				f.position, position = position, position+1
			}
		}
	}
	reserved := mapped(g.ownInterfaces(o.Traits), func(t ods.Trait) string { return opMarker(t.Class) })
	if g.infersByHand(o) {
		reserved = append(reserved, "ResultTypes")
	}
	for i, name := range g.nameMethods(o.subject.ident+"Op", mapped(o.fields, func(f *field) string { return fieldName(f.name) }), reserved) {
		o.fields[i].ident = name
	}
}

func (g *generator) attributeField(a *ods.Attribute) *field {
	f := &field{role: property, name: a.Name, storage: g.propertyStorage(a.Constraint)}
	name := g.constraintName(a.Constraint.Name, a.Name)
	var constraint *term
	if e := a.Constraint.Enum; e != nil && a.Constraint.Def == nil {
		constraint = literal(g.enumVariable(e)+".Is", fmt.Sprint(e.Width))
	} else {
		constraint = g.constraint(a.Constraint.Predicate, true, name)
	}
	if constraint != anything {
		f.constraint = g.share(constraint.source(true), name, true)
	}
	if a.Default != nil && a.Constraint.Class != "UnitAttr" {
		f.defaultText = g.defaultText(f.storage, a.Default, a.Name)
	}
	if a.Optional || a.Default != nil && f.defaultText == "" {
		f.arity = ods.Optional
	}
	return f
}

func (g *generator) nativeField(p *ods.Property) *field {
	f := &field{role: property, name: p.Name, native: true}
	element, optional := templateArgument(p.Class, "std::optional")
	switch {
	case p.Unit:
		f.storage, f.constraint, f.defaultText = flagStorage, "is.AnyOf(is.UnitAttr, is.BoolAttr)", `"false"`
		return f
	case p.Enum != nil:
		f.storage = g.enumStorage(p.Enum, p.Enum.Width).written(fmt.Sprintf("%s.Native(%d)", g.enumVariable(p.Enum), p.Enum.Width))
		f.constraint = fmt.Sprintf("%s.Is(%d)", g.enumVariable(p.Enum), p.Enum.Width)
	case optional:
		s, _ := g.nativeStorage(element, nil, "")
		f.storage = storage{
			goType:   "*" + s.goType,
			read:     "stored.Pointer(stored.Only($a), " + s.reader() + ")",
			write:    "stored.OfOnly(stored.OfPointer($v, " + s.writer() + "))",
			nilable:  true,
			notation: "notation.Optional(" + cmp.Or(s.notation, "define.Notation{}") + ")",
		}
		f.constraint, f.defaultText = "is.AllOf(is.ArrayAttr(is.AnyAttribute), is.Length(is.AtMost(1)))", `"[]"`
		return f
	default:
		f.storage, _ = g.nativeStorage(p.Class, nil, "")
		if strings.HasSuffix(f.storage.goType, "int32") { // unlike a parameter, it keeps its width
			f.storage = integerStorage(f.storage.goType, "i32").written(f.storage.notation)
		}
	}
	if p.Default != nil {
		f.defaultText = g.defaultText(f.storage, p.Default, p.Name)
	}
	return f
}
