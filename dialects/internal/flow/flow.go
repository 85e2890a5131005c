// Package flow checks the values that pass along the edges of control flow in an
// op with regions: from the op into a region, from one region to another, and out
// to the op's results. An op's VerifyRegions lists its edges:
//
//	return cmp.Or(
//		flow.Enter(op, initial, arguments, op.Results()),
//		flow.Leave(op, body, arguments, op.Results()))
package flow

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// Compatible tells whether a value of the first type may be received as the second.
type Compatible func(passed, received ir.Type) bool

func equal(a, b ir.Type) bool { return a == b }

// Enter checks that the values that op starts with suit each list of receivers.
func Enter(op *ir.Operation, values []*ir.Value, receivers ...[]*ir.Value) error {
	return Compatible(equal).Enter(op, values, receivers...)
}

// Leave checks that the values with which control leaves r suit each list of receivers.
func Leave(op *ir.Operation, r *ir.Region, receivers ...[]*ir.Value) error {
	return Compatible(equal).Leave(op, r, receivers...)
}

// Enter is the function [Enter] for types that need not be equal.
func (c Compatible) Enter(op *ir.Operation, values []*ir.Value, receivers ...[]*ir.Value) error {
	for _, list := range receivers {
		if !c.suits(values, list) {
			return op.Errorf("expected to start with values of types %v, found %v", ir.TypesOf(list), ir.TypesOf(values))
		}
	}
	return nil
}

// Leave is the function [Leave] for types that need not be equal.
func (c Compatible) Leave(op *ir.Operation, r *ir.Region, receivers ...[]*ir.Value) error {
	for b := range r.Blocks() {
		last := b.Last()
		if last == nil || !define.Has(last, define.ReturnLike) && !define.Has(last, define.Trait{Name: "RegionBranchTerminator"}) {
			continue
		}
		values := last.Operands()
		if last.Name() == "scf.condition" { // it keeps the condition to itself
			values = define.Operands(last, "args")
		}
		for _, list := range receivers {
			if !c.suits(values, list) {
				return op.Errorf("expected region %d to pass on values of types %v, found %v", r.Index(), ir.TypesOf(list), ir.TypesOf(values)).
					Notef(last.Loc(), "they are passed here")
			}
		}
	}
	return nil
}

func (c Compatible) suits(values, receivers []*ir.Value) bool {
	return slices.EqualFunc(values, receivers, func(v, r *ir.Value) bool { return c(v.Type(), r.Type()) })
}

// Arguments returns the arguments of r's entry block, less the first skip of them.
func Arguments(r *ir.Region, skip int) []*ir.Value {
	if r.Empty() || skip >= r.Entry().NumArgs() {
		return nil
	}
	return r.Entry().Args()[skip:]
}

// Receive adds arguments of the given types to a block that b is filling, and returns them.
func Receive(b *ir.Builder, entry *ir.Block, argumentTypes ...ir.Type) []*ir.Value {
	arguments := make([]*ir.Value, len(argumentTypes))
	for i, t := range argumentTypes {
		arguments[i] = entry.AddArg(t, b.Loc())
	}
	return arguments
}
