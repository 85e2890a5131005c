package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// opDeclarations returns the file that declares the ops to package define.
func (g *generator) opDeclarations(ops []*op) *file {
	declarations, uses := map[*op]composite{}, map[string]int{}
	for _, o := range ops {
		g.subject = o.subject
		if g.declare("declare" + o.subject.ident + "Op") {
			declarations[o] = g.opDeclaration(o)
			for _, element := range declarations[o] {
				uses[element]++
			}
		}
	}
	f := new(file)
	for _, o := range ops {
		if c, ok := declarations[o]; ok {
			g.subject = o.subject
			g.shareLists(f, c, uses)
			f.line("\nfunc declare%sOp() define.Op {\nreturn %s\n}", o.subject.ident, c.of("define.Op"))
		}
	}
	return f
}

// shareLists replaces each list of a declaration that several ops have by the call of a
// function, so that it is compiled once. It writes those that are new to f.
func (g *generator) shareLists(f *file, declaration composite, uses map[string]int) {
	const several = 3
	for i, element := range declaration {
		key, value, _ := strings.Cut(element, ": ")
		if uses[element] < several || !strings.HasPrefix(value, "[]") {
			continue
		}
		if g.functions[element] == "" {
			g.functions[element] = g.private(key + "Like" + g.subject.ident)
			typ, _, _ := strings.Cut(value, "{")
			f.line("\n//go:noinline\nfunc %s() %s {\nreturn %s\n}", g.functions[element], typ, value)
		}
		declaration[i] = key + ": " + g.functions[element] + "()"
	}
}

func (g *generator) opDeclaration(o *op) composite {
	var c composite
	c.text("Name", o.Mnemonic)
	c.add("Operands", composite(mapped(o.with(operand), g.valueDeclaration)).of("[]define.Value"))
	c.add("Results", composite(mapped(o.with(result), g.valueDeclaration)).of("[]define.Value"))
	c.add("Properties", composite(mapped(o.with(property), propertyDeclaration)).of("[]define.Property"))
	c.add("Regions", composite(mapped(o.with(region), g.regionDeclaration)).of("[]define.Region"))
	c.add("Successors", composite(mapped(o.with(successor), successorDeclaration)).of("[]define.Successor"))
	c.add("OperandSizes", sizing(o, "Operand"))
	c.add("ResultSizes", sizing(o, "Result"))

	relations := g.relations(o)
	o.relatedByHand = slices.ContainsFunc(relations, func(r string) bool { return g.own.has(strings.TrimSuffix(r, "()")) })
	core, traits := g.traits(o)
	c.add("Core", strings.Join(core, " | "))
	c.add("Traits", composite(append(traits, relations...)).of("[]define.Trait"))
	c.add("Effects", opEffects(o))
	if hook := "flow" + o.subject.ident; g.own.has(hook) {
		c.add("Flow", hook+"()")
	}
	if hook := "passes" + o.subject.ident; g.own.has(hook) {
		c.add("Passes", hook)
	}
	if !g.own.has("parse"+o.subject.ident) || !g.own.has("print"+o.subject.ident) && !g.completed() {
		c.text("Format", o.Format)
		g.noteDirectives(o.Format)
	}
	c.text("DefaultDialect", o.DefaultDialect)
	g.addHooks(&c, o)
	if o.Format != "" || o.CustomSyntax {
		c.text("SyntaxNeeds", g.syntaxNeeds())
	}
	c.add("View", o.viewFunction())
	return c
}

func (g *generator) valueDeclaration(f *field) string {
	var c composite
	c.text("Name", f.name)
	c.add("Is", g.typeConstraint(f.value.Type, f.name))
	c.add("Arity", [...]string{"", "define.Optional", "define.Variadic", "define.Variadic"}[f.arity])
	c.text("GroupedBy", f.value.Segments)
	c.text("Stripped", strippedName(g.def(f.value.Type.Class)))
	c.add("Effects", strings.Join(effects(f.value.Effects), " | "))
	return c.inline()
}

// typeConstraint returns Go for a constraint, or "" if it allows any type.
func (g *generator) typeConstraint(c *ods.TypeConstraint, field string) string {
	name := g.constraintName(c.Name, field)
	t := g.constraint(c.Predicate, false, name)
	source := t.source(false)
	if builds(c) && !t.buildsItself() {
		if built := g.builtType(c.Builder); built != "" {
			source += ".BuiltBy(func(ctx *ir.Context) ir.Type { return " + inContext(built, "ctx") + " })"
		} else if hook := g.hookName(c.Builder.String(), "build"+name); g.need("type builder", hook, c.Builder.String()) {
			source += ".BuiltBy(" + hook + ")"
		}
	}
	if source == anything.source(false) {
		return ""
	}
	return g.share(source, name, false)
}

// builds reports whether c has a builder call that makes a type. ODS leaves a call
// with no argument where the type's parameter is not buildable.
func builds(c *ods.TypeConstraint) bool {
	return c.Builder != nil && (c.Builder.Kind != cpp.Call || len(c.Builder.Args) > 0)
}

// canBuild reports whether the declaration of a field will say how to make its one type.
func (g *generator) canBuild(f *field) bool {
	c := f.value.Type
	return builds(c) && (g.upstream || g.builtType(c.Builder) != "" ||
		g.own.has(g.hookName(c.Builder.String(), "build"+g.constraintName(c.Name, f.name))))
}

// buildsItself reports whether package is knows the one type that satisfies t.
func (t *term) buildsItself() bool {
	return slices.Contains([]string{"is.Index", "is.None", "is.BF16", "is.F16", "is.F32", "is.F64", "is.FloatOf"}, t.head) ||
		strings.HasSuffix(t.head, "Integer") && t.head != "is.Integer" && len(t.literals) == 1
}

