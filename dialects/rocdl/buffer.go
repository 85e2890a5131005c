package rocdl

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// complete gives the ops on raw buffers their one syntax.
func complete(d *define.Dialect) {
	for _, name := range []string{"load", "store", "atomic.fadd", "atomic.fmax", "atomic.smax", "atomic.umin"} {
		op := d.Op("raw.buffer." + name)
		op.Parse, op.Print = parseBufferAccess, printBufferAccess
	}
}

// parseBufferAccess reads
//
//	(%data,)? %resource, %offset, %soffset, %aux : type
//
// where the type is that of the data, which a load has as its result.
func parseBufferAccess(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	p.Expect(":")
	data, i32 := p.Type(), types.I32(p.Context())
	operandTypes := []ir.Type{data, types.VectorOf(i32, 4), i32, i32, i32}
	if p.OpName().String() == "rocdl.raw.buffer.load" {
		parts.Results, operandTypes = append(parts.Results, data), operandTypes[1:]
	}
	p.ResolveEach(parts, operandTypes, operands)
}

func printBufferAccess(p *asm.Printer, op *ir.Operation) {
	data := op.Operand(0)
	if op.NumResults() > 0 {
		data = op.Result(0)
	}
	p.Print(" ", op.Operands(), " : ", data.Type())
}
