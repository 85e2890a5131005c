package spirv

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ^block ((%operand, … : type, …))?
func parseTarget(p *asm.Parser) (block *ir.Block, operands []asm.Operand, operandTypes []ir.Type) {
	block = p.Successor()
	if p.Accept("(") {
		operands = p.Operands()
		if p.Accept(":") {
			operandTypes = p.Types()
		}
		p.Expect(")")
	}
	return block, operands, operandTypes
}

func printTarget(p *asm.Printer, block *ir.Block, operands []*ir.Value) {
	p.Print(block)
	if len(operands) > 0 {
		p.Print("(", operands, " : ", ir.TypesOf(operands), ")")
	}
}

// %condition ([weight, weight])?, target, target
func parseBranchConditional(p *asm.Parser, parts *ir.Parts) {
	ctx := p.Context()
	p.Resolve(parts, types.I1(ctx), p.Operand())
	if p.At("[") {
		var weights []ir.Attribute
		p.List("[]", func() { weights = append(weights, p.AttributeOfType(types.I32(ctx))) })
		asm.Set(parts, "branch_weights", attr.ArrayOf(ctx, weights...))
	}
	sizes := []int{1}
	for range 2 {
		p.Expect(",")
		block, operands, operandTypes := parseTarget(p)
		p.ResolveEach(parts, operandTypes, operands)
		parts.Successors, sizes = append(parts.Successors, block), append(sizes, len(operands))
	}
	define.SetSegments(ctx, parts, sizes...)
}

func printBranchConditional(p *asm.Printer, op BranchConditionalOp) {
	p.Print(" ", op.Condition())
	if weights := op.BranchWeights(); weights != nil {
		p.Print(" [", weights[0], ", ", weights[1], "]")
	}
	for i, block := range op.Op().Successors() {
		operands, _ := define.SuccessorOperands(op.Op(), i)
		p.Print(", ")
		printTarget(p, block, operands)
	}
}

func verifyBranchConditional(op BranchConditionalOp) error {
	if weights := op.BranchWeights(); weights != nil && (len(weights) != 2 || weights[0]|weights[1] == 0) {
		return op.Op().Errorf("expected two branch weights that are not both zero, found %v", weights)
	}
	return nil
}

// default: target (, literal: target)*
func directiveSwitchOpCases() define.Directive {
	const selectorType, fallback, fallbackOperands, fallbackTypes, literals, targets, operands, operandTypes = 0, 1, 2, 3, 4, 5, 6, 7
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			p.Expect("default", ":")
			block, names, list := parseTarget(p)
			s[fallback].Successors, s[fallbackOperands].Operands, s[fallbackTypes].Types = []*ir.Block{block}, names, list
			var values []int64
			for p.Accept(",") {
				values = append(values, p.Int())
				p.Expect(":")
				block, names, list := parseTarget(p)
				s[targets].Successors = append(s[targets].Successors, block)
				s[operands].Operands, s[operands].Sizes = append(s[operands].Operands, names...), append(s[operands].Sizes, int64(len(names)))
				s[operandTypes].Types = append(s[operandTypes].Types, list...)
			}
			if t, ok := s[selectorType].Types[0].(*types.Integer); ok && values != nil {
				s[literals].Attribute = attr.DenseOf(types.VectorOf(t, int64(len(values))), values)
			}
		},
		Print: func(p *asm.Printer, op *ir.Operation, _ []*define.Slot) {
			view := define.MustView[SwitchOp](op)
			p.Print("  default: ")
			printTarget(p, view.DefaultTarget(), view.DefaultOperands())
			if view.Literals() == nil {
				return
			}
			for i, block := range view.Targets() {
				forwarded, _ := define.SuccessorOperands(op, i+1)
				p.Print(",")
				p.Newline()
				p.Print("  ", int64(view.Literals().At(int64(i)).(*attr.Integer).Uint64()), ": ")
				printTarget(p, block, forwarded)
			}
			p.Newline()
		},
	}
}

