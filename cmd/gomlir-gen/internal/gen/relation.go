package gen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

var sameFunctions = map[ods.RelationKind]string{
	ods.SameType:         "define.Same",
	ods.SameElementType:  "define.SameElements",
	ods.SameShape:        "define.SameShape",
	ods.SameRank:         "define.SameRank",
	ods.SameElementCount: "define.SameCount",
	ods.SameTypeKind:     "define.SameKind",
}

// relations returns Go for the traits that relate the op's fields.
func (g *generator) relations(o *op) []string {
	var traits []string
	for _, r := range o.Relations {
		switch r.Kind {
		case ods.Condition:
			traits = append(traits, g.conditions(o, r)...)
		case ods.Derived, ods.DerivedList:
			traits = append(traits, g.derived(o, r))
		case ods.Elements:
			traits = append(traits, fmt.Sprintf("define.DerivedList(%s, %q, %s)", quoted(r.Fields), "its elements", g.elementsFunction()))
		default:
			traits = append(traits, call(sameFunctions[r.Kind], quoted(r.Fields)))
		}
	}
	return slices.Compact(slices.DeleteFunc(traits, func(trait string) bool { return trait == "" }))
}

// elementsFunction returns the function that lists the types of a shaped type's elements.
func (g *generator) elementsFunction() string {
	const name = "typesOfElements"
	if g.declared[name] == "" && g.declare(name) {
		g.shared.line(`
func %s(t ir.Type) []ir.Type {
	const most = 1 << 20 // no op has more values
	if shaped, ok := t.(types.Shaped); ok {
		if n, static := types.NumElements(shaped); static && n <= most {
			return slices.Repeat([]ir.Type{shaped.Element()}, int(n))
		}
	}
	return nil
}`, name)
	}
	return name
}

// derived returns the trait by which one field's type follows from another's, or "" if that
// lacks its function.
func (g *generator) derived(o *op, r ods.Relation) string {
	from, to := o.field(r.Fields[0]), o.field(r.Fields[1])
	if from == nil || to == nil || r.Expr == nil {
		g.failf("%s relates %s, which are not both fields", r.Name, quoted(r.Fields))
		return ""
	}
	if r.Expr.Is(cpp.Name, "$_self") && !from.many() && !to.many() {
		return call("define.Same", quoted(r.Fields))
	}
	constructor, result := "define.Derived", "ir.Type"
	if to.many() {
		constructor, result = "define.DerivedList", "[]ir.Type"
	}
	function, description := "", describeTransformer(r.Expr)
	if _, ok := r.Expr.Match("SmallVector<_>($_self.getNumElements(), $_self.getElementType())"); ok {
		function, description = g.elementsFunction(), "its elements"
	} else if !from.many() {
		function = g.transformer(r.Expr, result)
	}
	if function == "" && from.many() {
		return g.boundRelation(r, r.Name+" of "+quoted(r.Fields)+": "+r.Expr.String())
	}
	if function == "" {
		source := r.Expr.String()
		name := g.subject.ident + to.ident
		if r.Expr.Kind == cpp.Method && len(r.Expr.Args) == 1 && r.Expr.Args[0].Is(cpp.Name, "$_self") {
			name = exported(strings.TrimPrefix(r.Expr.Text, "get"), "")
		}
		if function = g.hookName(source, "derive"+name); !g.need("transformer", function, source) {
			return ""
		}
	}
	if len(function) > 40 {
		function = g.shareFunction(function, "derive"+g.subject.ident+to.ident)
	}
	return fmt.Sprintf("%s(%s, %q, %s)", constructor, quoted(r.Fields), description, function)
}

// shareFunction declares a function literal by name, once for all its users.
func (g *generator) shareFunction(literal, name string) string {
	if g.functions[literal] == "" {
		g.functions[literal] = g.private(name + "Type")
		g.shared.line("\nfunc %s%s", g.functions[literal], strings.TrimPrefix(literal, "func"))
	}
	return g.functions[literal]
}

// describeTransformer says what a transformer makes of a type.
func describeTransformer(e *cpp.Expr) string {
	switch {
	case e.Is(cpp.Call, "getElementTypeOrSelf"):
		return "its element type"
	case e.Is(cpp.Method, "clone"), e.Is(cpp.Method, "cloneWith"), slices.Contains(booleanShapes, e.Text):
		return "its shape with other elements"
	case e.Kind == cpp.Method && len(e.Args) == 1:
		return "its " + phrase(exported(strings.TrimPrefix(e.Text, "get"), ""))
	}
	return "the type that goes with it"
}

