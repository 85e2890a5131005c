package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// A parameter is one part of a type or attribute, ready to be written.
type parameter struct {
	*ods.Parameter
	storage
	declaration string
	unwritten   bool // its notation is missing
}

// defs returns the file of some types or attributes. Those of the builtin dialect
// are in packages types and attr.
func (g *generator) defs(list []*ods.Def) *file {
	f := new(file)
	for _, d := range g.generatedDefs(list) {
		scope, _ := ods.Split(d.Class)
		g.subject = subject{choose(d.IsType, "!", "#") + g.Dialect + "." + defKey(d), g.defName(d), scope}
		parameters := mapped(d.Parameters, func(p *ods.Parameter) parameter { return g.parameter(p, d.Format != "") })
		declaration := g.defDeclaration(d, parameters)
		g.defType(f, d)
		g.defConstructor(f, d, parameters)
		g.defAccessors(f, d, parameters)
		g.declare("declare" + g.subject.ident)
		typ := choose(d.IsType, "define.Type", "define.Attribute")
		f.line("\nfunc declare%s() %s {\nreturn %s\n}", g.subject.ident, typ, declaration.of(typ))
	}
	return f
}

// generatedDefs drops the definitions whose Go type is written by hand.
func (g *generator) generatedDefs(list []*ods.Def) []*ods.Def {
	return slices.DeleteFunc(slices.Clone(list), func(d *ods.Def) bool { return g.Dialect == "builtin" || g.own.has(g.defName(d)) })
}

func (g *generator) parameter(p *ods.Parameter, inFormat bool) parameter {
	name := g.subject.ident + exported(p.Name, "")
	s, constraint := g.nativeStorage(p.Class, p.Predicate, name)
	hook := "notation" + name
	unwritten := (p.CustomSyntax || s.unknown && inFormat) && !g.need("notation", hook, "")
	if g.own.has(hook) {
		s.notation = hook + "()"
	}
	var c composite
	c.text("Name", p.Name)
	if constraint != anything {
		c.add("Is", g.share(constraint.source(true), name, true))
	}
	c.add("Notation", s.notation)
	switch {
	case p.Default == nil:
		c.flag("Optional", strings.HasPrefix(p.Class, "std::optional<"))
	case isZero(p.Default) && s.nilable:
		c.flag("Optional", true)
	default:
		text := g.defaultText(s, p.Default, p.Name)
		c.add("Default", text)
		c.flag("Optional", text == "")
	}
	c.flag("IsType", p.SelfType)
	return parameter{p, s, c.inline(), unwritten}
}

func (g *generator) defType(f *file, d *ods.Def) {
	name := g.subject.ident
	g.declare(name)
	f.doc("%s is the %s %s.", name, choose(d.IsType, "type", "attribute"), g.subject.name)
	if d.Format != "" {
		f.paragraph("Its syntax, in the notation of ODS, is")
		f.block(d.Format)
	}
	if needs := g.syntaxNeeds(); needs != "" && !g.completed() {
		f.paragraph("For want of %s, one that is read is kept as text, which Unparsed returns. Its accessors then give zero values.", needs)
	}
	f.line("type %s struct{ define.%sBase }", name, choose(d.IsType, "Type", "Attribute"))
}

func (g *generator) defConstructor(f *file, d *ods.Def, parameters []parameter) {
	name := g.subject.ident
	if !g.declare(name + "Of") {
		return
	}
	signature, args := []string{"ctx *ir.Context"}, []string{"ctx", "Dialect", fmt.Sprintf("%q", defKey(d))}
	var optional []string
	for _, p := range parameters {
		variable := g.variable(g.parameterName(d, p.Parameter))
		signature, args = append(signature, variable+" "+p.goType), append(args, p.writing(variable, "ctx"))
		if p.Default != nil && p.nilable {
			optional = append(optional, variable)
		}
	}
	f.doc("%sOf returns %s%s.%s", name, g.subject.name, choose(len(parameters) > 0, " with the given parameters", ""),
		choose(len(optional) > 0, " These may be nil: "+strings.Join(optional, ", ")+".", ""))
	f.line("func %sOf(%s) *%s {", name, list(signature), name)
	f.line("return define.New%s(%s).(*%s)\n}", choose(d.IsType, "Type", "Attribute"), list(args), name)
}

// list joins parameters or arguments, one to a line if they are long.
func list(items []string) string {
	const width = 100
	if line := strings.Join(items, ", "); len(line) <= width {
		return line
	}
	return "\n" + strings.Join(items, ",\n") + ",\n"
}

