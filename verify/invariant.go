package verify

import (
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// checkInvariants checks the types and attributes that op and its blocks' arguments
// have. Each was judged when it was made, so this only reads the verdicts.
func checkInvariants(op *ir.Operation) error {
	for i := range op.NumOperands() {
		if err := core.Fault(op.Operand(i).Type()); err != nil {
			return op.Errorf("the type of operand %d is invalid: %v", i, err)
		}
	}
	for i := range op.NumResults() {
		if err := core.Fault(op.Result(i).Type()); err != nil {
			return op.Errorf("the type of result %d is invalid: %v", i, err)
		}
	}
	for name, value := range op.Properties() {
		if err := core.Fault(value); err != nil {
			return op.Errorf("property %q is invalid: %v", name, err)
		}
	}
	for name, value := range op.Attributes() {
		if err := core.Fault(value); err != nil {
			return op.Errorf("attribute %q is invalid: %v", name, err)
		}
	}
	if err := locationFault(op.Loc()); err != nil {
		return op.Errorf("the location is invalid: %v", err)
	}
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			if err := checkArguments(b); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkArguments(b *ir.Block) error {
	for i := range b.NumArgs() {
		arg := b.Arg(i)
		err := core.Fault(arg.Type())
		if err == nil {
			err = locationFault(arg.Loc())
		}
		if err != nil {
			return b.Parent().Errorf("argument %d of a block of region %d is invalid: %v", i, b.Region().Index(), err)
		}
	}
	return nil
}

func locationFault(loc ir.Location) error {
	if place, _, _ := core.Location(loc).Split(); place != nil {
		return core.Fault(place)
	}
	return nil
}
