package shape

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Fold creates a shape.reduce, which runs body for each dimension of a shape, and
// returns the last values. Body is given the dimension's position, its extent and
// the current values, and returns the next.
func Fold(b *ir.Builder, shape *ir.Value, initial []*ir.Value, body func(position, extent *ir.Value, carried []*ir.Value) []*ir.Value) []*ir.Value {
	return Reduce(b, ir.TypesOf(initial), shape, initial, func(entry *ir.Block) {
		args := flow.Receive(b, entry, reduceArguments(shape, initial)...)
		Yield(b, body(args[0], args[1], args[2:])...)
	}).Op().Results()
}

func reduceArguments(shape *ir.Value, initial []*ir.Value) []ir.Type {
	ctx := shape.Type().Context()
	arguments := []ir.Type{types.Index(ctx), types.Index(ctx)}
	if isShape(shape.Type()) {
		arguments[1] = SizeTypeOf(ctx)
	}
	return append(arguments, ir.TypesOf(initial)...)
}

// (%shape, %initial, …) : type (-> types)? region {…}?
func parseReduce(p *asm.Parser, parts *ir.Parts) {
	p.Expect("(")
	shape := p.Operand()
	var initial []asm.Operand
	if p.Accept(",") {
		initial = p.Operands()
	}
	p.Expect(")", ":")
	p.Resolve(parts, p.Type(), shape)
	parts.Results = p.ArrowTypes()
	p.ResolveEach(parts, parts.Results, initial)
	parts.Regions = append(parts.Regions, p.Region())
	p.Attributes(parts)
}

func printReduce(p *asm.Printer, op ReduceOp) {
	p.Print("(", op.Shape(), ", ", op.InitVals(), ") : ", op.Shape().Type())
	p.ArrowTypes(op.Op().ResultTypes())
	p.Print(" ")
	p.Region(op.Region(), asm.Whole)
	p.Attributes(op.Op())
}

func verifyReduce(op ReduceOp) error {
	if want, found := reduceArguments(op.Shape(), op.InitVals()), op.Region().Entry().ArgTypes(); !slices.Equal(found, want) {
		return op.Op().Errorf("expected the body's arguments to be %v, found %v", want, found)
	}
	return nil
}

func verifyYield(op *ir.Operation) error { return call.VerifyReturn(op, op.Parent().ResultTypes()) }
