package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// A translation turns a C++ predicate on $_self into a term. It takes each leaf
// apart into a test and a path of getters that leads from $_self to what is
// tested, and wraps the test in a function of package is for each getter.
type translation struct {
	*generator
	onAttr bool // $_self is an attribute
}

// constraint returns the term for a predicate. If it is beyond translation as a
// whole, it is bound to the function isName.
func (g *generator) constraint(predicate *cpp.Expr, onAttr bool, name string) *term {
	if predicate == nil {
		return anything
	}
	if t := g.try(predicate, onAttr); t != nil {
		return t
	}
	source := predicate.String()
	return g.bound(g.hookName(source, "is"+name), "", source, onAttr)
}

// try returns the term for a predicate, or nil, in which case it reports nothing.
func (g *generator) try(predicate *cpp.Expr, onAttr bool) *term {
	missing := slices.Clone(g.missing)
	t := translation{g, onAttr}.condition(predicate)
	if t == nil {
		g.missing = missing
	}
	return t
}

// bound returns the term that calls a hand-written predicate, or that always holds
// if there is none.
func (g *generator) bound(name, class, source string, onAttr bool) *term {
	description := phrase(strings.TrimPrefix(name, "is"))
	description = choose(strings.IndexAny(description, "aeiouAEIOU") == 0, "an ", "a ") + description
	if function, ok := g.function("predicate", name, class, source); ok {
		return literal("is.Func", strconv.Quote(description), function)
	}
	return unbound(description, name, onAttr)
}

// unbound returns the term that stands for a function which is not written. It always holds.
func unbound(description, name string, onAttr bool) *term {
	always := "func(" + choose(onAttr, "ir.Attribute", "ir.Type") + ") bool { return true }"
	t := literal("is.Func", strconv.Quote(description+" (not checked until "+name+" is written)"), always)
	t.unbound = true
	return t
}

func (t translation) condition(e *cpp.Expr) *term {
	switch {
	case e.Is(cpp.Name, "true"), e.Is(cpp.Name, "$_self"): // nothing that is tested is null
		return anything
	case e.Is(cpp.Name, "false"):
		return nothing
	case e.Is(cpp.Operator, "&&"), e.Is(cpp.Operator, "||"):
		terms := mapped(e.Args, t.condition)
		if slices.Contains(terms, nil) {
			return nil
		}
		if e.Text == "&&" {
			return allOf(terms...)
		}
		return anyOf(terms...)
	}
	if path, test := t.leaf(e); test != nil {
		return t.lift(path, test)
	}
	if e.Is(cpp.Operator, "!") {
		if inner := t.condition(e.Args[0]); inner != nil {
			return not(inner)
		}
	}
	return nil
}

// onVector returns a test of the vector v that is too rare for package is.
func onVector(description, test string) *term {
	return literal("is.Func", strconv.Quote(description), "func(t ir.Type) bool {\nv, ok := t.(*types.Vector)\nreturn ok && "+test+"\n}")
}

