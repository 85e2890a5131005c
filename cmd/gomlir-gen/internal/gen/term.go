package gen

import (
	"slices"
	"strconv"
	"strings"
)

// A term is a Go expression that makes a constraint of package is, in a form
// that can be simplified. Terms are never changed once built.
type term struct {
	head     string   // a variable, or a function if call is set
	call     bool     // head is called with literals, and then with args
	literals []string // Go expressions
	args     []*term
	owner    string // the Go type of which the term tests a part, if it is a dialect's
	unbound  bool   // the term always holds, for want of a hand-written function
}

var (
	anything = &term{}
	nothing  = &term{head: "is.AnyOf", call: true}
)

func variable(name string) *term { return &term{head: name} }

func literal(function string, literals ...string) *term {
	return &term{head: function, call: true, literals: literals}
}

// wrap applies a function that looks at one part of a value through inner.
func wrap(function string, inner *term, literals ...string) *term {
	return &term{head: function, call: true, literals: literals, args: []*term{inner}}
}

func (t *term) equal(u *term) bool {
	return t.head == u.head && slices.Equal(t.literals, u.literals) && slices.EqualFunc(t.args, u.args, (*term).equal)
}

// operands returns the arguments of t if it is a call of combiner, or else t.
func (t *term) operands(combiner string) []*term {
	if t.head == combiner {
		return t.args
	}
	return []*term{t}
}

// source returns t as Go. It is a constraint on attributes if onAttr is set.
func (t *term) source(onAttr bool) string {
	switch {
	case t == anything && onAttr:
		return "is.AnyAttribute"
	case t == anything:
		return "is.AnyType"
	case t == nothing:
		return "is.Not(" + anything.source(onAttr) + ")"
	case !t.call:
		return t.head
	}
	combines := t.head == "is.AllOf" || t.head == "is.AnyOf" || t.head == "is.Not"
	args := slices.Clone(t.literals)
	for _, arg := range t.args {
		args = append(args, arg.source(t.head == "is.ArrayAttr" || combines && onAttr))
	}
	const lineWidth = 90
	line := strings.Join(args, ", ")
	if len(t.args) > 1 && len(line) > lineWidth {
		line = "\n" + strings.Join(args, ",\n") + ",\n"
	}
	return t.head + "(" + line + ")"
}

// onNumber reports whether t is a constraint on numbers.
func (t *term) onNumber() bool {
	if t.head == "is.AllOf" || t.head == "is.AnyOf" || t.head == "is.Not" {
		return slices.ContainsFunc(t.args, (*term).onNumber)
	}
	return slices.Contains([]string{"is.Equal", "is.AtLeast", "is.AtMost", "is.PowerOfTwo"}, t.head)
}

// firstUnbound returns a part of t that lacks its function, or nil.
func (t *term) firstUnbound() *term {
	for _, arg := range t.args {
		if found := arg.firstUnbound(); found != nil {
			return found
		}
	}
	if t.unbound {
		return t
	}
	return nil
}

// with returns t looking through another inner term.
func (t *term) with(inner *term) *term {
	c := *t
	c.args = []*term{inner}
	return &c
}

func not(t *term) *term {
	switch unbound := t.firstUnbound(); {
	case t == anything:
		return nothing
	case t == nothing:
		return anything
	case unbound != nil: // what is not known must not fail by being negated
		return unbound
	}
	return wrap("is.Not", t)
}

func allOf(terms ...*term) *term { return combine("is.AllOf", anything, nothing, terms, intersect) }

func anyOf(terms ...*term) *term {
	t := combine("is.AnyOf", nothing, anything, terms, unite)
	// scalar, or a container of scalar, is what Like says.
	options := t.operands("is.AnyOf")
	for i, option := range options {
		parts := option.operands("is.AllOf")
		if len(parts) != 2 || parts[0].head != "is.ValueSemantics" || parts[1].head != "is.Element" {
			continue
		}
		scalar := parts[1].args[0]
		if others := slices.Concat(options[:i], options[i+1:]); slices.EqualFunc(others, scalar.operands("is.AnyOf"), (*term).equal) {
			return wrap("is.Like", scalar)
		}
	}
	return t
}

// combine applies an associative combiner to terms, less those that are its
// identity, with each two that merge can make one of merged.
func combine(combiner string, identity, absorbing *term, terms []*term, merge func(a, b *term) *term) *term {
	var kept []*term
	for _, t := range terms {
		if t == absorbing {
			return t
		}
	operands:
		for _, operand := range t.operands(combiner) {
			if operand == identity {
				continue
			}
			for i, old := range kept {
				if merged := merge(old, operand); merged != nil {
					kept[i] = merged
					continue operands
				}
			}
			kept = append(kept, operand)
		}
	}
	switch len(kept) {
	case 0:
		return identity
	case 1:
		return kept[0]
	}
	return &term{head: combiner, call: true, args: kept}
}

// samePart reports whether a and b look at the same part of a value.
func samePart(a, b *term) bool {
	return len(a.args) == 1 && a.head == b.head && slices.Equal(a.literals, b.literals) && a.head != "is.Not" && a.head != "is.Like"
}

var containers = []string{"is.VectorOf", "is.TensorOf", "is.UnrankedTensorOf", "is.MemRefOf", "is.UnrankedMemRefOf", "is.ComplexOf"}

// intersect returns one term for both a and b, or nil.
func intersect(a, b *term) *term {
	switch {
	case implies(a, b):
		return a
	case implies(b, a):
		return b
	case samePart(a, b), slices.Contains(containers, a.head) && b.head == "is.Element":
		return a.with(allOf(a.args[0], b.args[0]))
	}
	return nil
}

// unite returns one term for either a or b, or nil.
func unite(a, b *term) *term {
	switch {
	case implies(a, b):
		return b
	case implies(b, a):
		return a
	case samePart(a, b) && a.head != "is.ArrayAttr" && a.head != "is.EachDim": // those look at many parts
		return a.with(anyOf(a.args[0], b.args[0]))
	case a.head == b.head && isList(a):
		added := slices.DeleteFunc(slices.Clone(b.literals), func(s string) bool { return slices.Contains(a.literals, s) })
		return literal(a.head, slices.Concat(a.literals, added)...)
	}
	return nil
}

// isList reports whether t holds for any of its literals.
func isList(t *term) bool {
	return len(t.literals) > 0 && (t.head == "is.Equal" || strings.HasPrefix(t.head, "is.OneOf") || strings.HasSuffix(t.head, "Integer"))
}

// implies reports whether it is plain that b holds wherever a does.
func implies(a, b *term) bool {
	switch {
	case a.equal(b):
		return true
	case b.head == "is.AnyOf":
		return slices.ContainsFunc(b.args, func(option *term) bool { return implies(a, option) })
	case strings.HasSuffix(a.head, "Integer") && (b.head == a.head || b.head == "is.Integer"):
		return len(b.literals) == 0
	case a.head == "is.Equal" && b.head == "is.AtLeast":
		least, _ := strconv.Atoi(b.literals[0])
		return !slices.ContainsFunc(a.literals, func(s string) bool { n, _ := strconv.Atoi(s); return n < least })
	case a.owner != "":
		return strings.HasSuffix(b.head, "Kind["+a.owner+"]")
	}
	return false
}
