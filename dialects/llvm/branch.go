package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// parseDestination reads ^block or ^block(%a, %b : i32, i64).
func parseDestination(p *asm.Parser) (block *ir.Block, operands []asm.Operand, operandTypes []ir.Type) {
	block = p.Successor()
	if p.At("(") {
		operands, operandTypes = parseTypedOperands(p)
	}
	return block, operands, operandTypes
}

func printDestination(p *asm.Printer, op *ir.Operation, i int) {
	p.Print(op.Successor(i))
	if operands, _ := define.SuccessorOperands(op, i); len(operands) > 0 {
		printTypedOperands(p, operands)
	}
}

// parseTypedOperands reads () or (%a, %b : i32, i64).
func parseTypedOperands(p *asm.Parser) (operands []asm.Operand, operandTypes []ir.Type) {
	p.Expect("(")
	pos := p.Pos()
	if operands = p.Operands(); len(operands) > 0 {
		p.Expect(":")
		operandTypes = p.Types()
	}
	if len(operands) != len(operandTypes) {
		p.Failf(pos, "expected a type for each of %d values, found %d", len(operands), len(operandTypes))
	}
	p.Expect(")")
	return operands, operandTypes
}

func printTypedOperands(p *asm.Printer, operands []*ir.Value) {
	if len(operands) == 0 {
		p.Print("()")
	} else {
		p.Print("(", operands, " : ", ir.TypesOf(operands), ")")
	}
}

// addGroup adds a group of operands to the slots of a field and of its types.
func addGroup(field, typeField *define.Slot, operands []asm.Operand, operandTypes []ir.Type) {
	field.Operands, field.Sizes = append(field.Operands, operands...), append(field.Sizes, int64(len(operands)))
	typeField.Types = append(typeField.Types, operandTypes...)
}

// addDestination reads a destination into the slots of the successors, their operands and the types of those.
func addDestination(p *asm.Parser, slots []*define.Slot) {
	block, operands, operandTypes := parseDestination(p)
	slots[0].Successors = append(slots[0].Successors, block)
	addGroup(slots[1], slots[2], operands, operandTypes)
}

// directiveSwitchOpCases is
//
//	[
//	  1: ^one(%x : i32),
//	  2: ^two
//	]
func directiveSwitchOpCases() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			t, ok := slots[0].Types[0].(*types.Integer)
			if !ok {
				p.Failf(p.OpPos(), "expected an integer to switch on, found %v", slots[0].Types[0])
			}
			var values []ir.Attribute
			p.List("[]", func() {
				if !p.AtNumber() {
					p.Failf(p.Pos(), "expected the number of a case, found %q", p.Peek())
				}
				values = append(values, attr.BigIntegerOf(t, p.BigInt()))
				p.Expect(":")
				addDestination(p, slots[2:])
			})
			if len(values) > 0 {
				slots[1].Attribute = attr.DenseOfAttributes(types.VectorOf(t, int64(len(values))), values...)
			}
		},
		Print: func(p *asm.Printer, op *ir.Operation, _ []*define.Slot) {
			view := define.MustView[SwitchOp](op)
			p.Print("[")
			for i := 1; i < op.NumSuccessors(); i++ {
				if i > 1 {
					p.Print(",")
				}
				p.Newline()
				value := view.CaseValues().At(int64(i - 1)).(*attr.Integer).Big()
				p.Print("  ", value, ": ")
				if !value.IsInt64() {
					p.Decline() // MLIR reads no more
				}
				printDestination(p, op, i)
			}
			p.Newline()
			p.Print("]")
		},
	}
}

func verifySwitch(op SwitchOp) error {
	var count int64
	if values := op.CaseValues(); values != nil {
		count = values.Len()
		if values.ShapedType().Element() != op.Value().Type() {
			return op.Op().Errorf("expected cases of type %v, found %v", op.Value().Type(), values.ShapedType().Element())
		}
	}
	if cases := op.Op().NumSuccessors() - 1; count != int64(cases) {
		return op.Op().Errorf("expected a value for each of %d cases, found %d", cases, count)
	}
	return verifyWeights(op.Op())
}

func verifyCondBr(op *ir.Operation) error { return verifyWeights(op) }

func verifyWeights(op *ir.Operation) error {
	switch weights := stored.Numbers[int32](op.Property("branch_weights")); {
	case len(weights) == 0:
	case len(weights) != op.NumSuccessors():
		return op.Errorf("expected a weight for each of %d successors, found %d", op.NumSuccessors(), len(weights))
	case slices.Min(weights) == 0 && slices.Max(weights) == 0:
		return op.Errorf("expected a weight that is not zero")
	}
	return nil
}

// directiveIndirectBrOpSucessors is a list of destinations in brackets, each on its own line.
func directiveIndirectBrOpSucessors() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) { p.List("[]", func() { addDestination(p, slots[1:]) }) },
		Print: func(p *asm.Printer, op *ir.Operation, _ []*define.Slot) {
			p.Print("[")
			for i := range op.NumSuccessors() {
				if i > 0 {
					p.Print(",")
				}
				p.Newline()
				printDestination(p, op, i)
			}
			if op.NumSuccessors() > 0 {
				p.Newline()
			}
			p.Print("]")
		},
	}
}

// tagsIn returns the set of the tags of a function's blocks.
func tagsIn(function *ir.Operation, tables *symbol.Tables) map[ir.Attribute]bool {
	type key struct{ function *ir.Operation }
	return symbol.Remember(tables, key{function}, func() map[ir.Attribute]bool {
		tags := make(map[ir.Attribute]bool)
		for inner := range function.Walk() {
			if _, ok := ir.As[BlockTagOp](inner); ok {
				tags[inner.Property("tag")] = true
			}
		}
		return tags
	})
}

func verifyBlockAddressSymbolUses(op BlockAddressOp, tables *symbol.Tables) error {
	address := op.BlockAddr()
	function, ok := as[FuncOp](resolve(op.Op(), tables, address.Function().Root()))
	if !ok {
		return op.Op().Errorf("expected %v to be an llvm.func", address.Function())
	}
	if tagsIn(function.Op(), tables)[address.Tag()] {
		return nil
	}
	return op.Op().Errorf("expected a block with the tag %d in %v", address.Tag().ID(), address.Function()).
		Notef(function.Op().Loc(), "the function is here")
}

var chooseCondBr, chooseSwitch = flow.ChooseByCondition, flow.ChooseByCase