// plainTests are the leaves with one hole, which is the path.
var plainTests = []struct {
	pattern string
	test    *term
}{
	{"_.isInteger()", literal("is.Integer")},
	{"_.isSignlessInteger()", literal("is.SignlessInteger")},
	{"_.isSignedInteger()", literal("is.SignedInteger")},
	{"_.isUnsignedInteger()", literal("is.UnsignedInteger")},
	{"_.isIndex()", variable("is.Index")},
	{"_.isSignlessIntOrIndex()", anyOf(literal("is.SignlessInteger"), variable("is.Index"))},
	{"_.isIntOrIndex()", anyOf(literal("is.Integer"), variable("is.Index"))},
	{"_.isIntOrFloat()", anyOf(literal("is.Integer"), variable("is.Float"))},
	{"_.isIntOrIndexOrFloat()", anyOf(literal("is.Integer"), variable("is.Index"), variable("is.Float"))},
	{"_.isBF16()", floatTerm("BF16")},
	{"_.isF16()", floatTerm("F16")},
	{"_.isTF32()", floatTerm("TF32")},
	{"_.isF32()", floatTerm("F32")},
	{"_.isF64()", floatTerm("F64")},
	{"_.isF80()", floatTerm("F80")},
	{"_.isF128()", floatTerm("F128")},
	{"_.hasTrait<ValueSemantics>()", variable("is.ValueSemantics")},
	{"_.hasRank()", wrap("is.Rank", literal("is.AtLeast", "0"))},
	{"_.hasStaticShape()", variable("is.Static")},
	{"_.isStrided()", variable("is.Strided")},
	{"_.isScalable()", variable("is.Scalable")},
	{"_.allDimsScalable()", onVector("scalable in every dimension", "!slices.Contains(v.ScalableDims(), false)")},
	{"_.getScalableDims().back()", onVector("scalable in its last dimension", "v.Rank() > 0 && v.IsScalableDim(v.Rank()-1)")},
	{"!is_contained(_.getScalableDims().drop_back(), true)",
		onVector("fixed in its other dimensions", "!slices.Contains(v.ScalableDims()[:max(v.Rank()-1, 0)], true)")},
	{"_.isStrictlyPositive()", literal("is.AtLeast", "1")},
	{"!_.isNegative()", literal("is.AtLeast", "0")},
	{"_.isPowerOf2()", variable("is.PowerOfTwo")},
}

func floatTerm(format string) *term {
	if slices.Contains([]string{"BF16", "F16", "F32", "F64"}, format) {
		return variable("is." + format)
	}
	return literal("is.FloatOf", "types.Format"+format)
}

// numericTests are the leaves that hold a path and then numbers.
var numericTests = []struct {
	pattern string
	test    func(numbers ...string) *term
}{
	{"_.isInteger(_)", calling("is.Integer")},
	{"_.isSignlessInteger(_)", calling("is.SignlessInteger")},
	{"_.isSignedInteger(_)", calling("is.SignedInteger")},
	{"_.isUnsignedInteger(_)", calling("is.UnsignedInteger")},
	{"_.getShape() == _", calling("is.Shape")},
	{"_ == _", calling("is.Equal")},
	{"_ != _", func(n ...string) *term { return not(literal("is.Equal", n...)) }},
	{"_ >= _", calling("is.AtLeast")},
	{"_ <= _", calling("is.AtMost")},
	{"_ > _", func(n ...string) *term { return literal("is.AtLeast", plus(n[0], 1)) }},
	{"_ < _", func(n ...string) *term { return literal("is.AtMost", plus(n[0], -1)) }},
	{"hasNItems(_, _)", calling("is.Equal")},
	{"hasNItemsOrMore(_, _)", calling("is.AtLeast")},
	{"hasNItemsOrLess(_, _)", calling("is.AtMost")},
	{"all_of(_.getShape(), [](auto v) { return v == _; })", func(n ...string) *term { return wrap("is.EachDim", literal("is.Equal", n...)) }},
	{"all_of(_.getShape(), [](auto v) { return v != _; })", func(n ...string) *term { return wrap("is.EachDim", not(literal("is.Equal", n...))) }},
}

func calling(function string) func(...string) *term {
	return func(literals ...string) *term { return literal(function, literals...) }
}

func plus(number string, delta int64) string {
	n, _ := strconv.ParseInt(number, 10, 64)
	return strconv.FormatInt(n+delta, 10)
}

// numbers returns an integer, or a list of them, as Go. It is nil for anything else.
func numbers(e *cpp.Expr) []string {
	values, ok := e.Ints()
	if n, isInt := e.Int(); isInt {
		values, ok = []int64{n}, true
	}
	if !ok || len(values) == 0 {
		return nil
	}
	return mapped(values, func(n int64) string { return strconv.FormatInt(n, 10) })
}

