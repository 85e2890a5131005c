package rocdl

import "github.com/gomlir/gomlir/ir"

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if a.Name == "rocdl.kernel" && op.Name() != "llvm.func" {
		return op.Errorf("expected %s only on an llvm.func", a.Name)
	}
	return nil
}
