package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// goType returns the type in which a builder is given f.
func (f *field) goType() string {
	if f.role == property {
		return f.storage.goType
	}
	typ := map[role]string{result: "ir.Type", operand: "*ir.Value", successor: "*ir.Block", region: "func(entry *ir.Block)"}[f.role]
	return [...]string{"", "", "[]", "[][]"}[f.arity] + cmp.Or(f.bodyType, typ)
}

// parameter returns f as a Go parameter. A list is variadic if it is the last.
func (f *field) parameter(variable string, last bool) string {
	if element, ok := strings.CutPrefix(f.goType(), "[]"); ok && last && f.many() {
		return variable + " ..." + element
	}
	return variable + " " + f.goType()
}

// kept returns Go for what a builder keeps of the variable that holds f.
func (f *field) kept(variable, ctx string) string {
	if f.role == property {
		return f.storage.writing(variable, ctx)
	}
	return variable
}

// keptType returns the Go type of what a builder keeps of f.
func (f *field) keptType() string { return choose(f.role == property, "ir.Attribute", f.goType()) }

// builders returns the file of the ops' constructors and staged builders.
func (g *generator) builders(ops []*op) *file {
	f := new(file)
	for _, o := range ops {
		g.subject = o.subject
		p := g.plan(o)
		g.creator(f, p)
		p.types = append(mapped(p.stages, func(f *field) string { return g.private(o.subject.ident + "Needs" + f.ident) }), g.private(o.subject.ident+"Builder"))
		if g.declare(o.subject.ident) {
			g.constructor(f, p)
		}
		if g.declare("Build" + o.subject.ident) {
			g.stages(f, p)
		}
		g.lastStage(f, p)
	}
	return f
}

// argument returns the name of the creator's parameter for f.
func (f *field) argument() string { return unexported(f.ident + "Arg") }

func (g *generator) constructor(f *file, p *plan) {
	name := p.subject.ident
	signature, kept := []string{"b *ir.Builder"}, []string{"b", p.kind()}
	for i, field := range p.stages {
		variable := g.variable(field.ident)
		signature = append(signature, field.parameter(variable, i == len(p.stages)-1))
		kept = append(kept, field.kept(variable, "b.Context()"))
	}
	doc, typ, wrapped := "", name+"Op", name+"Op{%s.View()}"
	if results := p.with(result); len(results) == 1 && results[0].arity == ods.Single {
		doc, typ, wrapped = ", and returns its result", "*ir.Value", "%s.Result(0)"
	}
	var optional []string
	if len(p.setters) > 0 {
		optional = append(optional, "set its optional fields")
	}
	if p.overridden {
		optional = append(optional, "state its result types, which are otherwise inferred")
	}
	f.doc("%s creates the op %s%s.%s", name, p.Name(), doc, choose(optional == nil, "", " [Build"+name+"] can "+strings.Join(optional, ", and ")+"."))
	f.line("func %s(%s) %s {", name, list(signature), typ)
	if p.takesOperandsAlone() {
		f.line("return define.ResultFrom(b, %s, %s)\n}", p.opName(f, p.kind()), list(kept[2:]))
		return
	}
	if p.takesValueAlone() {
		f.line("return define.ResultWith(b, %s, %q, %s)\n}", p.opName(f, p.kind()), p.stages[0].name, kept[2])
		return
	}
	absent := slices.Repeat([]string{"nil"}, len(p.setters))
	if p.overridden {
		absent = append(absent, "nil")
	}
	f.line("return "+wrapped+"\n}", call(p.creator, slices.Concat(kept, absent)...))
}

func (g *generator) stages(f *file, p *plan) {
	name := p.subject.ident
	chain := []string{"Build" + name + "(b)."}
	for _, field := range p.stages {
		chain = append(chain, "\t"+field.ident+"("+field.parameter(g.variable(field.ident), true)+").")
	}
	for _, field := range p.setters {
		note := choose(field.implied != nil || field.role == result && p.inferred, "; follows from the others", "")
		chain = append(chain, "\t"+field.ident+"("+field.parameter(g.variable(field.ident), true)+"). // optional"+note)
	}
	if p.overridden {
		chain = append(chain, "\tResultTypes(types ...ir.Type). // optional")
	}
	f.doc("Build%s begins the op %s. Its required fields must be given in this order:", name, p.Name())
	f.block(append(chain, "\tBuild() "+name+"Op")...)
	f.line("func Build%s(b *ir.Builder) *%s { return &%[2]s{b: b} }", name, p.types[0])

	for i, field := range p.stages {
		f.line("\ntype %s %s", p.types[i], p.types[len(p.stages)])
		g.setter(f, field, p.types[i], p.types[i+1])
	}
}

