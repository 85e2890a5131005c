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
}

// defs returns the file of some types or attributes. Those of the builtin dialect
// are in packages types and attr.
func (g *generator) defs(list []*ods.Def) *file {
	f := new(file)
	for _, d := range g.generatedDefs(list) {
		scope, _ := ods.Split(d.Class)
		g.subject = subject{choose(d.IsType, "!", "#") + g.Dialect + "." + defKey(d), defName(d), scope}
		parameters := mapped(d.Parameters, g.parameter)
		g.defType(f, d)
		g.defConstructor(f, d, parameters)
		g.defAccessors(f, d, parameters)
		g.defDeclaration(f, d, parameters)
	}
	return f
}

// generatedDefs drops the definitions whose Go type is written by hand.
func (g *generator) generatedDefs(list []*ods.Def) []*ods.Def {
	return slices.DeleteFunc(slices.Clone(list), func(d *ods.Def) bool { return g.Dialect == "builtin" || g.own.has(defName(d)) })
}

func (g *generator) parameter(p *ods.Parameter) parameter {
	name := g.subject.ident + exported(p.Name, "")
	s, constraint := g.nativeStorage(p.Class, p.Predicate, name)
	if hook := "notation" + name; p.CustomSyntax && g.need("notation", hook, "") || g.own.has(hook) {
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
	return parameter{p, s, c.inline()}
}

func (g *generator) defType(f *file, d *ods.Def) {
	name := g.subject.ident
	g.declare(name)
	f.doc("%s is the %s %s.", name, choose(d.IsType, "type", "attribute"), g.subject.name)
	if d.Format != "" {
		f.paragraph("Its syntax, in the notation of ODS, is")
		f.block(d.Format)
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
		variable := g.variable(parameterName(d, p.Parameter))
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
	return choose(coreImports[name] != "" || g.imports[name] != "" || slices.Contains([]string{"b", "s", "ctx"}, name), name+"Arg", name)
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
			f.doc("%s %s.", method, doc)
			f.line("func (%s *%s) %s%s { %s }", receiver, name, method, signature, body)
		}
	}
	for i, p := range parameters {
		doc := "returns the parameter " + p.Name + choose(p.Default != nil && isZero(p.Default) && p.nilable, ", or nil if it is absent", "")
		method(parameterName(d, p.Parameter), doc, "() "+p.goType, "return "+p.reading(fmt.Sprintf("define.ParameterOf(%s, %d)", receiver, i)))
	}
	if isShaped(d) {
		method("HasRank", "returns true", "() bool", "return true")
		method("Rank", "returns the number of dimensions", "() int", "return len(t.Shape())")
		method("Dim", "returns the size of the i'th dimension", "(i int) int64", "return t.Shape()[i]")
	}
	for _, t := range d.Traits {
		if !silentTraits[traitName(t.Class)] {
			method(markerName(t.Class), "marks the "+choose(d.IsType, "type", "attribute")+", and does nothing", "()", "")
		}
	}
}

func (g *generator) defDeclaration(f *file, d *ods.Def, parameters []parameter) {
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
	if hook("Print", "syntax", "print", d.CustomSyntax, "p *asm.Printer, ", "p, ", "") && g.need("syntax", "parse"+name, "") {
		c.add("Parse", g.defParser(d, node))
	} else if !g.own.has("print" + name) {
		c.text("Format", d.Format)
		g.noteDirectives(d.Format)
	}
	if !hook("Alias", "", "alias", false, "", "", "string") && d.Alias {
		c.add("Alias", fmt.Sprintf("func(%s) string { return %q }", node, d.Mnemonic))
	}
	hook("Verify", "verifier", "verify", d.Verifier, "", "", "error")

	g.declare("declare" + name)
	typ := choose(d.IsType, "define.Type", "define.Attribute")
	f.line("\nfunc declare%s() %s {\nreturn %s\n}", name, typ, c.of(typ))
}

// defParser adapts a hand-written parser, which may take the attribute's type.
func (g *generator) defParser(d *ods.Def, node string) string {
	function := "parse" + defName(d)
	if g.own.takes(function, "ir.Type") {
		return fmt.Sprintf("func(p *asm.Parser, t ir.Type) %s { return %s(p, t) }", node, function)
	}
	return fmt.Sprintf("func(p *asm.Parser, _ ir.Type) %s { return %s(p) }", node, function)
}
