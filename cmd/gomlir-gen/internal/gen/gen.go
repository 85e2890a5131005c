// Package gen writes the Go package of a dialect from its model in package ods.
//
// It writes declarations for package define, and the typed API around them:
// enums, types, attributes, views and builders. What ODS leaves to C++ is left
// to hand-written Go in the same package, which the generator finds by name and
// wires in. All that it looked for in vain is in its report, and makes no input
// unreadable: a rule that lacks its function is not checked, a type that lacks its
// syntax is kept as text, and such an op has its generic form.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/scanner"
	"regexp"
	"slices"
	"strings"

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
	// Names gives other Go names than those of the rules. A method's key is Type.Method.
	Names map[string]string
	// Sources reads the definitions of the upstream dialects that the model mentions and lacks.
	Sources Sources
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
	model    *ods.Model
	dialect  *ods.Dialect
	upstream bool // the package is one of gomlir's, for which all is written

	own      *scope            // what is written by hand
	foreign  map[string]*scope // the packages of other dialects, by dialect
	imports  map[string]string // the paths of those that are used, by name
	required map[string]bool   // the names of those among them that are dialects
	declared map[string]string // what each generated name stands for
	included map[string]bool   // the upstream dialects that have been added to the model
	methods  map[string]string // the signature of each generated method, by Type.Method

	taken     namespace // the exported names of the definitions
	opNames   map[*ods.Op]string
	defNames  map[*ods.Def]string
	enumNames map[*ods.Enum]enumNames
	renamed   map[string]bool // the keys that Names may have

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
		included:  map[string]bool{},
		methods:   map[string]string{},
		opNames:   map[*ods.Op]string{},
		defNames:  map[*ods.Def]string{},
		enumNames: map[*ods.Enum]enumNames{},
		renamed:   map[string]bool{},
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
	if slices.Contains(Upstream, g.Dialect) {
		path, err := goCommand(g.Dir, "list", "-find", ".")
		g.upstream = err == nil && strings.HasPrefix(string(path), module+"dialects/")
	}
	g.Package = cmp.Or(g.Package, g.own.name, packageName(g.Dialect))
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
	g.nameDefinitions()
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
	files["interfaces"] = g.interfaceFile(ops)
	files["enums"] = g.enumFile()
	files["dialect"] = g.dialectFile(ops)
	return g.finish(files)
}

func (g *generator) finish(files map[string]*file) (_ *Package, err error) {
	p := &Package{Files: map[string][]byte{}, Missing: g.missing}
	g.checkNames()
	for name, f := range files {
		if f.Len() > 0 && len(g.errs) == 0 {
			if p.Files[name+Suffix], err = f.finish(g.Package, g.imports); err != nil {
				return nil, fmt.Errorf("%s: the Go that was generated for it in %s%s does not parse: %w", g.blame(f, err), name, Suffix, err)
			}
		}
	}
	slices.SortFunc(p.Missing, func(a, b Missing) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return p, errors.Join(g.errs...)
}

var declarationStart = regexp.MustCompile(`^(?:func (?:\(\w* ?\*?(\w+)\) )?|type |var )([^ (]*)`)

// blame returns the definition from which the declaration with a syntax error came.
func (g *generator) blame(f *file, err error) string {
	lines := strings.Split(f.String(), "\n")
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		for _, line := range slices.Backward(lines[:min(list[0].Pos.Line-1, len(lines))]) { // the first is the package clause
			name, _, _ := strings.Cut(line, " ") // of a constant
			if m := declarationStart.FindStringSubmatch(line); m != nil {
				name = cmp.Or(m[1], m[2])
			}
			if g.declared[name] != "" {
				return g.declared[name]
			}
		}
	}
	return "dialect " + g.Dialect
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

// syntaxNeeds returns the missing functions without which the subject's syntax may not work.
func (g *generator) syntaxNeeds() string {
	var names []string
	for _, m := range g.missing {
		if !g.upstream && slices.Contains(syntaxKinds, m.Kind) && slices.Contains(m.Users, g.subject.name) {
			names = append(names, m.Name)
		}
	}
	return strings.Join(names, " and ")
}

var syntaxKinds = []string{"syntax", "directive", "notation", "inference", "transformer", "type builder"}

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
