package affine

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// map (%dimension, …) [%symbol, …]? {…}?
func parseApply(p *asm.Parser, parts *ir.Parts) {
	m := asm.AttributeOf[*affinemap.Map](p, "an affine map")
	asm.Set(parts, "map", m)
	parseInputs(p, parts, m)
	p.Attributes(parts)
	parts.Results = append(parts.Results, types.Index(p.Context()))
}

func printApply(p *asm.Printer, op *ir.Operation) {
	p.Print(" ")
	printApplied(p, mapOf(op), op.Operands())
	p.Attributes(op, "map")
}

func mapOf(op *ir.Operation) *affinemap.Map { return op.Property("map").(*affinemap.Map) }

func verifyApply(op *ir.Operation) error {
	m := mapOf(op)
	if m.NumResults() != 1 {
		return op.Errorf("expected a map with one result, found %v", m)
	}
	return verifyInputCount(op, m, op.NumOperands())
}

// parseMin is like parseApply, but takes the inputs in order whatever their brackets.
func parseMin(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "map", asm.AttributeOf[*affinemap.Map](p, "an affine map"))
	index := types.Index(p.Context())
	p.Resolve(parts, index, p.OperandsIn("()")...)
	if p.At("[") {
		p.Resolve(parts, index, p.OperandsIn("[]")...)
	}
	p.Attributes(parts)
	parts.Results = append(parts.Results, index)
}

func printMin(p *asm.Printer, op *ir.Operation) { printApply(p, op) }

func verifyMin(op *ir.Operation) error {
	if mapOf(op).NumResults() == 0 {
		return op.Errorf("expected a map with a result, found %v", mapOf(op))
	}
	return verifyInputCount(op, mapOf(op), op.NumOperands())
}

func parseMax(p *asm.Parser, parts *ir.Parts) { parseMin(p, parts) }

func printMax(p *asm.Printer, op *ir.Operation) { printApply(p, op) }

func verifyMax(op *ir.Operation) error { return verifyMin(op) }

func verifyDelinearizeIndex(op DelinearizeIndexOp) error {
	if slices.ContainsFunc(op.StaticBasis(), func(n int64) bool { return n <= 0 && n != types.Dynamic }) {
		return op.Op().Errorf("expected a basis of positive sizes, found %v", op.StaticBasis())
	}
	return verifyBasis(op.Op(), op.StaticBasis(), op.DynamicBasis(), op.Op().NumResults())
}

func verifyLinearizeIndex(op LinearizeIndexOp) error {
	return verifyBasis(op.Op(), op.StaticBasis(), op.DynamicBasis(), len(op.MultiIndex()))
}

// verifyBasis checks the sizes for so many indices. That of the first may be left out.
func verifyBasis(op *ir.Operation, static []int64, values []*ir.Value, indices int) error {
	if indices != len(static) && indices != len(static)+1 {
		return op.Errorf("expected %d or %d indices for the basis, found %d", len(static), len(static)+1, indices)
	}
	return slicing.VerifyList(op, "sizes in the basis", len(static), static, values)
}
