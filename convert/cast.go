package convert

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
)

// Reconcile erases each builtin.unrealized_conversion_cast within root that is unused, or that
// ends a chain of casts which comes back to the types that it began with. Others stay.
func Reconcile(root *ir.Operation) { reconcile(castsWithin(root)) }

func castsWithin(root *ir.Operation) (casts []*ir.Operation) {
	for op := range root.Walk() {
		if op != root && isCast(op) {
			casts = append(casts, op)
		}
	}
	return casts
}

func isCast(op *ir.Operation) bool {
	_, ok := ir.As[builtin.UnrealizedConversionCastOp](op)
	return ok
}

// reconcile returns the casts that are left.
func reconcile(casts []*ir.Operation) []*ir.Operation {
	for _, cast := range casts {
		if cast.Erased() || !cast.HasUses() {
			continue
		}
		if first := undone(cast); first != nil {
			cast.ReplaceAllUses(first.Operands()...)
		}
	}
	for pending := slices.Clone(casts); len(pending) > 0; {
		cast := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; cast.Erased() || cast.HasUses() {
			continue
		}
		for i := range cast.NumOperands() {
			if source := cast.Operand(i).DefiningOp(); isCast(source) {
				pending = append(pending, source)
			}
		}
		cast.Erase()
	}
	return slices.DeleteFunc(casts, (*ir.Operation).Erased)
}

// longestChain bounds the search for the cast that another undoes, which in a graph may go
// round for ever. Each cast of a chain comes from another conversion, so real ones are short.
const longestChain = 256

// undone returns the cast, in the chain that ends with last, whose operands have the types of
// last's results, or nil.
func undone(last *ir.Operation) *ir.Operation {
	cast := last
	for steps := 0; cast != nil && cast.NumOperands() > 0 && steps < longestChain; cast, steps = sourceOf(cast), steps+1 {
		same := cast.NumOperands() == last.NumResults()
		for i := 0; same && i < last.NumResults(); i++ {
			same = cast.Operand(i).Type() == last.Result(i).Type() && cast.Operand(i).DefiningOp() != last
		}
		if same {
			return cast
		}
	}
	return nil
}

// sourceOf returns the cast whose results are just the operands of another, or nil.
func sourceOf(cast *ir.Operation) *ir.Operation {
	source := cast.Operand(0).DefiningOp()
	if !isCast(source) || source.NumResults() != cast.NumOperands() {
		return nil
	}
	for i := range cast.NumOperands() {
		if cast.Operand(i) != source.Result(i) {
			return nil
		}
	}
	return source
}
