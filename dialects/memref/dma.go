package memref

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A transfer is the operands of memref.dma_start, which declares only one list.
// Each of its three memrefs is followed by its indices.
type transfer struct {
	source, target, tag []*ir.Value
	count               *ir.Value
	stride              []*ir.Value // nothing, or the stride and the elements in each
}

func transferOf(op *ir.Operation) (t transfer, err error) {
	rest := op.Operands()
	take := func(what string, more int) (taken []*ir.Value) {
		if err != nil {
			return nil
		}
		var m *types.MemRef
		if len(rest) > 0 {
			m, _ = rest[0].Type().(*types.MemRef)
		}
		if m == nil || len(rest) < 1+m.Rank()+more || slices.ContainsFunc(rest[1:1+m.Rank()+more], isNotIndex) {
			err = op.Errorf("expected a memref and its indices as the %s, found operands of types %v", what, ir.TypesOf(rest))
			return nil
		}
		taken, rest = rest[:1+m.Rank()], rest[1+m.Rank():]
		return taken
	}
	t.source, t.target = take("source", 0), take("destination, and then a count", 1)
	if err == nil {
		t.count, rest = rest[0], rest[1:]
	}
	t.tag = take("tag", 0)
	if err == nil && (len(rest) != 0 && len(rest) != 2 || slices.ContainsFunc(rest, isNotIndex)) {
		err = op.Errorf("expected nothing after the tag, or a stride and a count of type index, found %v", ir.TypesOf(rest))
	}
	t.stride = rest
	return t, err
}

func isNotIndex(v *ir.Value) bool { return !is.Index.Holds(v.Type()) }

// %source[…], %target[…], %count, %tag[…] (, %stride, %count)? {…}? : type, type, type
func parseDmaStart(p *asm.Parser, parts *ir.Parts) {
	source := parseElement(p)
	p.Expect(",")
	target := parseElement(p)
	p.Expect(",")
	target.indices = append(target.indices, p.Operand())
	p.Expect(",")
	tag := parseElement(p)
	if p.Accept(",") {
		stride := p.Operands()
		tag.indices = append(tag.indices, stride...)
		if len(stride) != 2 && len(stride) != 0 {
			p.Failf(p.OpPos(), "expected a stride and a count after the tag, found %d values", len(stride))
		}
	}
	p.Attributes(parts)
	p.Expect(":")
	memrefs := p.Types()
	if len(memrefs) != 3 {
		p.Failf(p.OpPos(), "expected the types of 3 memrefs, found %d", len(memrefs))
	}
	for i, e := range [...]element{source, target, tag} {
		e.resolve(p, parts, memrefs[i])
	}
}

func printDmaStart(p *asm.Printer, op *ir.Operation) {
	t, _ := transferOf(op) // the op is valid
	p.Print(" ", t.source[0], "[", t.source[1:], "], ", t.target[0], "[", t.target[1:], "], ", t.count, ", ", t.tag[0], "[", t.tag[1:], "]")
	if len(t.stride) > 0 {
		p.Print(", ", t.stride)
	}
	if op.NumAttributes() > 0 {
		p.Decline() // MLIR writes them here, but cannot read them
	}
	p.Print(" : ", []ir.Type{t.source[0].Type(), t.target[0].Type(), t.tag[0].Type()})
}

func verifyDmaStart(op *ir.Operation) error {
	_, err := transferOf(op)
	return err
}

func accessesDmaStart(op *ir.Operation) []define.Access {
	t, err := transferOf(op)
	if err != nil {
		return []define.Access{{Effect: define.Read | define.Write}}
	}
	return []define.Access{{Effect: define.Read, Value: t.source[0]}, {Effect: define.Write, Value: t.target[0]}, {Effect: define.Read, Value: t.tag[0]}}
}

func verifyDmaWait(op *ir.Operation) error {
	return slicing.VerifyIndices(op, op.Operand(0), op.NumOperands()-2)
}

func accessesDmaWait(op DmaWaitOp) []define.Access {
	return []define.Access{{Effect: define.Read | define.Write, Value: op.TagMemRef()}}
}
