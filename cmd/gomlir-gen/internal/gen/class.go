package gen

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// A goType is the Go counterpart of a C++ class of types or attributes.
type goType struct {
	dialect string // whose package declares it, or "" for a core package
	name    string
	pointer bool
	isAttr  bool
	def     *ods.Def // if it is generated
}

// owner returns the dialect to whose C++ namespace a qualified name belongs, or "".
func (g *generator) owner(class string) string {
	var best *ods.Dialect
	for _, d := range g.model.Dialects {
		if d.Namespace != "" && strings.HasPrefix(class, d.Namespace) && (best == nil || len(d.Namespace) > len(best.Namespace)) {
			best = d
		}
	}
	if best != nil {
		return best.Name
	}
	if namespace, _, ok := strings.Cut(class, "::"); ok && slices.Contains(Upstream, strings.ToLower(namespace)) {
		return strings.ToLower(namespace)
	}
	return ""
}

func (g *generator) importPath(dialect string) string {
	return cmp.Or(g.Imports[dialect], module+"dialects/"+packageName(dialect))
}

// hasPackage reports whether the Go package of a dialect is known, and if not, reports it.
func (g *generator) hasPackage(dialect string) bool {
	return dialect == g.Dialect || g.Imports[dialect] != "" || slices.Contains(Upstream, dialect) ||
		g.needUnless(true, "import", "-import "+dialect+"=…", "")
}

// include adds to the model the upstream dialect of a class that it lacks, from the files
// that its package was generated from. Without llvm-tblgen the class stays unknown.
func (g *generator) include(class string) {
	dialect, scope := g.owner(class), g.subject.scope
	if g.upstream || g.included[dialect] || dialect == "builtin" || dialect == g.Dialect || !slices.Contains(Upstream, dialect) ||
		g.model.Def(scope, class) != nil || g.model.Op(scope, class) != nil || g.model.Enum(scope, class) != nil || g.isInterface(class) {
		return
	}
	g.included[dialect] = true
	if err := g.Sources.ReadInto(g.model, g.scopeOf(dialect).generatedFrom); err != nil && !errors.Is(err, errNoTblgen) {
		g.failf("it refers to %s, of dialect %s: %v", class, dialect, err)
	}
}

// scopeOf returns the declarations of a dialect's package. For the dialect being
// generated those are the hand-written ones.
func (g *generator) scopeOf(dialect string) *scope {
	if dialect == g.Dialect || dialect == "" {
		return g.own
	}
	if !g.hasPackage(dialect) {
		return new(scope)
	}
	if g.foreign[dialect] == nil {
		s, err := g.readImport(g.importPath(dialect))
		if err != nil {
			g.failf("it needs the package of dialect %s: %v", dialect, err)
			s = new(scope)
		}
		g.foreign[dialect] = s
	}
	return g.foreign[dialect]
}

func (g *generator) readImport(path string) (*scope, error) {
	dir, err := goCommand(g.Dir, "list", "-find", "-f", "{{.Dir}}", "--", path)
	if err != nil {
		return nil, err
	}
	return readScope(strings.TrimSpace(string(dir)), true)
}

// qualify returns how the package refers to a name in that of a dialect.
func (g *generator) qualify(dialect, name string) string {
	if dialect == g.Dialect || dialect == "" {
		return name
	}
	g.imports[packageName(dialect)], g.required[packageName(dialect)] = g.importPath(dialect), true
	return packageName(dialect) + "." + name
}

// spell returns t as Go.
func (g *generator) spell(t *goType) string {
	return choose(t.pointer, "*", "") + g.qualify(t.dialect, t.name)
}

// def returns the definition of a dialect's type or attribute, or nil.
func (g *generator) def(class string) *ods.Def {
	g.include(class)
	if d := g.model.Def(g.subject.scope, class); d != nil && d.Dialect.Name != "builtin" && g.hasPackage(d.Dialect.Name) {
		return d
	}
	return nil
}

// resolve returns the Go type for a C++ class, or nil. A class that ODS does not
// define is a type of the same name that is declared by hand.
func (g *generator) resolve(class string) *goType {
	if d := g.def(class); d != nil {
		return &goType{dialect: d.Dialect.Name, name: g.defName(d), pointer: true, isAttr: !d.IsType, def: d}
	}
	if b, ok := builtinClasses[class]; ok && b.goType != "" {
		return &goType{name: strings.TrimPrefix(b.goType, "*"), pointer: b.goType[0] == '*', isAttr: isAttrClass(class)}
	}
	_, name := ods.Split(class)
	dialect := cmp.Or(g.owner(class), g.Dialect)
	name = exported(name, "")
	if dialect != g.Dialect && g.isInterface(class) {
		return nil // its marker method is enough, and needs no import
	}
	for _, name := range []string{name, strings.TrimSuffix(name, "Interface"), withoutPrefix(name, g.owner(class))} {
		if isType, isInterface := g.scopeOf(dialect).kind(name); isType {
			return &goType{dialect: dialect, name: name, pointer: !isInterface, isAttr: isAttrClass(class)}
		}
	}
	return nil
}

func (g *generator) isInterface(class string) bool {
	return slices.Contains(g.model.Interfaces, class) || slices.Contains(g.model.Interfaces, g.subject.scope+class)
}

// isAttrClass tells attributes from types by the names that MLIR gives their classes.
func isAttrClass(class string) bool {
	return !strings.HasSuffix(class, "Type") && !strings.HasSuffix(class, "TypeInterface")
}

// withoutPrefix drops a dialect's name from the front of a Go name.
func withoutPrefix(name, dialect string) string {
	if n := len(packageName(dialect)); len(name) > n && strings.EqualFold(name[:n], packageName(dialect)) && isUpper(name[n]) && name[n:] != "Type" {
		return name[n:]
	}
	return name
}

// accessor returns the Go method of t that stands for a C++ getter, or "".
func (g *generator) accessor(t *goType, getter string) string {
	want := methodName(getter)
	if t.def != nil {
		for _, p := range t.def.Parameters {
			if exported(p.Name, "") == want {
				return g.parameterName(t.def, p)
			}
		}
	}
	for _, name := range []string{want, strings.TrimSuffix(want, "Type")} {
		if t.dialect != "" && g.scopeOf(t.dialect).has(t.name+"."+name) {
			return name
		}
	}
	return ""
}

// function returns the hand-written Go function that stands for a C++ one. That
// is the package's own of the given name, or else the exported one in the package
// of the C++ function's dialect. If there is neither, it is reported.
func (g *generator) function(kind, name, class, source string) (string, bool) {
	if dialect, public := g.owner(class), exported(name, ""); !g.own.has(name) && !g.isInterface(class) && g.scopeOf(dialect).isFunc(public) {
		return g.qualify(dialect, public), true
	}
	return name, g.need(kind, name, source)
}
