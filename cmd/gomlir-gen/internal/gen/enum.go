package gen

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// enumClass returns the Go name of an enum, were nothing else to have it.
func enumClass(e *ods.Enum) string {
	_, class := ods.Split(e.Class)
	return identifier(exported(class, ""))
}

// enumNames are those of an enum's Go type, and of its define.Enum.
type enumNames struct{ goType, variable string }

// enumName returns the name of an enum that the package declares.
func (g *generator) enumName(e *ods.Enum) string {
	names := g.enumNames[e]
	if names.goType == "" {
		names.goType = g.rename("", g.taken.claim([]string{enumClass(e), enumClass(e) + "Enum"}))
		g.enumNames[e] = names
	}
	return names.goType
}

// enumType returns the Go type of an enum. If the package of its dialect does not
// declare it, this one does.
func (g *generator) enumType(e *ods.Enum) string {
	if dialect := g.owner(e.Class); dialect != "" && dialect != g.Dialect {
		for _, name := range []string{enumClass(e) + "Enum", enumClass(e)} {
			if isType, _ := g.scopeOf(dialect).kind(name); isType {
				return g.qualify(dialect, name)
			}
		}
	}
	if !slices.Contains(g.enums, e) {
		g.enums = append(g.enums, e)
	}
	return g.enumName(e)
}

// enumVariable returns the package's define.Enum for e.
func (g *generator) enumVariable(e *ods.Enum) string {
	if names := g.enumNames[e]; names.variable == "" {
		names.variable = g.taken.claim([]string{unexported(enumClass(e) + "Enum")})
		g.enumNames[e] = names
	}
	name := g.enumNames[e].variable
	if typ := g.enumType(e); strings.Contains(typ, ".") && g.declared[name] == "" && g.declare(name) {
		g.shared.line("\nvar %s = %s", name, enumDeclaration(e))
	}
	return name
}

func enumDeclaration(e *ods.Enum) string {
	var c composite
	c.text("Name", enumClass(e))
	c.add("Cases", composite(mapped(spellingsOf(e), func(c ods.Case) string {
		return fmt.Sprintf("{Value: %s, Spelling: %q}", caseValue(e, c), c.Spelling)
	})).of("[]define.Case"))
	if e.Bits != nil {
		c.text("Separator", e.Bits.Separator)
		c.flag("Groups", e.Bits.PrimaryGroups)
		c.flag("Quoted", e.Bits.Quoted)
	}
	return c.of("define.Enum")
}

// spellingsOf returns the cases of e, with the one that is printed first among those
// of a value: a primary group of one bit goes before that bit.
func spellingsOf(e *ods.Enum) []ods.Case {
	cases := slices.Clone(e.Cases)
	for i, c := range cases {
		if c.IsGroup && e.Bits != nil && e.Bits.PrimaryGroups {
			first := slices.IndexFunc(cases, func(other ods.Case) bool { return other.Value == c.Value })
			cases[first], cases[i] = c, cases[first]
		}
	}
	return cases
}

func caseValue(e *ods.Enum, c ods.Case) string {
	return choose(e.Bits != nil && c.Value != 0, fmt.Sprintf("%#x", c.Value), strconv.FormatUint(c.Value, 10))
}

// vagueSuffix matches the end of an enum's name that its constants do without.
var vagueSuffix = regexp.MustCompile(`(Flags?|Predicate|Kind|Enum)$`)

func (g *generator) enumFile() *file {
	f := new(file)
	for _, e := range g.enums { // these go before any case
		g.enumName(e)
	}
	for _, e := range g.enums {
		name := g.enumName(e)
		g.subject = subject{name: "enum " + e.Class}
		if g.declare(name) {
			if e.Bits != nil {
				f.doc("%s is a set of flags, which combine with |.", name)
			} else {
				f.doc("%s is one of a fixed set of cases.", name)
			}
			f.line("type %s uint%d", name, max(e.Width, 8))
		}

		var constants file
		prefix := cmp.Or(casePrefixes[name], vagueSuffix.ReplaceAllString(choose(g.Names[enumClass(e)] != "", name, enumClass(e)), ""), name)
		for _, c := range e.Cases {
			wanted := cmp.Or(c.GoName, prefix+caseName(c.Symbol, c.Spelling))
			if constant := g.rename("", g.taken.claim([]string{wanted, wanted + "Case"})); g.declare(constant) {
				constants.line("%s %s = %s // %s", constant, name, caseValue(e, c), strings.Join(strings.Fields(c.Spelling), " "))
			}
		}
		if constants.Len() > 0 {
			f.doc("The cases of [%s].", name)
			f.line("const (\n%s)", &constants)
		}

		variable := g.enumVariable(e)
		if g.declare(variable) {
			f.line("\nvar %s = %s", variable, enumDeclaration(e))
		}
		if g.declare(name + ".String") {
			f.doc("String returns v as MLIR spells it.")
			f.line("func (v %s) String() string { return %s.Format(uint64(v)) }", name, variable)
		}
	}
	return f
}
