package arith

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// %condition, %true, %false {…}? : (condition-type ,)? type
func parseSelect(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	p.Attributes(parts)
	p.Expect(":")
	condition, t := ir.Type(types.I1(p.Context())), p.Type()
	if p.Accept(",") {
		condition, t = t, p.Type()
	}
	p.ResolveEach(parts, []ir.Type{condition, t, t}, operands)
	parts.Results = append(parts.Results, t)
}

func printSelect(p *asm.Printer, op SelectOp) {
	p.Print(" ", op.Op().Operands())
	p.Attributes(op.Op())
	p.Print(" : ")
	if t, ok := op.Condition().Type().(types.Shaped); ok {
		p.Print(t, ", ")
	}
	p.Print(op.Result().Type())
}

func relationBooleanConditionOrMatchingShape() define.Trait {
	return define.Holds("a condition of type i1, or of the result's shape", func(op *ir.Operation) bool {
		condition, t := op.Operand(0).Type(), op.Result(0).Type()
		return types.IsSignless(condition, 1) || condition == types.WithElement(t, types.I1(op.Context()))
	})
}
