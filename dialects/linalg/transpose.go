package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// operands permutation = [integer, …] {…}?
func parseTranspose(p *asm.Parser, parts *ir.Parts) { parseCopying(p, parts, "permutation") }

func printTranspose(p *asm.Printer, op *ir.Operation) {
	printOperands(p, op)
	printNumbers(p, op, "permutation")
}

// operands dimensions = [integer, …] {…}?
func parseBroadcast(p *asm.Parser, parts *ir.Parts) { parseCopying(p, parts, "dimensions") }

func printBroadcast(p *asm.Printer, op *ir.Operation) {
	printOperands(p, op)
	printNumbers(p, op, "dimensions")
}

func parseCopying(p *asm.Parser, parts *ir.Parts, name string) {
	parseDestinations(p, parts)
	parseNumbers(p, parts, name)
	p.Attributes(parts)
	if len(parts.Operands) != 2 {
		p.Failf(p.OpPos(), "expected an input and an output, found %d operands", len(parts.Operands))
	}
	body := new(ir.Region)
	entry := body.AddBlock()
	p.Build(entry, func(b *ir.Builder) { yieldInput(b, entry, parts.Operands) })
	parts.Regions = append(parts.Regions, body)
}

// yieldInput fills the body of an op that only moves elements.
func yieldInput(b *ir.Builder, entry *ir.Block, operands []*ir.Value) {
	for _, v := range operands {
		entry.AddArg(elementOf(v), v.Loc())
	}
	Yield(b, entry.Arg(0))
}

func prepareTranspose(b *ir.Builder, parts *ir.Parts) {
	if parts.Regions[0] == nil || parts.Regions[0].Empty() {
		parts.Regions[0] = define.Fill(b, func(entry *ir.Block) { yieldInput(b, entry, parts.Operands) })
	}
}

func prepareBroadcast(b *ir.Builder, parts *ir.Parts) { prepareTranspose(b, parts) }

// areDimensions reports whether each number is a different dimension of that rank.
func areDimensions(dims []int64, rank int) bool {
	seen := make([]bool, rank)
	for _, dim := range dims {
		if dim < 0 || dim >= int64(rank) || seen[dim] {
			return false
		}
		seen[dim] = true
	}
	return true
}

func permute(shape, order []int64) []int64 {
	permuted := make([]int64, len(order))
	for i, dim := range order {
		permuted[i] = shape[dim]
	}
	return permuted
}

func verifyTranspose(op TransposeOp) error {
	order, shape := op.Permutation(), shapeOf(op.Input())
	if len(order) != len(shape) || !areDimensions(order, len(shape)) {
		return op.Op().Errorf("expected a permutation of %d dimensions, found %v", len(shape), order)
	}
	if !slices.Equal(permute(shape, order), shapeOf(op.Init())) {
		return op.Op().Errorf("expected the shape of %v in the order %v, found %v", op.Input().Type(), order, op.Init().Type())
	}
	return nil
}

func verifyBroadcast(op BroadcastOp) error { return verifyDropped(op.Op(), op.Init(), op.Input()) }
