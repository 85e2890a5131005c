// Package is holds the constraints that a dialect's declarations put on types
// and attributes. They are written to be read aloud:
//
//	is.AnyOf(is.SignlessInteger(32), is.VectorOf(is.Float))
//	is.AllOf(is.MemRefOf(is.F32), is.Rank(is.AtLeast(2)))
//	is.AllOf(is.IntegerAttr(is.Index), is.Value(is.PowerOfTwo))
//
// A [Constraint] tests a value, describes itself for error messages, and, if
// just one type satisfies it, builds that type, so that an op's syntax and its
// constructor can leave the type out.
//
// Most constraints either name a kind of thing, as [Float] does, or look at one
// part of a thing through another constraint, as [Rank] does. [AllOf], [AnyOf]
// and [Not] combine them. For a dialect's own types and attributes there are
// [Kind] and [Part], and for anything else there is [Func].
package is

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
)

// A Constraint is a condition on values of type T. Its zero value accepts
// anything. It is immutable, and belongs to no Context.
type Constraint[T any] struct{ rule *rule[T] }

// The constraints that declarations use.
type (
	// A Type is a constraint on types.
	Type = Constraint[ir.Type]
	// An Attribute is a constraint on attributes.
	Attribute = Constraint[ir.Attribute]
	// A Number is a constraint on a rank, a size or an integer's value.
	Number = Constraint[int64]
)

type rule[T any] struct {
	holds     func(T) bool
	text      string
	describe  func() string // in place of text, where that would take work
	form      form
	build     func(*ir.Context) T
	valueType Type
	outline   func(*ir.Context) Outline // or nil
}

// A form tells how a description fits into a larger one.
type form uint8

const (
	noun        form = iota // a vector
	qualifier               // with rank 2
	alternative             // a vector or a tensor
	compound                // a vector with rank 2
)

// Holds reports whether v satisfies c. It does not allocate.
func (c Constraint[T]) Holds(v T) bool { return c.rule == nil || c.rule.holds(v) }

// String describes what satisfies c, in words that can follow "expected".
func (c Constraint[T]) String() string {
	if c.rule != nil && c.rule.form == qualifier {
		return "one " + phrase(c)
	}
	return phrase(c)
}

func phrase[T any](c Constraint[T]) string {
	switch {
	case c.rule == nil:
		return "anything"
	case c.rule.describe != nil:
		return c.rule.describe()
	}
	return c.rule.text
}

// nested describes c within a larger description.
func nested[T any](c Constraint[T]) string {
	if c.rule != nil && c.rule.form >= alternative {
		return "(" + c.String() + ")"
	}
	return c.String()
}

// Build returns the one value that satisfies c, or the zero T, which for types
// and attributes is nil, if c does not know of one.
func (c Constraint[T]) Build(ctx *ir.Context) (v T) {
	if c.rule == nil || c.rule.build == nil {
		return v
	}
	return c.rule.build(ctx)
}

// BuiltBy returns c with build as its way to the one value that satisfies it.
//
//go:noinline
func (c Constraint[T]) BuiltBy(build func(*ir.Context) T) Constraint[T] {
	r := rule[T]{holds: c.Holds, describe: func() string { return phrase(c) }}
	if c.rule != nil {
		r = *c.rule
	}
	r.build = build
	return Constraint[T]{&r}
}

// ValueType returns the type that all attributes that satisfy c have, and that
// an op's syntax therefore leaves out. It returns nil if there is none.
func (c Constraint[T]) ValueType(ctx *ir.Context) ir.Type {
	if c.rule == nil {
		return nil
	}
	return c.rule.valueType.Build(ctx)
}

// Func returns the constraint that holds where the function does. The
// description is a noun phrase, such as "a square matrix".
//
//go:noinline
func Func[T any](description string, holds func(T) bool) Constraint[T] {
	return Constraint[T]{&rule[T]{holds: holds, text: description}}
}

// AllOf holds where each of the constraints does. They are tried in order, and
// the first that can build a value, or that has a value type, gives it.
//
//go:noinline
func AllOf[T any](constraints ...Constraint[T]) Constraint[T] {
	all := slices.DeleteFunc(slices.Clone(constraints), func(c Constraint[T]) bool { return c.rule == nil })
	switch len(all) {
	case 0:
		return Constraint[T]{}
	case 1:
		return all[0]
	}
	r := &rule[T]{form: qualifier, describe: func() string { return describeAll(all) }}
	r.holds = func(v T) bool {
		for _, c := range all {
			if !c.rule.holds(v) {
				return false
			}
		}
		return true
	}
	for _, c := range slices.Backward(all) {
		if c.rule.build != nil {
			r.build = c.rule.build
		}
		if c.rule.valueType.rule != nil {
			r.valueType = c.rule.valueType
		}
		if c.rule.outline != nil {
			r.outline = c.rule.outline
		}
		if c.rule.form != qualifier {
			r.form = compound
		}
	}
	return Constraint[T]{r}
}

