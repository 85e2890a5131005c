package wires

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/ir"
)

// These serve every op of the TableGen class Wires_GateOp.
func parseWiresGateOp(p *asm.Parser, parts *ir.Parts) {
	in := p.Operand()
	p.Expect("of")
	p.Resolve(parts, p.Type(), in)
}

func printWiresGateOp(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Operand(0), " of ", op.Operand(0).Type())
}

func (RegOp) Latency(lane int) int { return 1 + lane }
func (SyncOp) Latency(int) int     { return 2 }
