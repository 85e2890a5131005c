package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

// Nest creates a linalg.generic with a loop for each of the iterators, and a map
// for each input and then each output. Body is given an element of each, and returns
// the outputs' new elements. Nest returns a result for each output that is a tensor.
func Nest(b *ir.Builder, inputs, outputs []*ir.Value, maps []*affinemap.Map, iterators []IteratorType, body func(in, out []*ir.Value) []*ir.Value) []*ir.Value {
	return Generic(b, inputs, outputs, maps, iterators, func(entry *ir.Block) {
		in := flow.Receive(b, entry, elementsOf(inputs)...)
		Yield(b, body(in, flow.Receive(b, entry, elementsOf(outputs)...))...)
	}).ResultTensors()
}

// Pointwise creates a linalg.generic that gives each element of output from the
// elements at the same indices of the inputs, which may also be scalars. It returns
// the result if output is a tensor, and otherwise nil.
func Pointwise(b *ir.Builder, inputs []*ir.Value, output *ir.Value, body func(in []*ir.Value) *ir.Value) *ir.Value {
	rank, outputs := len(shapeOf(output)), []*ir.Value{output}
	results := Nest(b, inputs, outputs, pointwiseMaps(b.Context(), rank, slices.Concat(inputs, outputs)), make([]IteratorType, rank),
		func(in, _ []*ir.Value) []*ir.Value { return []*ir.Value{body(in)} })
	if len(results) == 0 {
		return nil
	}
	return results[0]
}

// pointwiseMaps returns the identity map for each operand, or none of its results for a scalar.
func pointwiseMaps(ctx *ir.Context, rank int, operands []*ir.Value) []*affinemap.Map {
	maps := slices.Repeat([]*affinemap.Map{affinemap.Identity(ctx, rank)}, len(operands))
	for i, v := range operands {
		if len(shapeOf(v)) == 0 {
			maps[i] = affinemap.MapOf(ctx, rank, 0)
		}
	}
	return maps
}

// {indexing_maps = […], iterator_types = ["parallel", …], …} operands (attrs = {…})? region (-> types)?
func parseGeneric(p *asm.Parser, parts *ir.Parts) {
	pos := p.Pos()
	parts.Attributes = asm.AttributeOf[*attr.Dictionary](p, "a dictionary").Entries()
	at := slices.IndexFunc(parts.Attributes, func(a ir.NamedAttribute) bool { return a.Name == "iterator_types" })
	if at < 0 || !is.ArrayAttr(is.StringAttr).Holds(parts.Attributes[at].Value) {
		p.Failf(pos, "expected iterator_types, a list of strings, among the attributes")
	}
	parts.Attributes[at].Value = stored.OfList(p.Context(), stored.List(parts.Attributes[at].Value, stored.String), func(s string) ir.Attribute {
		kind, ok := iteratorTypeEnum.Lookup(s)
		if !ok {
			p.Failf(p.Pos(), `expected "parallel" or "reduction" as an iterator type, found %q`, s)
		}
		return IteratorTypeAttrOf(p.Context(), IteratorType(kind))
	})
	parseOperands(p, parts)
	if p.Accept("attrs") {
		p.Expect("=")
		p.Attributes(parts)
	}
	parts.Regions = append(parts.Regions, p.Region())
	parts.Results = p.ArrowTypes()
}

// losslessGeneric leaves to the printer's trial a region with no arguments, whose brace
// reads as that of a dictionary.
func losslessGeneric(op *ir.Operation) bool { return op.NumOperands() > 0 }

func printGeneric(p *asm.Printer, op GenericOp) {
	ctx := op.Op().Context()
	var entries []ir.NamedAttribute
	for name, value := range op.Op().Properties() {
		if name == "iterator_types" {
			value = stored.OfList(ctx, op.IteratorTypes(), func(kind IteratorType) ir.Attribute { return attr.StringOf(ctx, kind.String()) })
		}
		if name != "operandSegmentSizes" {
			entries = append(entries, ir.NamedAttribute{Name: name, Value: value})
		}
	}
	p.Entries(entries)
	printOperands(p, op.Op())
	if op.Op().NumAttributes() > 0 {
		p.Print(" attrs = ")
		p.Attributes(op.Op(), "doc", "indexing_maps", "iterator_types", "library_call", "operandSegmentSizes")
	}
	p.Print(" ")
	p.Region(op.Region(), asm.Whole)
	p.ArrowTypes(op.Op().ResultTypes())
}
