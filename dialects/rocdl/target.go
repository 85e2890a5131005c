package rocdl

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
)

func verifyTargetAttr(a *TargetAttr) error {
	if abi := a.ABI(); abi != "400" && abi != "500" && abi != "600" {
		return fmt.Errorf("expected 400, 500 or 600 as the version of the ABI, found %q", abi)
	}
	return device.CheckTarget(a.O(), a.Triple(), a.Chip(), a.Link())
}

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if a.Name == "rocdl.kernel" && op.Name() != "llvm.func" {
		return op.Errorf("expected %s only on an llvm.func", a.Name)
	}
	return nil
}