// leaf returns what e tests, and how.
func (t translation) leaf(e *cpp.Expr) (path *cpp.Expr, test *term) {
	for _, shape := range plainTests {
		if m, ok := e.Match(shape.pattern); ok {
			return m[0], shape.test
		}
	}
	for _, shape := range numericTests {
		if m, ok := e.Match(shape.pattern); ok && numbers(m[1]) != nil {
			return m[0], shape.test(numbers(m[1])...)
		}
	}
	if m, ok := e.Match("is_contained(_, _)"); ok && numbers(m[0]) != nil {
		return m[1], literal("is.Equal", numbers(m[0])...)
	}
	if m, ok := e.Match("_ == _"); ok && m[1].Kind == cpp.String {
		return m[0], literal("is.OneOf", strconv.Quote(m[1].Text))
	}
	if m, ok := e.Match("isa<_>(_)"); ok {
		return m[1], anyOf(mapped(m[0].Types, func(class string) *term { return t.kind(class, t.isAttr(m[1])) })...)
	}
	if m, ok := e.Match("_.hasTrait<_>()"); ok {
		return m[0], t.marked(m[1].Text, t.isAttr(m[0]))
	}
	if m, ok := e.Match("_.hasPromiseOrImplementsInterface<_>()"); ok {
		return m[0], t.kind(m[1].Text, t.isAttr(m[0]))
	}
	if m, ok := e.Match("all_of(_, [](auto element) { return _; })"); ok && m[0].Cast == "ArrayAttr" {
		if element := t.condition(m[1].Substitute("element", &cpp.Expr{Kind: cpp.Name, Text: "$_self"})); element != nil {
			return m[0], wrap("is.ArrayAttr", element)
		}
	}
	if e.Kind == cpp.Call && len(e.Args) == 1 && len(e.Types) == 0 && e.Text != "" && !strings.ContainsAny(e.Text, "( ") {
		_, name := ods.Split(e.Text)
		name = exported(name, "")
		for _, verb := range []string{"Isa", "Is", "Get"} {
			if rest, ok := strings.CutPrefix(name, verb); ok && rest != "" && isUpper(rest[0]) {
				name = rest
			}
		}
		return e.Args[0], t.bound("is"+name, e.Text, e.Text+"($_self)", t.isAttr(e.Args[0]))
	}
	return nil, nil
}

// isAttr reports whether a path leads to an attribute. Each getter that the
// translation knows leads away from them.
func (t translation) isAttr(path *cpp.Expr) bool { return t.onAttr && path.Kind == cpp.Name }

// kind returns the test for a C++ class.
func (g *generator) kind(class string, onAttr bool) *term {
	if b := builtinClasses[class]; b.is != nil && g.def(class) == nil {
		return b.is
	}
	if format := floatFormat(class); format != "" {
		return floatTerm(format)
	}
	g.include(class)
	if e := g.model.Enum(g.subject.scope, strings.TrimSuffix(class, "Attr")); e != nil && onAttr && g.def(class) == nil {
		return literal(g.enumVariable(e)+".Is", strconv.Itoa(e.Width))
	}
	_, name := ods.Split(class)
	hook := "is" + withoutPrefix(traitName(name), g.owner(class))
	// Of a definition with no mnemonic, only C++ knows which text it is.
	if t := g.resolve(class); t != nil && (t.def == nil || t.def.Mnemonic != "" || t.dialect != g.Dialect || g.upstream || g.completed()) {
		return literal(choose(onAttr, "is.AttrKind[", "is.Kind[") + g.spell(t) + "]")
	}
	if g.isInterface(class) && !g.own.has(hook) && !slices.Contains(attachedInterfaces, class) {
		return g.marked(class, onAttr)
	}
	return g.bound(hook, class, "isa<"+class+">($_self)", onAttr)
}

// marked returns the test for the marker method of a trait or an interface.
func (g *generator) marked(class string, onAttr bool) *term {
	method := markerName(class)
	name := "has" + strings.TrimPrefix(method, "Is")
	if g.declared[name] == "" && g.declare(name) {
		g.shared.line("\nfunc %s(v %s) bool {\n_, ok := v.(interface{ %s() })\nreturn ok\n}", name, choose(onAttr, "ir.Attribute", "ir.Type"), method)
	}
	return literal("is.Func", strconv.Quote("a "+phrase(traitName(class))), name)
}

func markerName(class string) string {
	return "Is" + cmp.Or(markers[traitName(class)], traitName(class))
}

