package gen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

var directivePattern = regexp.MustCompile(`custom\s*<\s*(\w+)\s*>`)

// noteDirectives records the custom directives that a format uses.
func (g *generator) noteDirectives(format string) {
	for _, m := range directivePattern.FindAllStringSubmatch(format, -1) {
		name, hook := m[1], "directive"+m[1]
		if builtIn := name == "DynamicIndexList" && !g.own.has(hook); !builtIn && g.needUnless(g.completed(), "directive", hook, "") && !slices.Contains(g.directives, name) {
			g.directives = append(g.directives, name)
		}
	}
}

// dialectFile returns the file of the Dialect, and of what the others share.
func (g *generator) dialectFile(ops []*op) *file {
	g.subject = subject{name: g.Dialect}
	f := new(file)
	g.declare("Dialect")
	f.doc("Dialect is the %s dialect, for ir.NewContext.", g.Dialect)
	f.line("var Dialect dialect\n\ntype dialect struct{}")
	f.line("\nfunc (dialect) Name() string { return %q }", g.Dialect)
	if g.declare("dialect.Requires") {
		required := composite(mapped(slices.Sorted(maps.Keys(g.required)), func(name string) string { return name + ".Dialect" }))
		f.line("\nfunc (dialect) Requires() []ir.Dialect { return %s }", choose(len(required) == 0, "nil", required.of("[]ir.Dialect")))
	}

	var c composite
	declarations := func(key, typ string, names []string) {
		if len(names) > 0 {
			c.add(key, "define.Each("+composite(mapped(names, func(name string) string { return "declare" + name })).of("[]func() "+typ)+")")
		}
	}
	declarations("Ops", "define.Op", mapped(ops, func(o *op) string { return o.subject.ident + "Op" }))
	declarations("Types", "define.Type", mapped(g.generatedDefs(g.dialect.Types), g.defName))
	declarations("Attributes", "define.Attribute", mapped(g.generatedDefs(g.dialect.Attrs), g.defName))
	slices.Sort(g.directives)
	c.add("Directives", composite(mapped(g.directives, func(name string) string {
		return fmt.Sprintf("%q: directive%s()", name, name)
	})).of("map[string]define.Directive"))
	c.flag("AllowsUnknownOps", slices.Contains(openDialects, g.Dialect))
	c.flag("KeepsUnknownTypes", g.dialect.ParsesTypes && !g.upstream)
	c.flag("KeepsUnknownAttributes", g.dialect.ParsesAttrs && !g.upstream)
	c.flag("Inlinable", slices.Contains(inlinableDialects, g.Dialect))
	c.text("Jump", jumps[g.Dialect])
	for _, hook := range []struct {
		name   string
		needed bool
	}{
		{"Attribute", g.dialect.VerifiesOpAttrs},
		{"ArgumentAttribute", g.dialect.VerifiesArgAttrs},
		{"ResultAttribute", g.dialect.VerifiesResultAttrs},
	} {
		name := "verify" + hook.name
		isOps := slices.ContainsFunc(g.dialect.Ops, func(o *ods.Op) bool { return g.opNames[o] == hook.name })
		if !isOps && (g.own.has(name) || hook.needed && g.needUnless(g.completed(), "verifier", name, "")) {
			c.add("Verify"+hook.name, name)
		}
	}

	if g.own.has("materializeConstant") {
		c.add("Constant", "materializeConstant")
	}

	f.line("\nfunc (dialect) Define(ctx *ir.Context) ir.DialectDefinition {")
	f.line("d := &%s", choose(len(c) == 0, "define.Dialect{}", c.of("define.Dialect")))
	if g.completed() {
		f.line("complete(d)")
	}
	f.line("return d.Define(ctx, %q)\n}\n%s", g.Dialect, &g.shared)
	return f
}