// variable returns the name of the Go parameter for a field. It hides nothing
// that the function uses.
func (g *generator) variable(field string) string {
	name := unexported(field)
	return choose(coreImports[name] != "" || g.imports[name] != "" || slices.Contains([]string{"b", "s", "ctx", "stated"}, name), name+"Arg", name)
}

// isShaped reports whether d is a shaped type that keeps its shape as ODS's usually do.
func isShaped(d *ods.Def) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(d.Parameters, func(p *ods.Parameter) bool { return p.Name == name })
	}
	return slices.ContainsFunc(d.Traits, func(t ods.Trait) bool { return t.Class == "ShapedType" }) && has("shape") && has("elementType")
}

func (g *generator) defAccessors(f *file, d *ods.Def, parameters []parameter) {
	name, receiver := g.subject.ident, choose(d.IsType, "t", "a")
	method := func(method, doc, signature, body string) {
		if g.declare(name + "." + method) {
			g.methods[name+"."+method] = signature
			f.doc("%s %s.", method, doc)
			f.line("func (%s *%s) %s%s { %s }", receiver, name, method, signature, body)
		}
	}
	for i, p := range parameters {
		doc := "returns the parameter " + p.Name + choose(p.Default != nil && isZero(p.Default) && p.nilable, ", or nil if it is absent", "")
		method(g.parameterName(d, p.Parameter), doc, "() "+p.goType, "return "+p.reading(fmt.Sprintf("define.ParameterOf(%s, %d)", receiver, i)))
	}
	if isShaped(d) {
		method("HasRank", "returns true", "() bool", "return true")
		method("Rank", "returns the number of dimensions", "() int", "return len(t.Shape())")
		method("Dim", "returns the size of the i'th dimension", "(i int) int64", "return t.Shape()[i]")
	}
	for _, t := range d.Traits {
		if !silentTraits[traitName(t.Class)] && g.declared[name+"."+markerName(t.Class)] == "" {
			method(markerName(t.Class), "marks the "+choose(d.IsType, "type", "attribute")+", and does nothing", "()", "")
		}
	}
}

func (g *generator) defDeclaration(d *ods.Def, parameters []parameter) composite {
	name, node := g.subject.ident, choose(d.IsType, "ir.Type", "ir.Attribute")
	var c composite
	c.text("Name", defKey(d))
	if defKey(d) != d.Mnemonic {
		c.text("Keyword", d.Mnemonic)
	}
	c.add("Parameters", composite(mapped(parameters, func(p parameter) string { return p.declaration })).of("[]define.Parameter"))
	c.add("New", fmt.Sprintf("func() %s { return new(%s) }", node, name))

	// hook wires in a function whose last parameter is the type or attribute.
	hook := func(key, kind, prefix string, needed bool, parameters, arguments, result string) bool {
		function := prefix + name
		if !g.own.has(function) && (!needed || !g.needUnless(g.completed(), kind, function, "")) {
			return false
		}
		c.add(key, fmt.Sprintf("func(%sn %s) %s { %s%s(%sn.(*%s)) }", parameters, node, result, choose(result == "", "", "return "), function, arguments, name))
		return true
	}
	// A definition with parameters and no syntax at all is read by the dialect's own C++.
	byHand := d.CustomSyntax || g.own.has("print"+name) || d.Format == "" && len(d.Parameters) > 0 && !g.upstream
	parses := byHand && g.needUnless(g.completed(), "syntax", "parse"+name, "")
	switch {
	case byHand && g.needUnless(g.completed(), "syntax", "print"+name, "") && (parses || g.completed()):
		hook("Print", "syntax", "print", true, "p *asm.Printer, ", "p, ", "")
		if parses {
			c.add("Parse", g.defParser(d, node))
		}
	case !byHand && !slices.ContainsFunc(parameters, func(p parameter) bool { return p.unwritten }):
		c.text("Format", d.Format)
		g.noteDirectives(d.Format)
	}
	c.text("SyntaxNeeds", g.syntaxNeeds())
	if !hook("Alias", "", "alias", false, "", "", "string") && d.Alias {
		c.add("Alias", fmt.Sprintf("func(%s) string { return %q }", node, d.Mnemonic))
	}
	hook("Verify", "verifier", "verify", d.Verifier, "", "", "error")
	return c
}

// defParser adapts a hand-written parser, which may take the attribute's type.
func (g *generator) defParser(d *ods.Def, node string) string {
	function := "parse" + g.defName(d)
	if g.own.takes(function, "ir.Type") {
		return fmt.Sprintf("func(p *asm.Parser, t ir.Type) %s { return %s(p, t) }", node, function)
	}
	return fmt.Sprintf("func(p *asm.Parser, _ ir.Type) %s { return %s(p) }", node, function)
}
