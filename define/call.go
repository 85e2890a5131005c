package define

import (
	"errors"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// CallLike is the rule for an op that passes its one variadic field of operands to the
// function that its property callee names, and has that function's results. For such an op
// gomlir-gen -go writes the methods of [Call].
var CallLike = Trait{Name: "CallLike", attach: func(d *opDef) error {
	if f, ok := d.fields["callee"]; !ok || f.kind != propertyField || len(d.Operands) != 1 || d.Operands[0].Arity != Variadic {
		return errors.New("the op needs a property named callee, and one variadic field of operands")
	}
	own := d.VerifySymbolUses
	d.VerifySymbolUses = func(op *ir.Operation, tables *symbol.Tables) error {
		if err := verifyCallee(op, tables); err != nil || own == nil {
			return err
		}
		return own(op, tables)
	}
	return nil
}}

func verifyCallee(op *ir.Operation, tables *symbol.Tables) error {
	var callee *ir.Operation
	if name, ok := op.Property("callee").(*attr.SymbolRef); ok {
		callee = tables.Resolve(op, name)
	}
	if !isFunction(callee) {
		return op.Errorf("expected %v to name a function", op.Property("callee"))
	}
	inputs, results := SignatureOf(callee)
	return call.Verify(op, callee, op.Operands(), inputs, results)
}

func isFunction(op *ir.Operation) bool {
	_, ok := As[Function](op)
	return ok || Has(op, FunctionLike)
}

// VerifyReturn is the Verify of an op that ends a function, and whose operands are its results.
func VerifyReturn(op *ir.Operation) error {
	if !isFunction(op.Parent()) {
		return op.Errorf("expected a function around it")
	}
	_, results := SignatureOf(op.Parent())
	return call.VerifyReturn(op, results)
}
