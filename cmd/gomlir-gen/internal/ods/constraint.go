package ods

import (
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// A TypeConstraint tells which types an operand or a result may have.
type TypeConstraint struct {
	Name      string    // of the record, or "" if it has none
	Class     string    // the C++ class of all such types
	Predicate *cpp.Expr // on $_self
	Builder   *cpp.Expr // makes the only such type, or nil
}

// An AttrConstraint tells which attributes a field may hold, and what they mean.
type AttrConstraint struct {
	Name      string    // of the record, or "" if it has none
	Base      string    // the record or class that is left without wrappers, such as UnitAttr
	Class     string    // the C++ class of all such attributes
	Predicate *cpp.Expr // on $_self
	Builder   *cpp.Expr // makes one from the value $0, or nil
	ValueType *TypeConstraint
	Element   *AttrConstraint // of an array of like elements
	// Enum is what the attribute stands for. It is stored as a plain integer
	// unless Def wraps it.
	Enum *Enum
	Def  *Def // the definition of Class, if ODS has it
}

func typeConstraint(r *record) *TypeConstraint {
	return &TypeConstraint{Name: r.name(), Class: r.cppClass("cppType"), Predicate: predicate(r), Builder: r.expr("builderCall")}
}

func (m *Model) attrConstraint(r *record) *AttrConstraint {
	c := &AttrConstraint{Class: r.cppClass("storageType"), Predicate: predicate(r), Builder: r.expr("constBuilderCall")}
	if c.Class == "" {
		c.Class = "Attribute"
	}
	if t := r.optional("valueType"); t != nil {
		c.ValueType = typeConstraint(t)
	}
	base := r
	for depth := 0; ; depth++ {
		if c.Name == "" && base.optional("predicate") == r.optional("predicate") {
			c.Name = base.name()
		}
		if base.optional("baseAttr") == nil || tooDeep(base, depth) {
			break
		}
		base = base.ref("baseAttr")
	}
	c.Base, c.Def = base.label(), m.defs[c.Class]
	switch {
	case base.is("EnumAttrInfo"):
		c.Enum, c.Def = m.enum(base), nil
	case c.Class == "ArrayAttr" && base.optional("elementAttr") != nil && base.ref("elementAttr") != r:
		c.Element = m.attrConstraint(base.ref("elementAttr"))
	case c.Def != nil:
		c.Enum = c.Def.Enum
	}
	return c
}

// tooDeep fails on records that refer to themselves, which only a damaged dump has.
func tooDeep(r *record, depth int) bool {
	const maxDepth = 200
	if depth > maxDepth {
		r.failf("it is nested more than %d deep", maxDepth)
	}
	return r.dump.err != nil
}

// predicate returns the condition of a constraint or a trait, or nil.
func predicate(r *record) *cpp.Expr {
	if p := r.optional("predicate"); p != nil {
		return cpp.Parse(condition(p, func(leaf string) string { return leaf }, 0))
	}
	return nil
}

// condition spells out a tree of predicates, with substitute applied to its leaves.
func condition(p *record, substitute func(string) string, depth int) string {
	if p.is("CPred") || tooDeep(p, depth) {
		return "(" + substitute(p.text("predExpr")) + "\n)"
	}
	inner := substitute
	if p.is("SubstLeaves") {
		inner = func(leaf string) string {
			return substitute(strings.ReplaceAll(leaf, p.text("pattern"), p.text("replacement")))
		}
	}
	var children []string
	for _, child := range p.refs("children") {
		children = append(children, condition(child, inner, depth+1))
	}
	all := strings.Join(children, " && ")
	switch kind := p.ref("kind").id; {
	case kind == "PredCombinerOr" && len(children) == 0:
		return "false"
	case kind == "PredCombinerOr":
		return "(" + strings.Join(children, " || ") + ")"
	case kind == "PredCombinerNot":
		return "!" + all
	case kind == "PredCombinerConcat":
		return "(" + substitute(p.text("prefix")) + all + substitute(p.text("suffix")) + ")"
	case len(children) == 0:
		return "true"
	}
	return "(" + all + ")"
}
