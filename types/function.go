package types

import (
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Function is the type of a function, such as (i32, f32) -> i1.
type Function struct {
	base
	inputs, results []ir.Type
	room            [3]ir.Type // for few of them, which then lie beside the rest
}

// FunctionOf returns the type of functions with the inputs and results.
func FunctionOf(ctx *ir.Context, inputs, results []ir.Type) *Function {
	k := core.NewKey(ctx)
	core.AddNodes(&k, inputs)
	core.AddNodes(&k, results)
	return core.Intern(&k, &syntax,
		func(t *Function) bool { return slices.Equal(t.inputs, inputs) && slices.Equal(t.results, results) },
		func() *Function {
			t := new(Function)
			all := append(append(slices.Grow(t.room[:0], len(inputs)+len(results)), inputs...), results...)
			t.inputs, t.results = all[:len(inputs)], all[len(inputs):]
			return t
		})
}

// NumInputs returns the number of inputs.
func (t *Function) NumInputs() int { return len(t.inputs) }

// Input returns the type of the i'th input.
func (t *Function) Input(i int) ir.Type { return t.inputs[i] }

// Inputs returns the types of the inputs.
func (t *Function) Inputs() []ir.Type { return copyOf(t.inputs) }

// NumResults returns the number of results.
func (t *Function) NumResults() int { return len(t.results) }

// Result returns the type of the i'th result.
func (t *Function) Result(i int) ir.Type { return t.results[i] }

// Results returns the types of the results.
func (t *Function) Results() []ir.Type { return copyOf(t.results) }

func (t *Function) write(w *core.Writer) {
	w.Byte('(')
	core.List(w, t.inputs)
	w.Text(") -> ")
	core.Results[*Function](w, t.results)
}

// A Tuple is a fixed list of types, such as tuple<i32, f32>.
type Tuple struct {
	base
	members []ir.Type
}

// TupleOf returns the tuple of the given types.
func TupleOf(ctx *ir.Context, members ...ir.Type) *Tuple {
	k := core.NewKey(ctx)
	core.AddNodes(&k, members)
	return core.Intern(&k, &syntax,
		func(t *Tuple) bool { return slices.Equal(t.members, members) },
		func() *Tuple { return &Tuple{members: slices.Clone(members)} })
}

// Len returns the number of members.
func (t *Tuple) Len() int { return len(t.members) }

// At returns the i'th member.
func (t *Tuple) At(i int) ir.Type { return t.members[i] }

// Types returns the members.
func (t *Tuple) Types() []ir.Type { return slices.Clone(t.members) }

func (t *Tuple) write(w *core.Writer) {
	w.Text("tuple<")
	core.List(w, t.members)
	w.Byte('>')
}
