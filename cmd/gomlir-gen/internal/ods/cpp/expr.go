// Package cpp reads the C++ expressions that ODS embeds in predicates, type
// transformers, builder calls and default values.
//
// [Parse] gives a tree in a normal form, so that the many spellings of one
// idea have one shape: parentheses, comments and the mlir and llvm namespaces
// are gone, a cast is a note on its operand, and a lambda that is applied at
// once is inlined. [Expr.Match] then recognises a shape by a pattern that is
// itself written in C++. Whatever is beyond the parser becomes an [Opaque]
// node, which no pattern takes apart.
package cpp

import (
	"strconv"
	"strings"
)

// Kind tells what an [Expr] is.
type Kind int

// The kinds of expression, with the meaning of the fields for each.
const (
	Opaque   Kind = iota // Text is source that was not understood
	Name                 // Text is an identifier such as $_self or quant::QuantizedType
	Number               // Text is a literal; integers are in decimal
	String               // Text is the value of a string literal
	List                 // {Args...}
	Call                 // Text<Types...>(Args...)
	Method               // Args[0].Text<Types...>(Args[1:]...)
	Operator             // Text applied to Args; && and || take any number, [] two and ?: three
	Lambda               // a function of the parameter Text that returns Args[0]
)

// An Expr is a C++ expression in normal form. It is never changed once built.
type Expr struct {
	Kind  Kind
	Text  string
	Types []string // template arguments
	Args  []*Expr
	Cast  string // the class that the value was last cast to, if any
}

// Int returns the value of an integer literal.
func (e *Expr) Int() (int64, bool) {
	n, err := strconv.ParseInt(e.Text, 10, 64)
	return n, e.Kind == Number && err == nil
}

// Ints returns the values of a list of integer literals.
func (e *Expr) Ints() ([]int64, bool) {
	values := make([]int64, len(e.Args))
	for i, arg := range e.Args {
		n, ok := arg.Int()
		if !ok {
			return nil, false
		}
		values[i] = n
	}
	return values, e.Kind == List
}

// Is reports whether e is of the given kind and has the given text.
func (e *Expr) Is(kind Kind, text string) bool { return e.Kind == kind && e.Text == text }

// Rewrite returns e with each outermost subexpression for which replace
// returns an expression replaced by it. Casts stay where they were.
func (e *Expr) Rewrite(replace func(*Expr) *Expr) *Expr {
	if r := replace(e); r != nil {
		if e.Cast != "" {
			return r.castTo(e.Cast)
		}
		return r
	}
	c := *e
	c.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		c.Args[i] = arg.Rewrite(replace)
	}
	return &c
}

// Substitute returns e with value in place of each free use of name.
func (e *Expr) Substitute(name string, value *Expr) *Expr {
	return e.Rewrite(func(x *Expr) *Expr {
		switch {
		case x.Is(Name, name):
			return value
		case x.Is(Lambda, name):
			return x
		}
		return nil
	})
}

func (e *Expr) castTo(class string) *Expr {
	c := *e
	c.Cast = class
	return &c
}

// String returns the normal form as C++, without casts.
func (e *Expr) String() string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = arg.String()
	}
	callee := e.Text
	if len(e.Types) > 0 {
		callee += "<" + strings.Join(e.Types, ", ") + ">"
	}
	switch e.Kind {
	case String:
		return strconv.Quote(e.Text)
	case List:
		return "{" + strings.Join(args, ", ") + "}"
	case Call:
		return callee + "(" + strings.Join(args, ", ") + ")"
	case Method:
		return args[0] + "." + callee + "(" + strings.Join(args[1:], ", ") + ")"
	case Lambda:
		return "[](auto " + e.Text + ") { return " + args[0] + "; }"
	case Operator:
		return operatorString(e.Text, args)
	default:
		return e.Text
	}
}

func operatorString(operator string, args []string) string {
	switch {
	case len(args) == 1:
		return operator + args[0]
	case operator == "[]":
		return args[0] + "[" + args[1] + "]"
	case operator == "?:":
		return "(" + args[0] + " ? " + args[1] + " : " + args[2] + ")"
	}
	return "(" + strings.Join(args, " "+operator+" ") + ")"
}

// Class returns the normal form of a C++ type or qualified name: without
// spaces that separate nothing, const, references, or the namespaces mlir
// and llvm.
func Class(source string) string {
	var b strings.Builder
	afterWord := false
	for _, t := range scan(source) {
		if t == "const" || t == "&" {
			continue
		}
		if afterWord && isWord(t) {
			b.WriteByte(' ')
		}
		b.WriteString(t)
		afterWord = isWord(t)
	}
	return b.String()
}
