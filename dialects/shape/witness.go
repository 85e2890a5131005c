package shape

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

// ConstantValue implements [define.Constant].
func (op ConstWitnessOp) ConstantValue() ir.Attribute { return op.Op().Property("passing") }

func verifyAssumingAll(op *ir.Operation) error {
	if op.NumOperands() == 0 {
		return op.Errorf("expected at least one witness, found none")
	}
	return nil
}

func verifyCstrBroadcastable(op *ir.Operation) error {
	if op.NumOperands() < 2 {
		return op.Errorf("expected at least 2 shapes, found %d", op.NumOperands())
	}
	return nil
}

// %witness (-> types)? region {…}?
func parseAssuming(p *asm.Parser, parts *ir.Parts) {
	p.Resolve(parts, WitnessTypeOf(p.Context()), p.Operand())
	parts.Results = p.ArrowTypes()
	flow.ParseBody(p, parts, "shape.assuming_yield")
	p.Attributes(parts)
}

func printAssuming(p *asm.Printer, op AssumingOp) {
	p.Print(" ", op.Witness())
	flow.PrintResults(p, op.Op())
	flow.PrintBody(p, op.DoRegion())
	p.Attributes(op.Op())
}

func flowAssuming() []define.Edge { return flow.Once("doRegion") }
