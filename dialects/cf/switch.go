package cf

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// default: target (, integer: target)*
//
// A target is ^block, or ^block(%value, … : type, …).
func directiveSwitchOpCases() define.Directive {
	return define.Directive{Parse: parseCases, Print: printCases}
}

func parseCases(p *asm.Parser, slots []*define.Slot) {
	flag := slots[0].Types[0]
	p.Expect("default", ":")
	parseTarget(p, slots[1], slots[2], slots[3])
	var values []ir.Attribute
	for p.Accept(",") {
		if _, ok := flag.(*types.Integer); !ok {
			p.Failf(p.OpPos(), "expected an integer type for the flag, found %v", flag)
		}
		values = append(values, attr.IntegerOf(flag, p.Int()))
		p.Expect(":")
		slots[6].Sizes = append(slots[6].Sizes, parseTarget(p, slots[5], slots[6], slots[7]))
	}
	if values != nil {
		slots[4].Attribute = attr.DenseOfAttributes(types.VectorOf(flag, int64(len(values))), values...)
	}
}

// parseTarget appends a target to the slots, and returns how many values it is passed.
func parseTarget(p *asm.Parser, blocks, operands, operandTypes *define.Slot) int64 {
	blocks.Successors = append(blocks.Successors, p.Successor())
	if !p.Accept("(") {
		return 0
	}
	values := p.Operands()
	p.Expect(":")
	operands.Operands, operandTypes.Types = append(operands.Operands, values...), append(operandTypes.Types, p.Types()...)
	p.Expect(")")
	return int64(len(values))
}

// printCases writes the low 64 bits of each case as an int64, which is all that MLIR reads.
func printCases(p *asm.Printer, whole *ir.Operation, _ []*define.Slot) {
	op := define.MustView[SwitchOp](whole)
	p.Print("  default: ")
	printTarget(p, op.DefaultDestination(), op.DefaultOperands())
	values, groups := op.CaseValues(), op.CaseOperands()
	if values == nil {
		return
	}
	for i, target := range op.CaseDestinations() {
		p.Print(",")
		p.Newline()
		p.Print("  ", int64(values.At(int64(i)).(*attr.Integer).Uint64()), ": ")
		printTarget(p, target, groups[i])
	}
	p.Newline()
}

func printTarget(p *asm.Printer, target *ir.Block, operands []*ir.Value) {
	p.Print(target)
	if len(operands) > 0 {
		p.Print("(", operands, " : ", ir.TypesOf(operands), ")")
	}
}

func verifySwitch(op SwitchOp) error {
	values, targets := op.CaseValues(), len(op.CaseDestinations())
	var n int64
	if values != nil {
		if n = values.Len(); values.ShapedType().Element() != op.Flag().Type() {
			return op.Op().Errorf("expected cases of the flag's type %v, found %v", op.Flag().Type(), values.Type())
		}
	}
	if groups := len(op.CaseOperandSegments()); n != int64(targets) || groups < targets {
		return op.Op().Errorf("expected a value and a group of operands for each of %d cases, found %d and %d", targets, n, groups)
	}
	return nil
}
