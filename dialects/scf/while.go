package scf

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

// LoopWhile creates a loop that runs body as long as condition gives true. Both are
// given the current values, and body returns the next. LoopWhile returns the last.
func LoopWhile(b *ir.Builder, initial []*ir.Value, condition func(carried []*ir.Value) *ir.Value, body func(carried []*ir.Value) []*ir.Value) []*ir.Value {
	carried := ir.TypesOf(initial)
	return BuildWhile(b).Results(carried...).Inits(initial...).
		Before(func(entry *ir.Block) { Condition(b, condition(flow.Receive(b, entry, carried...)), entry.Args()...) }).
		After(func(entry *ir.Block) { Yield(b, body(flow.Receive(b, entry, carried...))...) }).
		Build().Results()
}

// LoopRegions implements [define.Loop].
func (op WhileOp) LoopRegions() []*ir.Region { return op.Op().Regions() }

// InductionVariables implements [define.Loop]. This loop has none.
func (WhileOp) InductionVariables() []*ir.Value { return nil }

// CarriedValues implements [define.Loop].
func (op WhileOp) CarriedValues() (initial, arguments []*ir.Value) {
	return op.Inits(), flow.Arguments(op.Before(), 0)
}

var parseWhile, printWhile = flow.ParseWhile, flow.PrintWhile

func verifyWhile(op WhileOp) error {
	return cmp.Or(verifyEnd(op.Before(), "scf.condition"), verifyEnd(op.After(), yield))
}

// verifyEnd checks that a region of one block ends with the named op.
func verifyEnd(r *ir.Region, name string) error {
	switch last := r.Entry().Last(); {
	case last == nil:
		return r.Parent().Errorf("expected region %d to end with %s, found it empty", r.Index(), name)
	case last.Name() != name:
		return r.Parent().Errorf("expected region %d to end with %s, found %s", r.Index(), name, last.Name()).Notef(last.Loc(), "it ends here")
	}
	return nil
}
