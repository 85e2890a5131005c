package affine

import (
	"cmp"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

// set inputs (-> types)? region (else region)? {…}?
func parseIf(p *asm.Parser, parts *ir.Parts) {
	condition := asm.AttributeOf[*affinemap.Set](p, "an affine set")
	asm.Set(parts, "condition", condition)
	parseInputs(p, parts, condition)
	parts.Results = p.ArrowTypes()
	flow.ParseBranches(p, parts, yield)
	p.Attributes(parts)
}

func printIf(p *asm.Printer, op IfOp) {
	p.Print(" ")
	printApplied(p, op.Condition(), op.Operands())
	p.ArrowTypes(op.Op().ResultTypes())
	flow.PrintBranches(p, op.Op())
	p.Attributes(op.Op(), "condition")
}

func verifyIf(op IfOp) error {
	return cmp.Or(verifyInputCount(op.Op(), op.Condition(), op.Op().NumOperands()), flow.VerifyBranches(op.Op()))
}
