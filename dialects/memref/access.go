package memref

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/dialects/internal/prefetch"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyLoad(op *ir.Operation) error {
	return slicing.VerifyIndices(op, op.Operand(0), op.NumOperands()-1)
}

func verifyStore(op *ir.Operation) error {
	return slicing.VerifyIndices(op, op.Operand(1), op.NumOperands()-2)
}

// An element is a memref and indices into it, as they were read: %memref[%i, …].
type element struct {
	memref  asm.Operand
	indices []asm.Operand
}

func parseElement(p *asm.Parser) element { return element{p.Operand(), p.OperandsIn("[]")} }

// resolve appends e to the op's operands.
func (e element) resolve(p *asm.Parser, parts *ir.Parts, t ir.Type) {
	p.Resolve(parts, t, e.memref)
	p.Resolve(parts, types.Index(p.Context()), e.indices...)
}

// %memref[%i, …], hints {…}? : type
func parsePrefetch(p *asm.Parser, parts *ir.Parts) {
	e := parseElement(p)
	prefetch.ParseHints(p, parts)
	p.Attributes(parts)
	p.Expect(":")
	e.resolve(p, parts, asm.TypeOf[*types.MemRef](p, "a ranked memref type"))
}

func printPrefetch(p *asm.Printer, op PrefetchOp) {
	p.Print(" ", op.Memref(), "[", op.Indices(), "]")
	prefetch.PrintHints(p, op.Op())
	if op.Op().NumAttributes() > 0 {
		p.Decline() // MLIR cannot read them
	}
	p.Print(" : ", op.Memref().Type())
}

func verifyPrefetch(op *ir.Operation) error { return verifyLoad(op) }

func verifyAtomicRMW(op AtomicRMWOp) error {
	want := is.AnyType
	switch op.Kind() {
	case arith.AtomicRMWAssign, arith.AtomicRMWMaxnumf, arith.AtomicRMWMinnumf:
	case arith.AtomicRMWAddf, arith.AtomicRMWMulf, arith.AtomicRMWMaximumf, arith.AtomicRMWMinimumf:
		want = is.Float
	default:
		want = is.Integer()
	}
	if t := op.Value().Type(); !want.Holds(t) {
		return op.Op().Errorf("expected %v for the kind %v, found %v", want, op.Kind(), t)
	}
	return verifyStore(op.Op())
}

// %memref[%i, …] : type region {…}?
func parseGenericAtomicRMW(p *asm.Parser, parts *ir.Parts) {
	e := parseElement(p)
	p.Expect(":")
	t := asm.TypeOf[*types.MemRef](p, "a ranked memref type")
	e.resolve(p, parts, t)
	parts.Results, parts.Regions = []ir.Type{t.Element()}, []*ir.Region{p.Region()}
	p.Attributes(parts)
}

func printGenericAtomicRMW(p *asm.Printer, op GenericAtomicRMWOp) {
	p.Print(" ", op.Memref(), "[", op.Indices(), "] : ", op.Memref().Type(), " ")
	p.Region(op.AtomicBody(), asm.Whole)
	p.Attributes(op.Op())
}

func verifyGenericAtomicRMW(op GenericAtomicRMWOp) error {
	t := op.Result().Type()
	if found := ir.TypesOf(flow.Arguments(op.AtomicBody(), 0)); !slices.Equal(found, []ir.Type{t}) {
		return op.Op().Errorf("expected the body to take one argument of type %v, found %v", t, found)
	}
	return nil
}

func verifyGenericAtomicRMWRegions(op GenericAtomicRMWOp) error {
	for inner := range op.AtomicBody().Walk() {
		if accesses, known := define.EffectsOf(inner); !known || len(accesses) > 0 {
			return inner.Errorf("expected no effect on memory within an atomic update, found that it may have one")
		}
	}
	return nil
}

func verifyAtomicYield(op *ir.Operation) error {
	return call.VerifyReturn(op, op.Parent().ResultTypes())
}