func describeAll[T any](all []Constraint[T]) string {
	var nouns, qualifiers []string
	for _, c := range all {
		switch c.rule.form {
		case qualifier:
			qualifiers = append(qualifiers, phrase(c))
		case alternative:
			nouns = append(nouns, nested(c))
		default:
			nouns = append(nouns, phrase(c))
		}
	}
	return strings.TrimSpace(strings.Join(nouns, " that is ") + " " + strings.Join(qualifiers, ", "))
}

// AnyOf holds where at least one of the constraints does.
//
//go:noinline
func AnyOf[T any](constraints ...Constraint[T]) Constraint[T] {
	if len(constraints) == 1 {
		return constraints[0]
	}
	options := slices.Clone(constraints)
	return Constraint[T]{&rule[T]{
		form: alternative,
		holds: func(v T) bool {
			for _, c := range options {
				if c.Holds(v) {
					return true
				}
			}
			return false
		},
		describe: func() string { return either(options, Constraint[T].String) },
	}}
}

// either lists options as "a, b or c".
func either[T any](options []T, describe func(T) string) string {
	if len(options) == 0 {
		return "nothing"
	}
	words := make([]string, len(options))
	for i, option := range options {
		words[i] = describe(option)
	}
	last := len(words) - 1
	return strings.TrimPrefix(strings.Join(words[:last], ", ")+" or "+words[last], " or ")
}

// Not holds where c does not.
//
//go:noinline
func Not[T any](c Constraint[T]) Constraint[T] {
	return Constraint[T]{&rule[T]{
		form:     qualifier,
		holds:    func(v T) bool { return !c.Holds(v) },
		describe: func() string { return "other than " + nested(c) },
	}}
}

// OneOf holds for the given values.
//
//go:noinline
func OneOf[T comparable](values ...T) Constraint[T] {
	values = slices.Clone(values)
	return Constraint[T]{&rule[T]{
		holds:    func(v T) bool { return slices.Contains(values, v) },
		describe: func() string { return either(values, func(v T) string { return fmt.Sprint(v) }) },
	}}
}

// Kind holds for the types whose Go type is K, or that implement K if it is an
// interface.
//
//go:noinline
func Kind[K ir.Type]() Type { return kind[ir.Type, K]() }

// AttrKind is [Kind] for attributes.
//
//go:noinline
func AttrKind[K ir.Attribute]() Attribute { return kind[ir.Attribute, K]() }

func kind[T, K any]() Constraint[T] {
	return Constraint[T]{&rule[T]{
		outline: outlineOfKind[K],
		holds: func(v T) bool {
			_, ok := any(v).(K)
			return ok
		},
		describe: func() string {
			name := strings.TrimPrefix(reflect.TypeFor[K]().String(), "*")
			if strings.ContainsRune("aeiou", rune(name[0])) {
				return "an " + name
			}
			return "a " + name
		},
	}}
}

// Part holds for the types of kind K whose named part satisfies c:
//
//	is.Part("element type", (*types.Complex).Element, is.F32)
//
//go:noinline
func Part[K ir.Type, P any](name string, get func(K) P, c Constraint[P]) Type {
	return AllOf(Kind[K](), part[ir.Type](name, get, c))
}

// AttrPart is [Part] for attributes.
//
//go:noinline
func AttrPart[K ir.Attribute, P any](name string, get func(K) P, c Constraint[P]) Attribute {
	return AllOf(AttrKind[K](), part[ir.Attribute](name, get, c))
}

func part[T, K, P any](name string, get func(K) P, c Constraint[P]) Constraint[T] {
	return qualify(name, c, func(v T) bool {
		k, ok := any(v).(K)
		return ok && (isUnparsed(v) || c.Holds(get(k)))
	})
}

// isUnparsed reports whether v is kept as text, so that nothing can be said of its parts.
func isUnparsed[T any](v T) (unparsed bool) {
	if text, ok := any(v).(interface{ Unparsed() (string, bool) }); ok {
		_, unparsed = text.Unparsed()
	}
	return unparsed
}

// qualify returns a constraint that is described as "with name c".
func qualify[T, P any](name string, c Constraint[P], holds func(T) bool) Constraint[T] {
	return Constraint[T]{&rule[T]{
		form:     qualifier,
		holds:    holds,
		describe: func() string { return "with " + name + " " + nested(c) },
	}}
}

// container returns the constraint on a K whose contents satisfy c, which is
// described as "name of c".
func container[T, K, P any](name string, contents func(K) P, c Constraint[P]) Constraint[T] {
	return Constraint[T]{&rule[T]{
		holds: func(v T) bool {
			k, ok := any(v).(K)
			return ok && (c.rule == nil || c.rule.holds(contents(k)))
		},
		describe: func() string { return describeContainer(name, c) },
		outline:  outlineOfContainer[K](c),
	}}
}

func describeContainer[P any](name string, c Constraint[P]) string {
	if c.rule == nil {
		return name
	}
	return name + " of " + nested(c)
}
