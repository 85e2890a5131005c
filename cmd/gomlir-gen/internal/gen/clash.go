package gen

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// This file gives each definition a Go name that nothing else has.

// A namespace is a set of names that are taken.
type namespace map[string]bool

// claim takes and returns the first candidate whose forms are all free, or else the last
// with _2, _3 and so on after it. A form is a format, such as "Build%s".
func (n namespace) claim(candidates []string, forms ...string) string {
	for i := 0; ; i++ {
		name := candidates[min(i, len(candidates)-1)]
		if i >= len(candidates) {
			name += fmt.Sprint("_", i-len(candidates)+2)
		}
		needed := append(mapped(forms, func(form string) string { return fmt.Sprintf(form, name) }), name)
		if !slices.ContainsFunc(needed, func(s string) bool { return n[s] }) {
			for _, s := range needed {
				n[s] = true
			}
			return name
		}
	}
}

// rename returns what the user calls a name. Owner is "", or for a method its type and a dot.
func (g *generator) rename(owner, name string) string {
	g.renamed[owner+name] = true
	return cmp.Or(g.Names[owner+name], name)
}

// checkNames reports the overrides that are of no use.
func (g *generator) checkNames() {
	for _, old := range slices.Sorted(maps.Keys(g.Names)) {
		switch name := g.Names[old]; {
		case !token.IsIdentifier(name) || !token.IsExported(name):
			g.errs = append(g.errs, fmt.Errorf("-name %s=%s: expected an exported Go name after the =", old, name))
		case !g.renamed[old]:
			g.errs = append(g.errs, fmt.Errorf("-name %s=%s: no definition is given the name %[1]s", old, name))
		}
	}
}

// nameDefinitions names the types, the attributes, and then the ops, of which those with
// loose underscores yield to the others.
func (g *generator) nameDefinitions() {
	g.taken = namespace{"Dialect": true}
	for _, d := range slices.Concat(g.dialect.Types, g.dialect.Attrs) {
		if g.defNames[d] == "" {
			g.defNames[d] = g.rename("", g.taken.claim(defCandidates(d), "%sOf"))
		} else {
			g.taken[g.defNames[d]] = true
		}
	}
	for _, loose := range []bool{false, true} {
		for _, o := range g.dialect.Ops {
			if looseUnderscores.MatchString(o.Mnemonic) == loose {
				class := cmp.Or(spellings[o.Name()], o.Class)
				plain, marked := identifier(exported(o.Mnemonic, class)), identifier(underscored(o.Mnemonic, class))
				g.opNames[o] = g.rename("", g.taken.claim([]string{plain, choose(marked == "Dialect", "DialectDecl", marked)}, "%sOp", "Build%s"))
			}
		}
	}
}

func defCandidates(d *ods.Def) []string {
	suffix := choose(d.IsType, "Type", "Attr")
	return []string{identifier(exported(defKey(d), d.Class)) + suffix, identifier(underscored(defKey(d), d.Class)) + suffix}
}

// defName returns the Go name of a type or attribute. That of another dialect's is read
// from its package, where it may have been overridden.
func (g *generator) defName(d *ods.Def) string {
	if g.defNames[d] == "" {
		g.defNames[d] = cmp.Or(g.scopeOf(d.Dialect.Name).declaredAs(defKey(d), d.IsType), defCandidates(d)[0])
	}
	return g.defNames[d]
}

// nameMethods makes the names of a type's accessors differ from each other, even but for
// case, and from those that are reserved.
func (g *generator) nameMethods(owner string, names, reserved []string) []string {
	methods, variables := namespace{}, namespace{}
	for _, name := range reserved {
		methods[name] = true
	}
	return mapped(names, func(wanted string) string {
		for candidates := []string{choose(methods[wanted] && slices.Contains(reserved, wanted), wanted+"Field", wanted)}; ; {
			if name := methods.claim(candidates); !variables[g.variable(name)] {
				variables[g.variable(name)] = true
				return g.rename(owner+".", name)
			}
		}
	})
}

// parameterName returns the Go name of a parameter's accessor.
func (g *generator) parameterName(d *ods.Def, p *ods.Parameter) string {
	reserved := mapped(d.Traits, func(t ods.Trait) string { return markerName(t.Class) })
	if isShaped(d) {
		reserved = append(reserved, "HasRank", "Rank", "Dim")
	}
	names := mapped(d.Parameters, func(p *ods.Parameter) string { return accessorName(d, p) })
	return g.nameMethods(g.defName(d), names, reserved)[slices.Index(d.Parameters, p)]
}

// private claims an unexported name that only generated code uses.
func (g *generator) private(name string) string {
	for name = unexported(strings.ToUpper(name[:1]) + name[1:]); ; {
		if candidate := g.fresh(name); !g.own.has(candidate) {
			return candidate
		}
	}
}