func verifySwitch(op SwitchOp) error {
	var n int64
	if literals := op.Literals(); literals != nil {
		if err := expectType(op.Op(), "each literal", op.Selector().Type(), literals.ShapedType().Element()); err != nil {
			return err
		}
		n = literals.Len()
	}
	if targets := len(op.Targets()); n != int64(targets) {
		return op.Op().Errorf("expected a literal for each of %d targets, found %d", targets, n)
	}
	return nil
}

func verifyUnreachable(op *ir.Operation) error {
	if op.Block().IsEntry() {
		return op.Errorf("expected a block that cannot be reached, found the entry block")
	}
	return nil
}

// (control(Flag))? (-> type, …)? region
func parseConstruct(p *asm.Parser, parts *ir.Parts, e *define.Enum) (control uint32) {
	if p.Accept("control") {
		p.Expect("(")
		control = keyword[uint32](p, e)
		for p.Accept("|") {
			control |= keyword[uint32](p, e)
		}
		p.Expect(")")
	}
	if p.Accept("->") {
		parts.Results = p.Types()
	}
	parts.Regions = append(parts.Regions, p.Region())
	return control
}

func printConstruct(p *asm.Printer, op *ir.Operation, control string) {
	if control != "None" {
		p.Print(" control(", control, ")")
	}
	if op.NumResults() > 0 {
		p.Print(" -> ", op.ResultTypes())
	}
	p.Print(" ")
	p.Region(op.Region(0), asm.HideArguments)
}

// blocksOf returns the blocks of a selection or a loop, less the last, which must
// hold just its spirv.mlir.merge. There are at least so many, unless the region is empty.
func blocksOf(op *ir.Operation, least int, which string) ([]*ir.Block, error) {
	blocks := slices.Collect(op.Region(0).Blocks())
	if len(blocks) == 0 {
		return nil, nil
	}
	merges := func(op *ir.Operation) bool { _, ok := ir.As[MlirMergeOp](op); return ok }
	blocks, last := blocks[:len(blocks)-1], blocks[len(blocks)-1]
	switch {
	case !merges(last.First()):
		return nil, op.Errorf("expected the last block to hold only a spirv.mlir.merge")
	case slices.ContainsFunc(blocks, func(b *ir.Block) bool { return merges(b.Last()) }):
		return nil, op.Errorf("expected a spirv.mlir.merge only in the last block")
	case len(blocks) < least:
		return nil, op.Errorf("expected %s before the merge block, found %d block(s)", which, len(blocks))
	}
	return blocks, nil
}

func parseMlirSelection(p *asm.Parser, parts *ir.Parts) {
	control := SelectionControl(parseConstruct(p, parts, &selectionControlEnum))
	asm.Set(parts, "selection_control", SelectionControlAttrOf(p.Context(), control))
}

func printMlirSelection(p *asm.Printer, op MlirSelectionOp) {
	printConstruct(p, op.Op(), op.SelectionControl().String())
}

func verifyMlirSelectionRegions(op *ir.Operation) error {
	_, err := blocksOf(op, 1, "a header block")
	return err
}

func parseMlirLoop(p *asm.Parser, parts *ir.Parts) {
	control := LoopControl(parseConstruct(p, parts, &loopControlEnum))
	asm.Set(parts, "loop_control", LoopControlAttrOf(p.Context(), control))
}

func printMlirLoop(p *asm.Printer, op MlirLoopOp) {
	printConstruct(p, op.Op(), op.LoopControl().String())
}

func verifyMlirLoopRegions(op *ir.Operation) error {
	blocks, err := blocksOf(op, 3, "an entry, a header and a continue block")
	if blocks == nil {
		return err
	}
	header, last := blocks[1], len(blocks)-1
	if branch, ok := ir.As[BranchOp](blocks[0].First()); !ok || branch.Target() != header {
		return op.Errorf("expected the entry block to hold only a spirv.Branch to the second")
	}
	for i := 2; i <= last; i++ {
		if slices.Contains(blocks[i].Last().Successors(), header) != (i == last) {
			return op.Errorf("expected the block before the merge block, and no other in the body, to branch to the header")
		}
	}
	return nil
}
