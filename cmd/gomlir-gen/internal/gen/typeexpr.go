package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// A computation translates C++ that makes a type into Go. The Go may refer to
// the type t, which stands for $_self, and to $ctx, which the caller replaces.
type computation struct {
	*generator
	checks []string // statements that return nil unless t is of the kind assumed
}

// builtType returns Go for the type that a builder call makes, or "".
func (g *generator) builtType(call *cpp.Expr) string {
	if call == nil {
		return ""
	}
	return (&computation{generator: g}).expr(call)
}

// transformer returns a Go function for a transformer of types, or "".
func (g *generator) transformer(e *cpp.Expr, result string) string {
	c := &computation{generator: g}
	value := inContext(c.expr(e), "t.Context()")
	switch {
	case value == "":
		return ""
	case value == "types.ElementOf(t)" && result == "ir.Type":
		return "types.ElementOf"
	case len(c.checks) == 0:
		return fmt.Sprintf("func(t ir.Type) %s { return %s }", result, value)
	}
	return fmt.Sprintf("func(t ir.Type) %s {\n%sreturn %s\n}", result, strings.Join(c.checks, ""), value)
}

func inContext(source, ctx string) string { return strings.ReplaceAll(source, "$ctx", ctx) }

func isContext(e *cpp.Expr) bool {
	return e.Is(cpp.Name, "$_ctxt") || e.Is(cpp.Method, "getContext")
}

// construction takes apart $_builder.getType<Class>(args) and Class::get(args),
// and drops the context from args.
func construction(e *cpp.Expr) (class string, args []*cpp.Expr) {
	if (e.Is(cpp.Method, "getType") || e.Is(cpp.Method, "getAttr")) && len(e.Types) == 1 {
		return e.Types[0], e.Args[1:]
	}
	if class, ok := strings.CutSuffix(e.Text, "::get"); ok && e.Kind == cpp.Call {
		return class, slices.DeleteFunc(slices.Clone(e.Args), isContext)
	}
	if e.Kind == cpp.Method && e.Args[0].Is(cpp.Name, "$_builder") {
		return strings.TrimPrefix(e.Text, "get"), e.Args[1:]
	}
	return "", nil
}

// scalarName returns the MLIR name of the integer, index or float type that e
// makes, or "".
func scalarName(e *cpp.Expr) string {
	if e == nil {
		return ""
	}
	class, args := construction(e)
	switch name := strings.TrimSuffix(class, "Type"); {
	case class == "IntegerType" && len(args) == 1 && args[0].Kind == cpp.Number:
		return "i" + args[0].Text
	case class == "IntegerType" && len(args) == 2 && args[0].Kind == cpp.Number:
		return choose(args[1].Text == "true", "si", "ui") + args[0].Text
	case floatFormat(class) != "":
		return strings.Replace(strings.Replace(floatFormat(class), "F", "f", 1), "B", "b", 1)
	case slices.Contains(scalars, strings.ToLower(name)):
		return strings.ToLower(name)
	}
	return ""
}

// scalars are the types that have a function of their own in package types.
var scalars = []string{"i1", "i8", "i16", "i32", "i64", "bf16", "f16", "f32", "f64", "index", "none"}

// scalarType returns Go for an integer type, or for one of the scalars.
func scalarType(name string) string {
	if slices.Contains(scalars, name) {
		return "types." + choose(len(name) > 4 || name == "none", exported(name, ""), strings.ToUpper(name)) + "($ctx)"
	}
	sign, width, _ := strings.Cut(name, "i")
	return fmt.Sprintf("types.IntegerOf($ctx, %s, types.%s)", width, map[string]string{"": "Signless", "s": "Signed", "u": "Unsigned"}[sign])
}

// call formats a call, and gives "" if an argument is "".
func call(function string, args ...string) string {
	if slices.Contains(args, "") {
		return ""
	}
	return function + "(" + strings.Join(args, ", ") + ")"
}

func (c *computation) expr(e *cpp.Expr) string {
	class, args := construction(e)
	switch {
	case e.Is(cpp.Name, "$_self"):
		return "t"
	case e.Kind == cpp.Number:
		return e.Text
	case floatFormat(class) != "" && !slices.Contains(scalars, scalarName(e)):
		return "types.FloatOf($ctx, types.Format" + floatFormat(class) + ")"
	case scalarName(e) != "":
		return scalarType(scalarName(e))
	case class == "VectorType" && len(args) == 2 && numbers(args[0]) != nil:
		return call("types.VectorOf", slices.Insert(numbers(args[0]), 0, c.expr(args[1]))...)
	case class != "":
		return c.construct(class, args)
	case e.Kind == cpp.Call && len(e.Args) == 1 && slices.Contains(booleanShapes, e.Text):
		return call("types.WithElement", c.expr(e.Args[0]), scalarType("i1"))
	}
	for _, pattern := range []string{"_.cloneWith({}, _)", "_.clone(_)"} {
		if m, ok := e.Match(pattern); ok {
			return call("types.WithElement", c.expr(m[0]), c.expr(m[1]))
		}
	}
	if m, ok := e.Match("getElementTypeOrSelf(_)"); ok {
		return call("types.ElementOf", c.expr(m[0]))
	}
	if e.Kind == cpp.Method && len(e.Args) == 1 {
		return c.get(e.Args[0], e.Text)
	}
	return ""
}

// construct returns a call of the constructor of a dialect's type, or "".
func (c *computation) construct(class string, args []*cpp.Expr) string {
	t := c.resolve(class)
	if t == nil || t.dialect == "" {
		return ""
	}
	if t.def == nil && !c.scopeOf(t.dialect).isFunc(t.name+"Of") || t.def != nil && len(args) != len(t.def.Parameters) {
		return ""
	}
	return call(c.qualify(t.dialect, t.name+"Of"), slices.Insert(mapped(args, c.expr), 0, "$ctx")...)
}

// get returns a call of the accessor for a getter of receiver, or "".
func (c *computation) get(receiver *cpp.Expr, getter string) string {
	value, t := c.expr(receiver), c.resolve(receiver.Cast)
	if value == "" || t == nil {
		return ""
	}
	method := c.accessor(t, getter)
	switch {
	case t.dialect == "" && getter == "getElementType" && receiver.Cast != "ComplexType":
		return call("types.ElementOf", value)
	case t.dialect == "":
		method = map[string]string{"getElementType": "Element", "getInputs": "Inputs", "getResults": "Results"}[getter]
	}
	if method == "" {
		return ""
	}
	if value != "t" { // an accessor may return a concrete type
		value = "ir.Type(" + value + ")"
	}
	name := "v" + strings.Repeat("v", len(c.checks))
	c.checks = append(c.checks, fmt.Sprintf("%s, ok := %s.(%s)\nif !ok {\nreturn nil\n}\n", name, value, c.spell(t)))
	return name + "." + method + "()"
}
