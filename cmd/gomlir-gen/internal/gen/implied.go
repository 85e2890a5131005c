package gen

import (
	"fmt"
	"slices"
)

// An implication is a hand-written function that gives a builder the types of a
// result, or the value of a property, from other fields. It concerns builders
// alone: the verifier and the syntax know nothing of it.
type implication struct {
	function string
	from     []*field // one for each parameter; nil for the Context
}

// implyFields finds the functions impliedF and impliedXF for the fields of o.
func (g *generator) implyFields(o *op) {
	for _, f := range slices.Concat(o.with(result), o.with(property)) {
		if how, _ := g.implication(o, "implied"+f.ident); how != nil {
			f.implied = how
		}
		if how, unknown := g.implication(o, "implied"+o.subject.ident+f.ident); how != nil {
			f.implied = how
		} else if unknown != "" {
			g.failf("implied%s%s has the parameter %s, which is neither ctx nor a field of the op", o.subject.ident, f.ident, unknown)
		}
	}
}

// implication matches the parameters of a function with the fields of o, by name.
// It returns nil if there is no such function, or with the name that matches none.
func (g *generator) implication(o *op, function string) (_ *implication, unknown string) {
	signature := g.own.signature(function)
	if signature == nil {
		return nil, ""
	}
	how := &implication{function: function}
	for _, parameters := range signature.Params.List {
		for _, name := range parameters.Names {
			i := slices.IndexFunc(o.fields, func(f *field) bool { return g.variable(f.ident) == name.Name })
			switch {
			case i >= 0:
				how.from = append(how.from, o.fields[i])
			case name.Name == "ctx":
				how.from = append(how.from, nil)
			default:
				return nil, name.Name
			}
		}
	}
	return how, ""
}

// imply writes the statements that fill in the implied fields which the builder was
// not given, in the order of the op's fields. They change a copy, since a builder
// may be used again.
func (a assembly) imply() {
	implied := slices.DeleteFunc(slices.Clone(a.given), func(f *field) bool { return f.implied == nil })
	for _, f := range implied {
		args := mapped(f.implied.from, func(from *field) string {
			switch {
			case from == nil:
				return "b.Context()"
			case from.role == property:
				return from.storage.reading(a.of(from))
			}
			return a.of(from)
		})
		absent := fmt.Sprintf(choose(f.many(), "len(%s) == 0", "%s == nil"), a.of(f))
		a.line("if %s {\n%s = %s\n}", absent, a.of(f), f.kept(call(f.implied.function, args...), "b.Context()"))
	}
}
