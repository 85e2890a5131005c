package affine

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/prefetch"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// impliedMap makes the indices of an access simply the values that it is given.
func impliedMap(ctx *ir.Context, indices []*ir.Value) *affinemap.Map {
	return affinemap.Identity(ctx, len(indices))
}

func impliedLoadResult(memref *ir.Value) ir.Type { return types.ElementOf(memref.Type()) }

// An access is an element of a memref as it was read: %memref[expression, …].
type access struct {
	memref  asm.Operand
	indices *inline
}

func parseAccess(p *asm.Parser) access { return access{p.Operand(), parseInline(p, "[]")} }

// resolve appends the memref and the inputs to the op's operands, and gives it the
// map under the name.
func (a access) resolve(p *asm.Parser, parts *ir.Parts, t ir.Type, name string) {
	p.Resolve(parts, t, a.memref)
	a.indices.resolve(p, parts, name)
}

// printAccess writes an access, given the memref and then the map's inputs.
func printAccess(p *asm.Printer, m *affinemap.Map, values []*ir.Value) {
	p.Print(" ", values[0], "[")
	printInline(p, m, m.Results(), values[1:])
	p.Print("]")
}

// parseTypes reads the end of a load or a store, and returns the types of the
// memref and of what is moved:
//
//	{…}? : memref-type (, vector-type)?
func parseTypes(p *asm.Parser, parts *ir.Parts) (memref, moved ir.Type) {
	p.Attributes(parts)
	p.Expect(":")
	t := asm.TypeOf[*types.MemRef](p, "a ranked memref type")
	if !movesVector(p.OpName()) {
		return t, t.Element()
	}
	p.Expect(",")
	return t, asm.TypeOf[*types.Vector](p, "a vector type")
}

func printTypes(p *asm.Printer, op *ir.Operation, memref, moved *ir.Value) {
	p.Attributes(op, "map")
	p.Print(" : ", memref.Type())
	if movesVector(op.OpName()) {
		p.Print(", ", moved.Type())
	}
}

func movesVector(name *ir.OpName) bool { return strings.HasPrefix(name.String(), "affine.vector_") }

// access types
func parseLoad(p *asm.Parser, parts *ir.Parts) {
	a := parseAccess(p)
	memref, moved := parseTypes(p, parts)
	a.resolve(p, parts, memref, "map")
	parts.Results = append(parts.Results, moved)
}

func printLoad(p *asm.Printer, op *ir.Operation) {
	printAccess(p, mapOf(op), op.Operands())
	printTypes(p, op, op.Operand(0), op.Result(0))
}

func verifyLoad(op *ir.Operation) error { return verifyMove(op, op.Result(0), op.Operands()) }

// %value, access types
func parseStore(p *asm.Parser, parts *ir.Parts) {
	value := p.Operand()
	p.Expect(",")
	a := parseAccess(p)
	memref, moved := parseTypes(p, parts)
	p.Resolve(parts, moved, value)
	a.resolve(p, parts, memref, "map")
}

func printStore(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Operand(0), ",")
	printAccess(p, mapOf(op), op.Operands()[1:])
	printTypes(p, op, op.Operand(1), op.Operand(0))
}

func verifyStore(op *ir.Operation) error { return verifyMove(op, op.Operand(0), op.Operands()[1:]) }

func parseVectorLoad(p *asm.Parser, parts *ir.Parts) { parseLoad(p, parts) }

func printVectorLoad(p *asm.Printer, op *ir.Operation) { printLoad(p, op) }

func verifyVectorLoad(op *ir.Operation) error { return verifyLoad(op) }

func parseVectorStore(p *asm.Parser, parts *ir.Parts) { parseStore(p, parts) }

func printVectorStore(p *asm.Printer, op *ir.Operation) { printStore(p, op) }

func verifyVectorStore(op *ir.Operation) error { return verifyStore(op) }

// verifyMove checks a load or a store, given the memref and then the map's inputs.
func verifyMove(op *ir.Operation, moved *ir.Value, values []*ir.Value) error {
	found := moved.Type()
	if movesVector(op.OpName()) {
		found = types.ElementOf(found)
	}
	if element := types.ElementOf(values[0].Type()); found != element {
		return op.Errorf("expected the memref's element type %v, found %v", element, found)
	}
	return cmp.Or(slicing.VerifyIndices(op, values[0], mapOf(op).NumResults()), verifyInputCount(op, mapOf(op), len(values)-1))
}

// access, hints {…}? : type
func parsePrefetch(p *asm.Parser, parts *ir.Parts) {
	a := parseAccess(p)
	prefetch.ParseHints(p, parts)
	memref, _ := parseTypes(p, parts)
	a.resolve(p, parts, memref, "map")
}

func printPrefetch(p *asm.Printer, op *ir.Operation) {
	printAccess(p, mapOf(op), op.Operands())
	prefetch.PrintHints(p, op, "map")
	p.Print(" : ", op.Operand(0).Type())
}

func verifyPrefetch(op PrefetchOp) error {
	m, inputs := op.Map(), op.Indices()
	return cmp.Or(slicing.VerifyIndices(op.Op(), op.Memref(), m.NumResults()),
		verifyInputCount(op.Op(), m, len(inputs)))
}
