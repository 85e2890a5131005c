package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// An assembly writes the statements that gather a builder's fields into ir.Parts.
type assembly struct {
	*generator
	*file
	plan  *plan
	given []*field
}

// create writes the body of the creator.
func (a assembly) create() {
	a.imply()
	p := a.plan
	name := p.opName(a.file, "kind")
	if p.takesOperandsAlone() {
		quick := fmt.Sprintf("return define.ResultFrom(b, %s, %s).DefiningOp()", name, list(mapped(p.stages, a.of)))
		if len(p.setters) == 0 {
			a.line("%s", quick)
			return
		}
		a.line("if %s {\n%s\n}", strings.Join(mapped(p.setters, func(f *field) string { return a.of(f) + " == nil" }), " && "), quick)
	}
	a.line("return define.Create(b, %s, %s)", name, a.parts())
}

// parts writes the statements, and returns the ir.Parts.
func (a assembly) parts() string {
	var c composite
	operands := a.gather(operand, "*ir.Value")
	if operands != "operands" && slices.ContainsFunc(a.plan.fields, func(f *field) bool { return f.filler != "" }) {
		a.line("operands := %s", cmp.Or(operands, "[]*ir.Value(nil)"))
		operands = "operands"
	}
	c.add("Operands", operands)
	c.add("Results", a.results())
	c.add("Properties", a.properties().of("[]ir.NamedAttribute"))
	c.add("Successors", a.gather(successor, "*ir.Block"))
	c.add("Regions", a.gather(region, "*ir.Region"))
	return choose(len(c) == 0, "ir.Parts{}", c.of("ir.Parts"))
}

// of returns Go for what the builder has for f.
func (a assembly) of(f *field) string {
	switch {
	case slices.Contains(a.given, f):
		return f.argument()
	case f.role == result:
		return inContext(a.buildable(f), "b.Context()")
	}
	return "nil"
}

// gather returns a slice of all that the fields of one role hold.
func (a assembly) gather(r role, typ string) string {
	fields := a.plan.with(r)
	item := func(f *field, value string) string {
		if f.filler != "" {
			return f.filler + "(b, operands, " + value + ")"
		}
		return choose(r == region, "define.Fill(b, "+value+")", value)
	}
	switch {
	case !slices.ContainsFunc(fields, func(f *field) bool { return f.arity != ods.Single }):
		return composite(mapped(fields, func(f *field) string { return item(f, a.of(f)) })).of("[]" + typ)
	case len(fields) == 1 && fields[0].arity == ods.Variadic && r != region:
		return a.of(fields[0])
	}
	const room = 8 // for most ops, on the stack
	name := r.String() + "s"
	a.line("%s := make([]%s, 0, %d)", name, typ, room)
	for _, f := range fields {
		switch value := a.of(f); {
		case f.arity == ods.Single:
			a.line("%s = append(%[1]s, %s)", name, item(f, value))
		case f.arity == ods.Optional:
			a.line("%s = stored.AppendOptional(%[1]s, %s)", name, value)
		case f.arity == ods.VariadicOfVariadic:
			a.line("%s = append(%[1]s, slices.Concat(%s...)...)", name, value)
		case r == region:
			a.line("for _, body := range %s {\n%s = append(%[2]s, %s)\n}", value, name, item(f, "body"))
		default:
			a.line("%s = append(%[1]s, %s...)", name, value)
		}
	}
	return name
}

func (a assembly) results() string {
	asked := slices.DeleteFunc(a.plan.with(result), func(f *field) bool { return !slices.Contains(a.given, f) })
	switch {
	case a.plan.overridden:
		return "stated"
	case !a.plan.inferred:
		return a.gather(result, "ir.Type")
	case len(asked) == 0:
		return ""
	}
	stated := strings.Join(mapped(asked, func(f *field) string { return a.of(f) + " != nil" }), " || ")
	a.line("var results []ir.Type\nif %s {\nresults = %s\n}", stated, a.gather(result, "ir.Type"))
	return "results"
}

func (a assembly) properties() composite {
	var c composite
	add := func(name, value string) { c = append(c, fmt.Sprintf("{Name: %q, Value: %s}", name, value)) }
	for _, f := range a.plan.with(property) {
		if f.sizesOf != nil {
			add(f.name, "stored.OfSizes(b.Context(), "+a.of(f.sizesOf)+")")
		} else {
			add(f.name, a.of(f))
		}
	}
	for _, r := range []role{operand, result} {
		if sizing(a.plan.op, exported(r.String(), "")) != "define.BySegments" || r == result && a.plan.overridden {
			continue // the sizes of inferred results are for Prepare to give
		}
		sizes := mapped(a.plan.with(r), func(f *field) string {
			return fmt.Sprintf([...]string{"1%.0s", "stored.Count(%s)", "int32(len(%s))", "int32(len(slices.Concat(%s...)))"}[f.arity], a.of(f))
		})
		add(r.String()+"SegmentSizes", "attr.I32Array("+list(slices.Insert(sizes, 0, "b.Context()"))+")")
	}
	return c
}