// boundRelation returns a call of the hand-written function that gives the trait
// for some C++, or "" if there is none.
func (g *generator) boundRelation(r ods.Relation, source string) string {
	name := g.constraintName(r.Name, "")
	if r.Name == "PredOpTrait" {
		name = g.subject.ident
	}
	if name = g.hookName(source, "relation"+name); g.need("relation", name, source) {
		return name + "()"
	}
	return ""
}

// conditions returns the traits for a predicate on the op.
func (g *generator) conditions(o *op, r ods.Relation) []string {
	if r.Expr == nil {
		return nil
	}
	var traits []string
	var tested []*field // in order
	tests := map[*field][]*cpp.Expr{}
	for _, e := range conjuncts(r.Expr.Rewrite(o.reference)) {
		if trait, ok := o.comparison(e); ok {
			traits = append(traits, trait...)
			continue
		}
		f, test := o.onOneField(e)
		if f == nil {
			return []string{g.boundRelation(r, r.Expr.String())}
		}
		tests[f] = append(tests[f], test)
		if len(tests[f]) == 1 {
			tested = append(tested, f)
		}
	}
	for _, f := range tested {
		t := g.try(&cpp.Expr{Kind: cpp.Operator, Text: "&&", Args: tests[f]}, false)
		if t == nil {
			return []string{g.boundRelation(r, r.Expr.String())}
		}
		traits = append(traits, call("define.FieldIs", strconv.Quote(f.name), g.share(t.source(false), g.subject.ident+f.ident, false)))
	}
	return traits
}

// reference rewrites any way of naming one of the op's fields as $name.
func (o *op) reference(e *cpp.Expr) *cpp.Expr {
	for _, f := range o.fields {
		_, byPosition := e.Match(fmt.Sprintf("$_op.get%s(%d)", exported(f.role.String(), ""), f.position))
		if byPosition || e.Is(cpp.Call, "get"+f.ident) && len(e.Args) == 0 {
			return &cpp.Expr{Kind: cpp.Name, Text: "$" + f.name}
		}
	}
	return nil
}

// named returns the operand or result that e is the $name of, or nil.
func (o *op) named(e *cpp.Expr) *field {
	if name, ok := strings.CutPrefix(e.Text, "$"); ok && e.Kind == cpp.Name && o.field(name) != nil && o.field(name).value != nil {
		return o.field(name)
	}
	return nil
}

// comparisons are the conditions on two fields, with the Go for them.
var comparisons = []struct{ pattern, trait string }{
	{"_.getType() == _.getType()", "define.Same(%q, %q)"},
	{"getElementTypeOrSelf(_) == getElementTypeOrSelf(_)", "define.SameElements(%q, %q)"},
	{"_.getType().getElementType() == _.getType().getElementType()", "define.SameElements(%q, %q)"},
	{"_.getType().getShape() == _.getType().getShape()", "define.SameShape(%q, %q)"},
	{"bool(_) == bool(_)", `define.Holds("both or neither of "+%[1]q+" and "+%[2]q, func(op *ir.Operation) bool {
		return (define.Operand(op, %[1]q) == nil) == (define.Operand(op, %[2]q) == nil)
	})`},
}

// comparison returns the traits for a condition that compares fields or that the
// op's declaration ensures, and whether e is such.
func (o *op) comparison(e *cpp.Expr) ([]string, bool) {
	for _, c := range comparisons {
		if m, ok := e.Match(c.pattern); ok && o.named(m[0]) != nil && o.named(m[1]) != nil {
			return []string{strings.ReplaceAll(fmt.Sprintf(c.trait, o.named(m[0]).name, o.named(m[1]).name), `"+"`, "")}, true
		}
	}
	for _, f := range o.fields {
		if _, ok := e.Match(fmt.Sprintf("$_op.getNum%ss() > %d", exported(f.role.String(), ""), f.position)); ok && f.position >= 0 {
			return nil, true
		}
	}
	return nil, e.Is(cpp.Name, "true")
}

// onOneField returns the only field whose type e tests, and e with $_self for that type.
func (o *op) onOneField(e *cpp.Expr) (*field, *cpp.Expr) {
	var fields []*field
	self := &cpp.Expr{Kind: cpp.Name, Text: "$_self"}
	test := e.Rewrite(func(x *cpp.Expr) *cpp.Expr {
		if m, ok := x.Match("_.getType()"); ok && o.named(m[0]) != nil {
			fields = append(fields, o.named(m[0]))
			return self
		}
		if m, ok := x.Match("getElementTypeOrSelf(_)"); ok && o.named(m[0]) != nil {
			fields = append(fields, o.named(m[0]))
			return &cpp.Expr{Kind: cpp.Call, Text: x.Text, Args: []*cpp.Expr{self}}
		}
		return nil
	})
	if fields = slices.Compact(fields); len(fields) != 1 {
		return nil, nil
	}
	return fields[0], test
}