func (g *generator) setter(f *file, field *field, from, to string) {
	variable := g.variable(field.ident)
	set := fmt.Sprintf("s.%s = %s", variable, field.kept(variable, "s.b.Context()"))
	if field.role == property && field.arity == ods.Optional && strings.HasPrefix(field.goType(), "[]") {
		set = fmt.Sprintf("if s.%s = nil; %[1]s != nil {\n%s\n}", variable, set)
	}
	f.line("\nfunc (s *%s) %s(%s) *%s {\n%s\nreturn %s\n}", from, field.ident, field.parameter(variable, true), to, set, choose(from == to, "s", "(*"+to+")(s)"))
}

func (g *generator) lastStage(f *file, p *plan) {
	builder := p.types[len(p.stages)]
	arguments := []string{"s.b", p.kind()}
	// The first field spares the compiler a function that compares two of each stage.
	f.line("\ntype %s struct {\n_ [0]func()\nb *ir.Builder", builder)
	for _, field := range slices.Concat(p.stages, p.setters) {
		variable := g.variable(field.ident)
		f.line("%s %s", variable, field.keptType())
		arguments = append(arguments, "s."+variable)
	}
	f.line("%s}", choose(p.overridden, "stated []ir.Type\n", ""))
	for _, field := range p.setters {
		g.setter(f, field, builder, builder)
	}
	if p.overridden {
		f.line("\nfunc (s *%s) ResultTypes(stated ...ir.Type) *%[1]s {\ns.stated = stated\nreturn s\n}", builder)
		arguments = append(arguments, "s.stated")
	}
	f.line("\nfunc (s *%s) Build() %sOp {\nreturn %[2]sOp{%s.View()}\n}", builder, p.subject.ident, call(p.creator, arguments...))
}

// creator finds the function that both builders call, and writes it unless an earlier op
// has the same. It takes each field by itself: from within a struct, all would escape to
// the heap with the Builder.
func (g *generator) creator(f *file, p *plan) {
	given := slices.Concat(p.stages, p.setters)
	parameters := []string{"b *ir.Builder", choose(p.index >= 0, "kind int", "kind string")}
	for _, field := range given {
		parameters = append(parameters, field.argument()+" "+field.keptType())
	}
	if p.overridden {
		parameters = append(parameters, "stated []ir.Type")
	}
	a := assembly{generator: g, plan: p, given: given, file: new(file)}
	a.line("(%s) *ir.Operation {", list(parameters))
	a.create()
	source := a.String()
	if g.functions[source] == "" {
		g.functions[source] = g.private("createLike" + p.subject.ident)
		f.line("\nfunc %s%s}", g.functions[source], source)
	}
	p.creator = g.functions[source]
}

// kind returns Go for what tells a creator which op to make: its index, or else its name.
func (p *plan) kind() string {
	return choose(p.index >= 0, strconv.Itoa(p.index), strconv.Quote(p.Name()))
}

// opName returns Go for the *ir.OpName of a kind, and writes any statement that it needs.
func (p *plan) opName(f *file, kind string) string {
	if p.index >= 0 {
		return "b.Context().OpNameAt(Dialect, " + kind + ")"
	}
	f.line("b.Context().Load(Dialect)")
	return "b.Context().OpName(" + kind + ")"
}

// takesOperandsAlone reports whether the op is a simple one on values of one type,
// which needs no ir.Parts unless it is given an optional field.
func (p *plan) takesOperandsAlone() bool {
	complicates := func(f *field) bool {
		simple := f.role == property && slices.Contains(p.setters, f) ||
			f.arity == ods.Single && (f.role == result || f.role == operand && slices.Contains(p.stages, f))
		return !simple || f.implied != nil
	}
	return p.Trait("SameOperandsAndResultType") != nil && p.inferred && !p.overridden && len(p.stages) > 0 &&
		!slices.ContainsFunc(p.fields, complicates)
}

// takesValueAlone reports whether the op is a constant that is given one property and nothing else.
func (p *plan) takesValueAlone() bool {
	results := p.with(result)
	return p.Trait("ConstantLike") != nil && len(p.fields) == 2 && len(results) == 1 && results[0].arity == ods.Single && p.inferred && !p.overridden &&
		len(p.stages) == 1 && p.stages[0].role == property && len(p.setters) == 0
}
