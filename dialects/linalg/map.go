package linalg

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// linalg.map and linalg.reduce share their syntax, but for a reduction's dimensions:
//
//	{ op-name {…}? } operands dimensions? {…}?
//	operands dimensions? {…}? (%argument: type, …) region
//
// In the first form the body is the one op, applied to the elements.

func parseMap(p *asm.Parser, parts *ir.Parts) { parseMapping(p, parts, false) }

func parseReduce(p *asm.Parser, parts *ir.Parts) { parseMapping(p, parts, true) }

func printMap(p *asm.Printer, op *ir.Operation) { printMapping(p, op, false) }

func printReduce(p *asm.Printer, op *ir.Operation) { printMapping(p, op, true) }

func parseMapping(p *asm.Parser, parts *ir.Parts, reduce bool) {
	var name *ir.OpName
	var payload ir.Parts
	if p.Accept("{") {
		name = p.Context().OpName(p.Keyword())
		p.Attributes(&payload)
		p.Expect("}")
	}
	parseDestinations(p, parts)
	if reduce {
		parseNumbers(p, parts, "dimensions")
	}
	p.Attributes(parts)
	if name == nil {
		var arguments []asm.Argument
		p.List("()", func() { arguments = append(arguments, p.FunctionArgument()) })
		parts.Regions = append(parts.Regions, p.Region(arguments...))
		return
	}
	if len(parts.Operands) == 0 {
		p.Failf(p.OpPos(), "expected operands for %v, found none", name)
	}
	body := new(ir.Region)
	entry := body.AddBlock(elementsOf(parts.Operands)...)
	payload.Operands, payload.Results = payloadOperands(entry, reduce), entry.ArgTypes()[entry.NumArgs()-1:]
	for _, a := range payload.Attributes {
		if name.HasProperty(a.Name) {
			payload.Properties = append(payload.Properties, a)
		}
	}
	payload.Attributes = slices.DeleteFunc(payload.Attributes, func(a ir.NamedAttribute) bool { return name.HasProperty(a.Name) })
	p.Build(entry, func(b *ir.Builder) { Yield(b, b.Create(name, payload).Results()...) })
	parts.Regions = append(parts.Regions, body)
}

// payloadOperands returns what the one op of a short form is applied to: the
// inputs' elements, which in a reduction come after that of the output.
func payloadOperands(body *ir.Block, reduce bool) []*ir.Value {
	args := body.Args()
	last := len(args) - 1
	if reduce {
		return append([]*ir.Value{args[last]}, args[:last]...)
	}
	return args[:last]
}

// payloadOf returns the one op of a body that has a short form, or nil.
func payloadOf(body *ir.Block, reduce bool) *ir.Operation {
	payload, yield := body.First(), body.Last()
	if payload.Next() != yield || payload.NumOperands() == 0 || yield.NumOperands() != 1 || yield.Operand(0).DefiningOp() != payload ||
		!slices.Equal(payload.Operands(), payloadOperands(body, reduce)) {
		return nil
	}
	return payload
}

func printMapping(p *asm.Printer, op *ir.Operation, reduce bool) {
	body := op.Region(0).Entry()
	payload := payloadOf(body, reduce)
	if payload != nil {
		var except []string
		if flags, ok := payload.Property("fastmath").(*arith.FastMathAttr); ok && flags.Value() == 0 {
			except = append(except, "fastmath")
		}
		p.Print(" { ", payload.Name())
		p.Attributes(payload, except...)
		p.Print(" }")
	}
	printOperands(p, op)
	if reduce {
		printNumbers(p, op, "dimensions")
	} else {
		p.Attributes(op)
	}
	if payload == nil {
		p.Indented(func() {
			p.Newline()
			p.Print("(")
			asm.Each(p, body.Args(), func(v *ir.Value) { p.Argument(v, nil) })
			p.Print(") ")
			p.Region(op.Region(0), asm.HideArguments)
		})
	}
}

// parseDestinations reads the operands of an op whose results follow from them.
func parseDestinations(p *asm.Parser, parts *ir.Parts) {
	inputs := parseOperands(p, parts)
	parts.Results = destination.Results(parts.Operands[inputs:])
}

// name = [integer, …]
func parseNumbers(p *asm.Parser, parts *ir.Parts, name string) {
	p.Expect(name, "=")
	asm.Set(parts, name, p.DenseArray(types.I64(p.Context())))
}

// printNumbers writes what parseNumbers reads, and then op's other attributes.
func printNumbers(p *asm.Printer, op *ir.Operation, name string) {
	p.Print(" ", name, " = [", stored.Numbers[int64](op.Property(name)), "] ")
	p.Attributes(op, name)
}

// verifyShapes checks that the values have the very same shape.
func verifyShapes(op *ir.Operation, values []*ir.Value) error {
	for _, v := range values {
		if !slices.Equal(shapeOf(v), shapeOf(values[0])) {
			return op.Errorf("expected the shape of %v, found %v", values[0].Type(), v.Type())
		}
	}
	return nil
}

func verifyMap(op *ir.Operation) error {
	return cmp.Or(verifyArguments(op, op.NumOperands()-1), verifyShapes(op, op.Operands()))
}

func verifyReduce(op ReduceOp) error {
	inputs, outputs := op.Inputs(), op.Inits()
	if len(inputs) == 0 {
		return op.Op().Errorf("expected at least one input, found none")
	}
	return cmp.Or(verifyShapes(op.Op(), inputs), verifyShapes(op.Op(), outputs), verifyDropped(op.Op(), inputs[0], outputs[0]), verifyArguments(op.Op(), 2*len(inputs)))
}

// verifyDropped checks that the shape of part is that of whole, less op's dimensions.
func verifyDropped(op *ir.Operation, whole, part *ir.Value) error {
	dims, shape := ints(op.Property("dimensions")), shapeOf(whole)
	var kept []int64
	for i, size := range shape {
		if !slices.Contains(dims, i) {
			kept = append(kept, size)
		}
	}
	if len(kept)+len(dims) != len(shape) {
		return op.Errorf("expected distinct dimensions of %v, found %v", whole.Type(), dims)
	}
	if !slices.Equal(kept, shapeOf(part)) {
		return op.Errorf("expected the shape of %v less the dimensions %v, found %v", whole.Type(), dims, part.Type())
	}
	return nil
}

func isReduceDimensions(a ir.Attribute) bool {
	dims := stored.Numbers[int64](a)
	return is.DenseArrayAttr(is.SignlessInteger(64)).Holds(a) && slices.IsSorted(dims) && len(slices.Compact(dims)) == len(dims)
}
