package memref

import (
	"cmp"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
)

func verifyAlloc(op *ir.Operation) error {
	t, symbols := ranked(op.Result(0)), 0
	if m := t.LayoutMap(); m != nil && !strided.IsIdentity(t) {
		symbols = m.NumSymbols()
	}
	if n := len(define.Operands(op, "symbolOperands")); n != symbols {
		return op.Errorf("expected a value for each of the %d symbols in the layout of %v, found %d", symbols, t, n)
	}
	return slicing.VerifySizes(op, t, define.Operands(op, "dynamicSizes"))
}

func verifyAlloca(op *ir.Operation) error {
	for scope := op.Parent(); scope != nil; scope = scope.Parent() {
		if define.Has(scope, define.AutomaticAllocationScope) {
			return verifyAlloc(op)
		}
	}
	return op.Errorf("expected an op around it that frees stack allocations, such as a function, found none")
}

func verifyRealloc(op *ir.Operation) error {
	return cmp.Or(verifyIdentity(op), verifySpace(op), verifyElement(op), slicing.VerifySizes(op, op.Result(0).Type(), op.Operands()[1:]))
}

// (-> types)? region {…}?
func parseAllocaScope(p *asm.Parser, parts *ir.Parts) {
	parts.Results = p.ArrowTypes()
	flow.ParseBody(p, parts, "memref.alloca_scope.return")
	p.Attributes(parts)
}

func printAllocaScope(p *asm.Printer, op *ir.Operation) {
	p.Print(" ")
	flow.PrintResults(p, op)
	flow.PrintBody(p, op.Region(0))
	p.Attributes(op)
}

func flowAllocaScope() []define.Edge { return flow.Once("bodyRegion") }

func verifyAssumeAlignment(op AssumeAlignmentOp) error {
	if !is.PowerOfTwo.Holds(int64(op.Alignment())) {
		return op.Op().Errorf("expected a power of two as the alignment, found %d", op.Alignment())
	}
	return nil
}

func inferDistinctObjects(op *ir.Operation) ([]ir.Type, error) { return op.OperandTypes(), nil }

func verifyDistinctObjects(op *ir.Operation) error {
	if op.NumOperands() == 0 {
		return op.Errorf("expected at least one operand, found none")
	}
	return nil
}
