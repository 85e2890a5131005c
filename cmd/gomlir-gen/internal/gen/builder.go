package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// A plan says which of an op's fields its builders ask for.
type plan struct {
	*op
	stages  []*field // what the constructor takes, and the staged builder requires
	setters []*field // what the staged builder may be given
	// inferred tells that define.Create can find the result types. Where MLIR infers
	// nothing they have setters all the same.
	inferred bool
	// overridden tells that hand-written code infers them, and that the builder
	// may be given others.
	overridden bool
}

func (g *generator) plan(o *op) *plan {
	p := &plan{op: o, overridden: len(o.Results) > 0 && (o.Inference == ods.InferredByCpp || g.own.has("infer"+o.subject.ident))}
	p.inferred = p.overridden || o.solved
	// A structured op of linalg with no syntax for its region gets one from its name.
	namedBody := o.Trait("linalg::LinalgOp") != nil && o.field("region") != nil && o.Mnemonic != "generic"
	for _, f := range o.fields {
		switch {
		case f.sizesOf != nil, f.role == region && namedBody:
		case f.role == result && (p.overridden || o.Inference == ods.InferredByODS && p.inferred || g.buildable(f) != ""):
		case f.omissible(), f.role == result && p.inferred:
			p.setters = append(p.setters, f)
		default:
			p.stages = append(p.stages, f)
		}
	}
	return p
}

// buildable returns Go for the one type that a single result can have, or "".
func (g *generator) buildable(f *field) string {
	if f.arity != ods.Single {
		return ""
	}
	return g.builtType(f.value.Type.Builder)
}

// solvable reports whether the types of all results follow from the required fields.
func solvable(o *op) bool {
	known := map[string]bool{}
	for _, f := range o.fields {
		if f.role == result && f.arity != ods.Single {
			return false
		}
		known[f.name] = f.arity == ods.Single && (f.role != result || builds(f.value.Type))
	}
	if o.Trait("SameOperandsAndResultType") != nil && slices.ContainsFunc(o.with(operand), func(f *field) bool { return known[f.name] }) {
		return true
	}
	for range o.Results {
		for _, r := range o.Relations {
			if r.Kind == ods.Derived && known[r.Fields[0]] {
				known[r.Fields[1]] = true
			} else if r.Kind == ods.SameType && slices.ContainsFunc(r.Fields, func(name string) bool { return known[name] }) {
				for _, name := range r.Fields {
					known[name] = true
				}
			}
		}
	}
	return !slices.ContainsFunc(o.with(result), func(f *field) bool { return !known[f.name] })
}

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

// builders returns the file of the ops' constructors and staged builders.
func (g *generator) builders(ops []*op) *file {
	f := new(file)
	for _, o := range ops {
		g.subject = o.subject
		p := g.plan(o)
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

func (p *plan) builderType() string { return unexported(p.subject.ident + "Builder") }

// stageType returns the type of the builder that lacks the i'th required field.
func (p *plan) stageType(i int) string {
	if i == len(p.stages) {
		return p.builderType()
	}
	return unexported(p.subject.ident + "Needs" + p.stages[i].ident)
}

// creator returns the name of the function that both builders call. It takes each field
// by itself: from within a struct, all would escape to the heap with the Builder.
func (p *plan) creator() string { return unexported(p.subject.ident + "Create") }

// argument returns the name of the creator's parameter for f.
func (f *field) argument() string { return unexported(f.ident + "Arg") }

func (g *generator) constructor(f *file, p *plan) {
	name := p.subject.ident
	signature, kept := []string{"b *ir.Builder"}, []string{"b"}
	for i, field := range p.stages {
		variable := g.variable(field.ident)
		signature = append(signature, field.parameter(variable, i == len(p.stages)-1))
		kept = append(kept, field.kept(variable, "b.Context()"))
	}
	doc, typ, wrapped := "", name+"Op", name+"Op{%s.View()}"
	if results := p.with(result); len(results) == 1 && results[0].arity == ods.Single {
		doc, typ, wrapped = ", and returns its result", "*ir.Value", "%s.Result(0)"
	}
	f.doc("%s creates the op %s%s.%s", name, p.Name(), doc, choose(len(p.setters) > 0, " [Build"+name+"] can set its optional fields.", ""))
	f.line("func %s(%s) %s {", name, list(signature), typ)
	if p.takesOperandsAlone() {
		f.line("return define.ResultFrom(b, %s, %s)\n}", p.opName(f), list(kept[1:]))
		return
	}
	absent := slices.Repeat([]string{"nil"}, len(p.setters))
	if p.overridden {
		absent = append(absent, "nil")
	}
	f.line("return "+wrapped+"\n}", call(p.creator(), slices.Concat(kept, absent)...))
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
	f.line("func Build%s(b *ir.Builder) *%s { return &%[2]s{b: b} }", name, p.stageType(0))

	for i, field := range p.stages {
		if stage := p.stageType(i); g.declare(stage) {
			f.line("\ntype %s %s", stage, p.builderType())
			g.setter(f, field, stage, p.stageType(i+1))
		}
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
	builder, given := p.builderType(), slices.Concat(p.stages, p.setters)
	for _, name := range []string{builder, p.creator()} {
		if !g.declare(name) {
			g.failf("the name %s is needed for its builder", name)
		}
	}
	parameters, arguments := []string{"b *ir.Builder"}, []string{"s.b"}
	f.line("\ntype %s struct {\nb *ir.Builder", builder)
	for _, field := range given {
		variable, typ := g.variable(field.ident), choose(field.role == property, "ir.Attribute", field.goType())
		f.line("%s %s", variable, typ)
		parameters, arguments = append(parameters, field.argument()+" "+typ), append(arguments, "s."+variable)
	}
	f.line("%s}", choose(p.overridden, "stated []ir.Type\n", ""))
	for _, field := range p.setters {
		g.setter(f, field, builder, builder)
	}
	if p.overridden {
		f.line("\nfunc (s *%s) ResultTypes(stated ...ir.Type) *%[1]s {\ns.stated = stated\nreturn s\n}", builder)
		parameters, arguments = append(parameters, "stated []ir.Type"), append(arguments, "s.stated")
	}
	f.line("\nfunc (s *%s) Build() %sOp {\nreturn %[2]sOp{%s.View()}\n}", builder, p.subject.ident, call(p.creator(), arguments...))

	f.line("\nfunc %s(%s) *ir.Operation {", p.creator(), list(parameters))
	a := assembly{generator: g, plan: p, given: given, file: f}
	a.imply()
	name := p.opName(f)
	if p.takesOperandsAlone() {
		quick := fmt.Sprintf("return define.ResultFrom(b, %s, %s).DefiningOp()\n}", name, list(mapped(p.stages, a.of)))
		if len(p.setters) == 0 {
			f.line("%s", quick)
			return
		}
		f.line("if %s {\n%s", strings.Join(mapped(p.setters, func(field *field) string { return a.of(field) + " == nil" }), " && "), quick)
	}
	f.line("return define.Create(b, %s, %s)\n}", name, a.parts())
}

// opName returns Go for the op's *ir.OpName, and writes any statement that it needs.
func (p *plan) opName(f *file) string {
	if p.index >= 0 {
		return fmt.Sprintf("b.Context().OpNameAt(Dialect, %d)", p.index)
	}
	f.line("b.Context().Load(Dialect)")
	return fmt.Sprintf("b.Context().OpName(%q)", p.Name())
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
