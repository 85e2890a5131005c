package nvvm

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

// complete gives the ops that read special registers their one rule.
func complete(d *define.Dialect) {
	for i := range d.Ops {
		if op := &d.Ops[i]; slices.ContainsFunc(op.Properties, func(p define.Property) bool { return p.Name == "range" }) {
			op.Verify = verifyRange
		}
	}
}

// verifyRange checks that equal bounds mean no value, as zeros, or every value, as all ones.
func verifyRange(op *ir.Operation) error {
	r, ok := op.Property("range").(*llvm.ConstantRangeAttr)
	if ok && r.Lower() == r.Upper() && !r.Lower().IsZero() && r.Lower() != attr.IntegerOf(r.Lower().Type(), -1) {
		return op.Errorf("expected a range whose bounds differ, or are both 0 or both -1, found %v", r)
	}
	return nil
}

func verifySetMaxRegister(op SetMaxRegisterOp) error {
	if n := op.RegCount(); n%8 != 0 || n < 24 || n > 256 {
		return op.Op().Errorf("expected a multiple of 8 from 24 to 256 as the number of registers, found %d", n)
	}
	return nil
}

func verifyPMEvent(op PMEventOp) error {
	id, numbered := op.EventID()
	if _, masked := op.MaskedEventID(); masked == numbered {
		return op.Op().Errorf("expected either an id or a mask")
	}
	return device.VerifyNumber(op.Op(), "the id", int64(id), device.Between(0, 15))
}

func verifyPrmt(op PrmtOp) error {
	mode := op.Mode()
	if wide := mode == PermuteModeDefault || mode == PermuteModeF4E || mode == PermuteModeB4E; wide != (op.Hi() != nil) {
		return op.Op().Errorf("expected a second source with the modes default, f4e and b4e, and only with those, found %v", mode)
	}
	return nil
}

// verifyCase checks one of op's enums, which what names.
func verifyCase[E comparable](op *ir.Operation, what string, found E, allowed ...E) error {
	if !slices.Contains(allowed, found) {
		return op.Errorf("expected %s to be one of %v, found %v", what, allowed, found)
	}
	return nil
}

// verifyResult checks that op's result has one of the types.
func verifyResult(op *ir.Operation, allowed ...ir.Type) error {
	return verifyCase(op, "the result", op.Result(0).Type(), allowed...)
}
