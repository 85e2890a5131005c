package function

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A Call is an op that implements [define.Call].
type Call struct {
	attributes
	view define.Call
}

// CallOf returns op as a call, and whether it is one.
func CallOf(op *ir.Operation) (Call, bool) {
	view, ok := define.As[define.Call](op)
	return Call{attributes{op}, view}, ok && !op.HasUnknownProperties()
}

// Target returns what is called: a symbol, or else a value.
func (c Call) Target() (*attr.SymbolRef, *ir.Value) { return c.view.CallTarget() }

// Callee returns the function that c names, and false if it names none.
func (c Call) Callee(tables *symbol.Tables) (Definition, bool) {
	if name, _ := c.view.CallTarget(); name != nil {
		return Of(tables.Resolve(c.op, name))
	}
	return Definition{}, false
}

// SetCallee makes c call another symbol. It panics if c calls a value.
func (c Call) SetCallee(callee *attr.SymbolRef) {
	if old, _ := c.view.CallTarget(); old != nil {
		for name, value := range c.op.Properties() {
			if value == ir.Attribute(old) {
				c.op.SetProperty(name, callee)
				return
			}
		}
	}
	panic("gomlir: this " + c.op.Name() + " does not call a symbol")
}

// Arguments returns the values that are passed.
func (c Call) Arguments() []*ir.Value { return c.view.CallArguments() }

// SetArguments replaces the values that are passed, and changes nothing else.
func (c Call) SetArguments(arguments ...*ir.Value) {
	for _, field := range define.OpDeclarationOf(c.op).Operands {
		if field.Arity == define.Variadic {
			values := define.Operands(c.op, field.Name)
			define.SetOperands(c.op, field.Name, append(values[:len(values)-len(c.Arguments())], arguments...)...)
			return
		}
	}
	panic("gomlir: " + c.op.Name() + " has no variadic field of operands")
}

// InsertArgument passes v at position i. The attributes may be nil.
func (c Call) InsertArgument(i int, v *ir.Value, attributes *attr.Dictionary) {
	arguments := c.Arguments()
	c.insert(ofArguments, len(arguments), i, attributes)
	c.SetArguments(slices.Insert(arguments, i, v)...)
}

// EraseArguments erases the arguments at the positions for which erase is true.
func (c Call) EraseArguments(erase func(i int) bool) {
	arguments := c.Arguments()
	erased := choose(len(arguments), erase)
	c.erase(ofArguments, erased)
	c.SetArguments(without(arguments, erased)...)
}

// InsertResult replaces c with a call that has one more result, at position i, and
// returns that call. The attributes may be nil.
func (c Call) InsertResult(i int, t ir.Type, attributes *attr.Dictionary) Call {
	other := c.copy(slices.Insert(c.op.ResultTypes(), i, t))
	other.insert(ofResults, c.op.NumResults(), i, attributes)
	c.op.ReplaceAllUses(slices.Delete(other.op.Results(), i, i+1)...)
	c.op.Erase()
	return other
}

// EraseResults replaces c with a call that lacks the results at the positions for which
// erase is true, and returns that call. It panics if one of them is still used.
func (c Call) EraseResults(erase func(i int) bool) Call {
	erased := choose(c.op.NumResults(), erase)
	kept := without(c.op.Results(), erased)
	other := c.copy(ir.TypesOf(kept))
	other.erase(ofResults, erased)
	for i, v := range kept {
		v.ReplaceAllUses(other.op.Result(i))
	}
	c.op.Erase()
	return other
}

// copy creates a call like c, before it, with other results.
func (c Call) copy(results []ir.Type) Call {
	b := ir.NewBuilder(c.op.Context())
	b.Before(c.op)
	b.SetLoc(c.op.Loc())
	op := b.Create(c.op.OpName(), ir.Parts{Operands: c.op.Operands(), Results: results, Successors: c.op.Successors()})
	op.CopyAttributes(c.op)
	other, _ := CallOf(op)
	return other
}