// getters gives the function of package is for each builtin getter, by
// Class.getter or by the getter alone.
var getters = map[string]string{
	"getElementType":               "is.Element",
	"getRank":                      "is.Rank",
	"getNumElements":               "is.Count",
	"IntegerAttr.getType":          "is.IntegerAttr",
	"IntegerAttr.getInt":           "is.Value",
	"IntegerAttr.getValue":         "is.Value",
	"FloatAttr.getType":            "is.FloatAttr",
	"TypeAttr.getValue":            "is.TypeAttr",
	"ArrayAttr.size":               "is.Length",
	"DenseArrayAttr.size":          "is.Length",
	"DenseIntElementsAttr.getType": "is.DenseAttr",
	"DenseFPElementsAttr.getType":  "is.DenseAttr",
}

// lift returns the term on $_self that applies test at the end of path, or nil.
func (t translation) lift(path *cpp.Expr, test *term) *term {
	if path.Is(cpp.Name, "$_self") {
		return test
	}
	if m, ok := path.Match("getElementTypeOrSelf(_)"); ok {
		return t.lift(m[0], wrap("is.Part", test, `"element type"`, "types.ElementOf"))
	}
	if m, ok := path.Match("_.getShape().size()"); ok {
		return t.lift(m[0], wrap("is.Rank", test))
	}
	for _, pattern := range []string{"_.getShape()[_]", "_.getDimSize(_)", "_.getDimSize(_.getRank() + _)"} {
		if m, ok := path.Match(pattern); ok && numbers(m[len(m)-1]) != nil {
			return t.lift(m[0], wrap("is.Dim", test, m[len(m)-1].Text))
		}
	}
	if path.Kind != cpp.Method || len(path.Args) != 1 {
		return nil
	}
	receiver := path.Args[0]
	if outer := t.part(receiver.Cast, path.Text, test); outer != nil {
		return t.lift(receiver, outer)
	}
	return nil
}

// part returns the term that applies test to the result of a class's getter, or nil.
func (t translation) part(class, getter string, test *term) *term {
	function := cmp.Or(getters[class+"."+getter], getters[getter])
	if _, builtin := builtinClasses[class]; builtin || class == "" || getter == "getElementType" {
		if function == "" {
			return nil
		}
		return wrap(function, test)
	}
	owner, method := t.resolve(class), ""
	if owner != nil {
		method = t.accessor(owner, getter)
	}
	switch {
	case method != "":
	case owner != nil && owner.def != nil && isShaped(owner.def) && function != "":
		return wrap(function, test)
	default:
		_, name := ods.Split(class)
		name = choose(t.owner(class) == t.Dialect, "", packageName(t.owner(class))+".") + name + "." + methodName(getter)
		t.need("method", name, class+"::"+getter)
		return unbound("one with a certain "+phrase(strings.TrimPrefix(getter, "get")), name, isAttrClass(class))
	}
	get := "(" + t.spell(owner) + ")." + method
	if test.onNumber() { // the method may return any integer type
		get = fmt.Sprintf("func(v %s) int64 { return int64(v.%s()) }", t.spell(owner), method)
	}
	part := wrap(choose(owner.isAttr, "is.AttrPart", "is.Part"), test, strconv.Quote(phrase(method)), get)
	part.owner = t.spell(owner)
	return part
}

// share returns Go for a constraint: itself if it is short, and otherwise a call
// of a function that all its users share.
func (g *generator) share(source, name string, onAttr bool) string {
	const longest = 56
	if len(source) <= longest {
		return source
	}
	if g.functions[source] == "" {
		g.functions[source] = g.private(name + "Constraint")
		g.shared.line("\n//go:noinline\nfunc %s() %s {\nreturn %s\n}", g.functions[source], choose(onAttr, "is.Attribute", "is.Type"), source)
	}
	return g.functions[source] + "()"
}

// constraintName returns the Go name for a constraint: that of its record, less
// the dialect's prefix, or else that of the field that has it.
func (g *generator) constraintName(record, field string) string {
	if _, rest, ok := strings.Cut(record, "_"); ok && rest != "" && !isDigit(rest[0]) {
		record = rest
	}
	return choose(record == "", g.subject.ident, "") + exported(cmp.Or(record, field), "")
}
