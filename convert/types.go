package convert

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A TypeRule says what some types become. [Type] and [Split] make one.
type TypeRule struct {
	apply func(*Types, ir.Type) (to conversion, applies bool)
}

// A conversion is what a type becomes.
type conversion struct {
	to []ir.Type
	ok bool
}

// Type returns the rule that each T becomes the type that convert returns. That is t itself
// for a type that stays, and nil for one that cannot be converted. Convert may ask types about
// the parts of t.
func Type[T ir.Type](convert func(types *Types, t T) ir.Type) TypeRule {
	return Split(func(types *Types, t T) ([]ir.Type, bool) {
		to := convert(types, t)
		return []ir.Type{to}, to != nil
	})
}

// Split is like [Type] for a type whose values each become several, or none. Convert returns
// false for a type that cannot be converted.
func Split[T ir.Type](convert func(types *Types, t T) ([]ir.Type, bool)) TypeRule {
	return TypeRule{func(types *Types, from ir.Type) (c conversion, applies bool) {
		t, applies := from.(T)
		if applies {
			c.to, c.ok = convert(types, t)
		}
		return c, applies
	}}
}

// Types converts types by rules, and remembers the answers. The first rule for a type's Go
// type decides. With no rule, a function type has its inputs and results converted, and any other
// type stays as it is. It is for one goroutine.
type Types struct {
	rules []TypeRule
	known map[ir.Type]conversion

	last   ir.Type // most ops have the types of the op before
	answer conversion
}

// NewTypes returns the Types that follows the rules.
func NewTypes(rules ...TypeRule) *Types {
	return &Types{rules: slices.Clone(rules), known: make(map[ir.Type]conversion)}
}

func (c *Types) convert(t ir.Type) conversion {
	if t == c.last {
		return c.answer
	}
	answer, ok := c.known[t]
	if !ok {
		c.known[t] = conversion{} // so that a type that holds itself ends
		answer = c.follow(t)
		c.known[t] = answer
	}
	c.last, c.answer = t, answer
	return answer
}

func (c *Types) follow(t ir.Type) conversion {
	for _, rule := range c.rules {
		if answer, applies := rule.apply(c, t); applies {
			return answer
		}
	}
	if f, ok := t.(*types.Function); ok {
		inputs, inputsOK := c.All(f.Inputs()...)
		results, resultsOK := c.All(f.Results()...)
		if !inputsOK || !resultsOK {
			return conversion{}
		}
		t = types.FunctionOf(f.Context(), inputs, results)
	}
	return conversion{[]ir.Type{t}, true}
}

// One returns what t becomes, or nil unless that is exactly one type.
func (c *Types) One(t ir.Type) ir.Type {
	if answer := c.convert(t); answer.ok && len(answer.to) == 1 {
		return answer.to[0]
	}
	return nil
}

// All returns what the types become, in one list, and false if one cannot be converted.
func (c *Types) All(list ...ir.Type) ([]ir.Type, bool) {
	all := make([]ir.Type, 0, len(list))
	for _, t := range list {
		answer := c.convert(t)
		if !answer.ok {
			return nil, false
		}
		all = append(all, answer.to...)
	}
	return all, true
}

// IsLegal reports whether t stays as it is.
func (c *Types) IsLegal(t ir.Type) bool { return c.One(t) == t }

// typesOf iterates over the types that converting op may change.
func typesOf(op *ir.Operation) iter.Seq[ir.Type] {
	return func(yield func(ir.Type) bool) {
		for i := range op.NumOperands() {
			if !yield(op.Operand(i).Type()) {
				return
			}
		}
		for i := range op.NumResults() {
			if !yield(op.Result(i).Type()) {
				return
			}
		}
		if op.NumRegions() == 0 {
			return
		}
		for _, t := range innerTypes(op) {
			if !yield(t) {
				return
			}
		}
	}
}

// innerTypes returns the types in op's signature, and those of the blocks of its regions.
func innerTypes(op *ir.Operation) []ir.Type {
	all := slices.Concat(define.SignatureOf(op))
	for i := range op.NumRegions() {
		for block := range op.Region(i).Blocks() {
			for j := range block.NumArgs() {
				all = append(all, block.Arg(j).Type())
			}
		}
	}
	return all
}
