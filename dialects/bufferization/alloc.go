package bufferization

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// (%size, …) (copy(%tensor))? (size_hint=%n)? {…}? : type
func parseAllocTensor(p *asm.Parser, parts *ir.Parts) {
	sizes := p.OperandsIn("()")
	var copied, hint []asm.Operand
	if p.Accept("copy") {
		p.Expect("(")
		copied = append(copied, p.Operand())
		p.Expect(")")
	}
	if p.Accept("size_hint") {
		p.Expect("=")
		hint = append(hint, p.Operand())
	}
	p.Attributes(parts)
	p.Expect(":")
	t, index := p.Type(), types.Index(p.Context())
	p.Resolve(parts, index, sizes...)
	p.Resolve(parts, t, copied...)
	p.Resolve(parts, index, hint...)
	parts.Results = append(parts.Results, t)
	define.SetSegments(p.Context(), parts, len(sizes), len(copied), len(hint))
}

func printAllocTensor(p *asm.Printer, op AllocTensorOp) {
	p.Print("(", op.DynamicSizes(), ")")
	if op.Copy() != nil {
		p.Print(" copy(", op.Copy(), ")")
	}
	if op.SizeHint() != nil {
		p.Print(" size_hint=", op.SizeHint())
	}
	p.Attributes(op.Op(), "operandSegmentSizes")
	p.Print(" : ", op.Result().Type())
}

func verifyAllocTensor(op AllocTensorOp) error {
	switch t, copied := op.Result().Type(), op.Copy(); {
	case copied == nil:
		return slicing.VerifySizes(op.Op(), t, op.DynamicSizes())
	case len(op.DynamicSizes()) > 0:
		return op.Op().Errorf("expected sizes or a tensor to copy, found both")
	case copied.Type() != t:
		return op.Op().Errorf("expected a tensor of type %v to copy, found %v", t, copied.Type())
	}
	return nil
}

func inferDealloc(op DeallocOp) ([]ir.Type, error) {
	return slices.Repeat([]ir.Type{types.I1(op.Op().Context())}, len(op.Retained())), nil
}

func verifyDealloc(op DeallocOp) error {
	if n, found := len(op.Memrefs()), len(op.Conditions()); found != n {
		return op.Op().Errorf("expected a condition for each of %d memrefs, found %d", n, found)
	}
	return nil
}
