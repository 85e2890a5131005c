// Package function reads and changes functions and calls, of any dialect.
//
// A [Definition] is an op that has a signature and a body, and a [Call] is an op that
// runs one. Each change here keeps one op consistent in itself: its type, its entry
// block or operands, and the attributes of its arguments and results. Changing the
// callers and the returns to match is the caller's affair.
//
// The interfaces in this package are those by which pass inline asks an op.
package function

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Definition is a function: an op that implements [define.Function], or has the trait
// [define.FunctionLike].
type Definition struct{ attributes }

// Of returns op as a function, and whether it is one.
func Of(op *ir.Operation) (Definition, bool) {
	if op == nil || op.NumRegions() == 0 || op.HasUnknownProperties() {
		return Definition{}, false
	}
	_, ok := define.As[define.Function](op)
	return Definition{attributes{op}}, ok || define.Has(op, define.FunctionLike)
}

// A Typer is a function whose function_type is not a builtin one.
type Typer interface {
	// TypeFor returns the function_type for a signature.
	TypeFor(inputs, results []ir.Type) ir.Type
}

// An Overridable function may have another body by the time that it is called, as one
// with weak linkage may.
type Overridable interface {
	// MayBeOverridden reports whether this one may.
	MayBeOverridden() bool
}

// Body returns the region that a call of f runs, or nil if that is not known.
func (f Definition) Body() *ir.Region {
	if o, ok := define.As[Overridable](f.op); f.op.Region(0).Empty() || ok && o.MayBeOverridden() {
		return nil
	}
	return f.op.Region(0)
}

// Signature returns the types of the arguments and of the results.
func (f Definition) Signature() (inputs, results []ir.Type) { return define.SignatureOf(f.op) }

// SetSignature changes f's type and nothing else.
func (f Definition) SetSignature(inputs, results []ir.Type) {
	var t ir.Type = types.FunctionOf(f.op.Context(), inputs, results)
	if typer, ok := define.As[Typer](f.op); ok {
		t = typer.TypeFor(inputs, results)
	}
	f.op.SetProperty("function_type", attr.TypeOf(t))
}

// InsertArgument adds an argument at position i. It returns that of the entry block, or
// nil if f has none. The attributes may be nil.
func (f Definition) InsertArgument(i int, t ir.Type, attributes *attr.Dictionary, loc ir.Location) *ir.Value {
	inputs, results := f.Signature()
	f.insert(ofArguments, len(inputs), i, attributes)
	f.SetSignature(slices.Insert(inputs, i, t), results)
	if entry := f.op.Region(0).Entry(); entry != nil {
		return entry.InsertArg(i, t, loc)
	}
	return nil
}

// EraseArguments erases the arguments at the positions for which erase is true. It
// panics if one is still used.
func (f Definition) EraseArguments(erase func(i int) bool) {
	inputs, results := f.Signature()
	erased := choose(len(inputs), erase)
	for i, gone := range slices.Backward(erased) {
		if entry := f.op.Region(0).Entry(); entry != nil && gone {
			entry.EraseArg(i)
		}
	}
	f.erase(ofArguments, erased)
	f.SetSignature(without(inputs, erased), results)
}

// InsertResult adds a result at position i. The attributes may be nil.
func (f Definition) InsertResult(i int, t ir.Type, attributes *attr.Dictionary) {
	inputs, results := f.Signature()
	f.insert(ofResults, len(results), i, attributes)
	f.SetSignature(inputs, slices.Insert(results, i, t))
}

// EraseResults erases the results at the positions for which erase is true.
func (f Definition) EraseResults(erase func(i int) bool) {
	inputs, results := f.Signature()
	erased := choose(len(results), erase)
	f.erase(ofResults, erased)
	f.SetSignature(inputs, without(results, erased))
}

// SetArgumentAttributes replaces the attributes of argument i. They may be nil.
func (f Definition) SetArgumentAttributes(i int, attributes *attr.Dictionary) {
	inputs, _ := f.Signature()
	f.set(ofArguments, len(inputs), i, attributes)
}

// SetResultAttributes replaces the attributes of result i. They may be nil.
func (f Definition) SetResultAttributes(i int, attributes *attr.Dictionary) {
	_, results := f.Signature()
	f.set(ofResults, len(results), i, attributes)
}

// choose calls f once for each number below n.
func choose(n int, f func(int) bool) []bool {
	chosen := make([]bool, n)
	for i := range chosen {
		chosen[i] = f(i)
	}
	return chosen
}

func without[T any](items []T, erased []bool) (kept []T) {
	for i, item := range items {
		if !erased[i] {
			kept = append(kept, item)
		}
	}
	return kept
}
