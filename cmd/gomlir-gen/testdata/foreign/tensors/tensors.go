package tensors

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/ir"
)

// %operand, … {…}? : type, … -> type
func parseUsual(p *asm.Parser, parts *ir.Parts, operands, _ int) {
	pos, given := p.Pos(), p.Operands()
	if len(given) != operands {
		p.Failf(pos, "expected %d operands, found %d", operands, len(given))
	}
	p.Attributes(parts)
	p.Expect(":")
	p.ResolveEach(parts, p.Types(), given)
	p.Expect("->")
	parts.Results = p.Types()
}

func printUsual(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Operands())
	p.Attributes(op)
	p.Print(" : ", op.OperandTypes(), " -> ", op.ResultTypes())
}
