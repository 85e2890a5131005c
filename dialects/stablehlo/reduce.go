package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func reduceOps() []define.Op {
	reduce := reduction("reduce", inferReduce)
	reduce.Properties, reduce.Parse, reduce.Print = properties{listProperty("dimensions")}, parseReduce, printReduce
	return []define.Op{reduce}
}

// reduction declares what reduce and reduce_window share.
func reduction(name string, infer func(*ir.Operation) ([]ir.Type, error)) define.Op {
	return define.Op{
		Name:         name,
		Operands:     values{variadic("inputs", general.tensor(), 1), variadic("init_values", general.tensor(), 1)},
		OperandSizes: define.Evenly,
		Regions:      regions{region("body")},
		Results:      values{variadic("results", general.tensor(), 0)},
		Traits:       traits{yieldsTensors()},
		Infer:        infer,
		CountResults: oneForEach(2),
	}
}

func fillReduceBody(b *ir.Builder, operands []*ir.Value, body func(total, next []*ir.Value) []*ir.Value) *ir.Region {
	_, initial := halves(operands)
	return fillReducer(b, ir.TypesOf(initial), body)
}

func inferReduce(op *ir.Operation) ([]ir.Type, error) {
	inputs, initial := halves(op.OperandTypes())
	common, err := commonShape(op, inputs...)
	if err != nil {
		return nil, err
	}
	across := list(op, "dimensions")
	if err := first(op, checkDimensions("dimensions", common.Rank(), across)); err != nil {
		return nil, err
	}
	return reducedTo(op, 0, inputs, initial, omit(common.Shape(), across...), omit(dimsOf(common), across...))
}

// isCombiner reports whether the short form of reduce may name the op.
func isCombiner(name *ir.OpName) bool {
	return name != nil && name.Definition() != nil && name.Dialect() == "stablehlo" && name.Definition().Traits()&ir.Commutative != 0
}

// parseReduce reads either form:
//
//	(%x init: %zero) applies stablehlo.add across dimensions = [1] : type
//	(%x init: %zero), … across dimensions = [1] : type reducer(%a: t, %b: t) … {…}
func parseReduce(p *asm.Parser, parts *ir.Parts) {
	var inputs, initial []asm.Operand
	for p.Accept("(") {
		inputs = append(inputs, p.Operand())
		p.Expect("init", ":")
		initial = append(initial, p.Operand())
		p.Expect(")")
		p.Accept(",")
	}
	var combiner *ir.OpName
	if p.Accept("applies") {
		if combiner = p.Context().RegisteredOpName(p.Peek()); !isCombiner(combiner) || len(inputs) == 0 {
			p.Expected("a commutative op of stablehlo, after an input")
		}
		p.Keyword()
	}
	p.Expect("across", "dimensions", "=")
	asm.Set(parts, "dimensions", p.DenseArray(types.I64(p.Context())))
	p.Attributes(parts)
	p.Expect(":")
	operands, results := p.Signature()
	p.ResolveEach(parts, operands, append(inputs, initial...))
	parts.Results = results

	if combiner != nil {
		body, scalar := new(ir.Region), scalarOf(operands[0])
		p.Build(body.AddBlock(), func(b *ir.Builder) {
			pair := []*ir.Value{b.Block().AddArg(scalar, b.Loc()), b.Block().AddArg(scalar, b.Loc())}
			combined := b.Create(combiner, ir.Parts{Operands: pair, Results: []ir.Type{scalar}})
			b.Create(b.Context().OpName(returnName), ir.Parts{Operands: combined.Results()})
		})
		parts.Regions = append(parts.Regions, body)
		return
	}
	var totals, next []asm.Argument
	for p.Expect("reducer"); p.Accept("("); p.Expect(")") {
		totals = append(totals, p.TypedArgument())
		p.Expect(",")
		next = append(next, p.TypedArgument())
	}
	parts.Regions = append(parts.Regions, p.Region(append(totals, next...)...))
}

// combinerOf returns the one op of a body that the short form stands for, or nil.
func combinerOf(op *ir.Operation) *ir.Operation {
	body, scalar := op.Region(0).Entry(), scalarOf(op.Operand(0).Type())
	inner, last := body.First(), body.Last()
	if inner.Next() == last && isCombiner(inner.OpName()) && inner.NumAttributes()+last.NumAttributes() == 0 &&
		slices.Equal(inner.Operands(), body.Args()) && slices.Equal(inner.Results(), last.Operands()) &&
		slices.Equal(append(inner.OperandTypes(), inner.Result(0).Type()), []ir.Type{scalar, scalar, scalar}) {
		return inner
	}
	return nil
}

func printReduce(p *asm.Printer, op *ir.Operation) {
	inputs, initial := halves(op.Operands())
	for i, input := range inputs {
		p.Comma(i)
		p.Print("(", input, " init: ", initial[i], ")")
	}
	combiner := combinerOf(op)
	if combiner != nil {
		p.Print(" applies ", combiner.Name())
	}
	p.Print(" across dimensions = [", list(op, "dimensions"), "]")
	p.Attributes(op, "dimensions")
	p.Print(" : ")
	if printSignature(p, op); combiner != nil {
		return
	}
	p.Newline()
	p.Print(" reducer")
	totals, next := halves(op.Region(0).Entry().Args())
	for i, total := range totals {
		p.Print("(")
		p.Argument(total, nil)
		p.Print(", ")
		p.Argument(next[i], nil)
		p.Print(") ")
	}
	p.Print(" ")
	p.Region(op.Region(0), asm.HideArguments)
}