func propertyDeclaration(f *field) string {
	var c composite
	c.text("Name", f.name)
	c.add("Is", f.constraint)
	c.flag("Optional", f.arity == ods.Optional)
	c.add("Default", f.defaultText)
	c.add("Notation", f.storage.notation)
	c.flag("Native", f.native)
	return c.inline()
}

func (g *generator) regionDeclaration(f *field) string {
	var c composite
	c.text("Name", f.name)
	if p := f.region.Predicate; p != nil {
		hook := "blocksOf" + g.subject.ident + f.ident
		if t := g.try(p, false); t != nil && t.onNumber() {
			c.add("Blocks", t.source(false))
		} else if t != anything {
			c.add("Blocks", choose(g.need("predicate", hook, p.String()), hook+"()", "is.Equal()"))
		}
	}
	c.flag("Variadic", f.many())
	if hook := "countersOf" + g.subject.ident + f.ident; g.own.has(hook) {
		c.add("Counters", hook)
	}
	return c.inline()
}

func successorDeclaration(f *field) string {
	var c composite
	c.text("Name", f.name)
	c.flag("Variadic", f.many())
	c.text("Operands", f.passes)
	return c.inline()
}

// passedTo returns the field of operands that a branch passes to a successor. ODS
// leaves that to C++, so it is the variadic one whose name begins most alike.
func (o *op) passedTo(successor *field) (name string) {
	longest := -1
	for _, f := range o.with(operand) {
		n := 0
		for n < min(len(f.name), len(successor.name)) && f.name[n] == successor.name[n] {
			n++
		}
		if f.many() && (f.value.Segments != "") == successor.many() && n > longest {
			name, longest = f.name, n
		}
	}
	return name
}

// sizing returns how the op shares out its "Operand" or "Result" values.
func sizing(o *op, values string) string {
	if o.Trait("AttrSized"+values+"Segments") != nil {
		return "define.BySegments"
	}
	return choose(o.Trait("SameVariadic"+values+"Size") != nil, "define.Evenly", "")
}

func effects(list []ods.Effect) []string {
	names := mapped(list, func(e ods.Effect) string { return "define." + e.Kind })
	slices.Sort(names)
	return slices.Compact(names)
}

func opEffects(o *op) string {
	names := effects(o.Effects)
	if o.Trait("HasRecursiveMemoryEffects") != nil {
		names = append(names, "define.NestedEffects")
	}
	onValues := slices.ContainsFunc(o.fields, func(f *field) bool { return f.value != nil && len(f.value.Effects) > 0 })
	return cmp.Or(strings.Join(names, " | "), choose(o.EffectsListed && !onValues, "define.NoEffect", ""))
}

// traits returns Go for the op's traits: those of package ir, and the others.
func (g *generator) traits(o *op) (core, others []string) {
	for _, t := range o.Traits {
		name := traitName(t.Class)
		hook := "trait" + name
		if coreTraits[t.Class] != "" {
			core = append(core, coreTraits[t.Class])
		}
		defined := definedTraits[t.Class]
		if t.Class == "FunctionOpInterface" && o.isPlainFunction() {
			defined = "FunctionLike"
		}
		switch {
		case g.own.has(hook) && g.own.signature(hook) == nil:
			others = append(others, hook) // a variable
		case g.own.has(hook):
			others = append(others, hook+"("+g.traitArguments(t)+")")
		case defined != "" && len(t.Arguments) > 0:
			others = append(others, "define."+defined+"("+g.traitArguments(t)+")")
		case defined != "":
			others = append(others, "define."+defined)
		case coreTraits[t.Class] == "" && !silentTraits[name]:
			if (t.Verifier || checkedTraits[name]) && (!flowTraits[name] || !g.hasVerifier(o)) {
				g.needUnless(g.completed() || g.hasRules(o), "trait", hook, t.Class)
			}
			others = append(others, fmt.Sprintf("{Name: %q}", name))
		}
	}
	if o.GraphRegions && !g.upstream && !slices.Contains(core, "ir.GraphRegions") {
		core = append(core, "ir.GraphRegions")
	}
	if len(o.Results) > 0 && o.Inference == ods.NotInferred && (o.solved || g.own.has("infer"+o.subject.ident)) {
		others = append(others, "define.StatedResults")
	}
	return core, others
}

func (g *generator) hasVerifier(o *op) bool {
	return g.own.has("verify"+o.subject.ident) || g.own.has("verify"+o.subject.ident+"Regions") || g.own.has("flow"+o.subject.ident)
}

// hasRules reports whether any hand-written code checks o. It may check any rule.
func (g *generator) hasRules(o *op) bool {
	return g.hasVerifier(o) || o.relatedByHand || g.own.has("verify"+o.subject.ident+"SymbolUses") ||
		slices.ContainsFunc(o.Traits, func(t ods.Trait) bool { return g.own.signature("trait"+traitName(t.Class)) != nil })
}

// traitArguments returns Go for a trait's template arguments: numbers as they are,
// and ops by their names.
func (g *generator) traitArguments(t ods.Trait) string {
	return strings.Join(mapped(t.Arguments, func(argument string) string {
		if isDigit(argument[0]) {
			return argument
		}
		g.include(argument)
		if o := g.model.Op(g.subject.scope, argument); o != nil {
			return fmt.Sprintf("%q", o.Name())
		}
		if argument == "ModuleOp" {
			return `"builtin.module"`
		}
		g.failf("%s names %s, which is not defined: give the .td file of that op too", t.Class, argument)
		return ""
	}), ", ")
}
