package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// These directives write an op's types briefly where they follow from one or two,
// and otherwise as a function type. Their slots are the types of each operand, and
// last of the result.

// parseSignature reads a function type into the slots, if one comes next.
func parseSignature(p *asm.Parser, slots []*define.Slot) bool {
	pos := p.Pos()
	if !p.At("(") {
		return false
	}
	inputs, results := p.Signature()
	if len(inputs) != len(slots)-1 || len(results) != 1 {
		p.Failf(pos, "expected the types of %d operands and one result, found %d and %d", len(slots)-1, len(inputs), len(results))
	}
	setTypes(slots, append(inputs, results[0])...)
	return true
}

// setTypes gives each slot one of the types, of which the last is repeated.
func setTypes(slots []*define.Slot, list ...ir.Type) {
	for i, s := range slots {
		s.Types = []ir.Type{list[min(i, len(list)-1)]}
	}
}

// allAre reports whether each of the slots has the type t.
func allAre(t ir.Type, slots []*define.Slot) bool {
	return !slices.ContainsFunc(slots, func(s *define.Slot) bool { return s.Types[0] != t })
}

func printSignature(p *asm.Printer, op *ir.Operation) {
	p.Signature(op.OperandTypes(), op.ResultTypes())
}

func parseOneType(p *asm.Parser, slots []*define.Slot) {
	if !parseSignature(p, slots) {
		setTypes(slots, p.Type())
	}
}

func printOneType(p *asm.Printer, op *ir.Operation, slots []*define.Slot) {
	if t := op.Result(0).Type(); allAre(t, slots) {
		p.Print(t)
	} else {
		printSignature(p, op)
	}
}

func parseComplexType(p *asm.Parser, slots []*define.Slot) {
	if !parseSignature(p, slots) {
		t := asm.TypeOf[*types.Tensor](p, "a tensor of complex numbers")
		setTypes(slots, realOf(t), realOf(t), t)
	}
}

func printComplexType(p *asm.Printer, op *ir.Operation, slots []*define.Slot) {
	if t := resultTensor(op); allAre(realOf(t), slots[:2]) {
		p.Print(t)
	} else {
		printSignature(p, op)
	}
}

func parseSelectType(p *asm.Parser, slots []*define.Slot) {
	if !parseSignature(p, slots) {
		predicate := p.Type()
		p.Expect(",")
		setTypes(slots, predicate, p.Type())
	}
}

func printSelectType(p *asm.Printer, op *ir.Operation, slots []*define.Slot) {
	if t := op.Result(0).Type(); allAre(t, slots[1:]) {
		p.Print(slots[0].Types[0], ", ", t)
	} else {
		printSignature(p, op)
	}
}

// printLastTypes writes the types of the results, from which the others follow.
func printLastTypes(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
	p.Print(slots[len(slots)-1].Types)
}

func parseTupleType(p *asm.Parser, slots []*define.Slot) {
	t := asm.TypeOf[*types.Tuple](p, "a tuple type")
	slots[0].Types, slots[1].Types = t.Types(), []ir.Type{t}
}

func parsePairedTypes(p *asm.Parser, slots []*define.Slot) {
	slots[0].Types = p.Types()
	slots[1].Types = slots[0].Types
}

// parseTokenTypes has the variadic operands themselves as its first slot.
func parseTokenTypes(p *asm.Parser, slots []*define.Slot) {
	if p.At("(") {
		slots[1].Types, slots[2].Types = p.Signature()
		return
	}
	slots[2].Types = []ir.Type{p.Type()}
	slots[1].Types = slices.Repeat(slots[2].Types, len(slots[0].Operands))
}
