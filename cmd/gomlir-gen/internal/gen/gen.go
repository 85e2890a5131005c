// Package gen writes the Go package of a dialect from its model in package ods.
//
// It writes declarations for package define, and the typed API around them:
// enums, types, attributes, views and builders. What ODS leaves to C++ is left
// to hand-written Go in the same package, which the generator finds by name and
// wires in. All that it looked for in vain is in its report; a constraint that
// lacks its function never holds.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// Options say what to generate.
type Options struct {
	Dialect string
	Dir     string // of the package, whose hand-written files are read
	Package string // its name; by default that follows from the dialect's
	// Imports gives the import path of each dialect that is not one of gomlir's.
	Imports map[string]string
	// Docs is the address of the page that describes the dialect, if any.
	Docs string
}

// A Package is the outcome of [Generate].
type Package struct {
	Files   map[string][]byte // by name
	Missing []Missing         // sorted
}

// Missing names a hand-written declaration that the package lacks.
type Missing struct {
	Kind   string   // such as "predicate" or "verifier"
	Name   string   // what to call it
	Source string   // the C++ that it stands for, if ODS has that
	Users  []string // the ops, types and attributes that need it
	// Unsure tells that other hand-written code, which the generator cannot see
	// into, may do its work for all of those.
	Unsure bool
}

// A generator makes one package.
type generator struct {
	Options
	model   *ods.Model
	dialect *ods.Dialect

	own      *scope            // what is written by hand
	foreign  map[string]*scope // the packages of other dialects, by dialect
	imports  map[string]string // the paths of those that are used, by name
	required map[string]bool   // the names of those among them that are dialects
	declared map[string]string // what each generated name stands for
	reserved map[string]bool   // the names of the ops, types and attributes

	enums      []*ods.Enum       // those that the package declares
	functions  map[string]string // the names of those that are shared, by source
	hooks      map[string]string // the names given to untranslated C++, by source
	directives []string
	shared     file // declarations that were made on demand

	subject subject
	missing []Missing
	errs    []error
}

// A subject is the op, type or attribute that is being generated.
type subject struct {
	name  string // in MLIR
	ident string // in Go
	scope string // the C++ namespace of its code
}

func newGenerator(model *ods.Model, options Options) (*generator, error) {
	g := &generator{
		Options:   options,
		model:     model,
		dialect:   model.Dialect(options.Dialect),
		foreign:   map[string]*scope{},
		imports:   map[string]string{},
		required:  map[string]bool{},
		declared:  map[string]string{},
		reserved:  map[string]bool{},
		functions: map[string]string{},
		hooks:     map[string]string{},
	}
	if g.dialect == nil {
		return nil, fmt.Errorf("the definitions have no dialect named %q", options.Dialect)
	}
	var err error
	if g.own, err = readScope(g.Dir, false); err != nil {
		return nil, err
	}
	g.Package = cmp.Or(g.Package, g.own.name, packageName(g.Dialect))
	for _, o := range g.dialect.Ops {
		g.reserved[opName(o)], g.reserved[opName(o)+"Op"] = true, true
	}
	for _, d := range slices.Concat(g.dialect.Types, g.dialect.Attrs) {
		g.reserved[defName(d)] = true
	}
	for _, e := range model.Enums {
		if g.owner(e.Class) == g.Dialect {
			g.enums = append(g.enums, e)
		}
	}
	return g, nil
}

// Generate returns the package of one of the model's dialects.
func Generate(model *ods.Model, options Options) (*Package, error) {
	g, err := newGenerator(model, options)
	if err != nil {
		return nil, err
	}
	// Enums and the dialect come last, since the others add to them.
	ops := g.ops()
	declarations := g.opDeclarations(ops)
	files := map[string]*file{
		"types":      g.defs(g.dialect.Types),
		"attributes": g.defs(g.dialect.Attrs),
		"ops":        declarations,
		"views":      g.views(ops),
		"builders":   g.builders(ops),
	}
	files["enums"] = g.enumFile()
	files["dialect"] = g.dialectFile(ops)
	return g.finish(files)
}

func (g *generator) finish(files map[string]*file) (_ *Package, err error) {
	p := &Package{Files: map[string][]byte{}, Missing: g.missing}
	for name, f := range files {
		if f.Len() > 0 && len(g.errs) == 0 {
			if p.Files[name+Suffix], err = f.finish(g.Package, g.imports); err != nil {
				return nil, fmt.Errorf("%s%s: %w", name, Suffix, err)
			}
		}
	}
	slices.SortFunc(p.Missing, func(a, b Missing) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return p, errors.Join(g.errs...)
}

func (g *generator) failf(format string, args ...any) {
	g.errs = append(g.errs, fmt.Errorf("%s: %s", g.subject.name, fmt.Sprintf(format, args...)))
}

// declare claims a name, which is Type.Method for a method. It returns false if
// the name is declared by hand, in which case nothing is to be generated.
func (g *generator) declare(name string) bool {
	if other, taken := g.declared[name]; taken {
		g.failf("its Go name %s is already taken by %s", name, other)
	}
	g.declared[name] = g.subject.name
	return !g.own.has(name)
}

// need reports whether the named declaration is written by hand, and if it is
// not, adds it to the report.
func (g *generator) need(kind, name, source string) bool {
	return g.needUnless(false, kind, name, source)
}

// needUnless is need for what other hand-written code may supply, if covered is set.
func (g *generator) needUnless(covered bool, kind, name, source string) bool {
	if g.own.has(name) {
		return true
	}
	i := slices.IndexFunc(g.missing, func(m Missing) bool { return m.Name == name })
	if i < 0 {
		i, g.missing = len(g.missing), append(g.missing, Missing{Kind: kind, Name: name, Source: source, Unsure: true})
	}
	m := &g.missing[i]
	if m.Unsure = m.Unsure && covered; !slices.Contains(m.Users, g.subject.name) {
		m.Users = append(m.Users, g.subject.name)
	}
	return false
}

// completed reports whether the package has a function that may add anything to
// the declarations.
func (g *generator) completed() bool { return g.own.has("complete") }

// hookName returns the name of the function that stands for some C++. Its first
// user suggests the name, and later ones share it.
func (g *generator) hookName(source, suggestion string) string {
	if g.hooks[source] == "" {
		g.hooks[source] = g.fresh(suggestion)
	}
	return g.hooks[source]
}

// fresh claims name, with a number after it if it is taken.
func (g *generator) fresh(name string) string {
	candidate := name
	for n := 2; g.declared[candidate] != ""; n++ {
		candidate = fmt.Sprint(name, n)
	}
	g.declared[candidate] = g.subject.name
	return candidate
}
