package flow

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ParseCarried reads the values that a loop carries, if the keyword comes next:
//
//	keyword(%argument = %initial, …) -> types
//
// The types become the op's results. It returns the arguments, with their types,
// and the initial values, for the caller to resolve.
func ParseCarried(p *asm.Parser, parts *ir.Parts, keyword string) (arguments []asm.Argument, initial []asm.Operand) {
	if !p.Accept(keyword) {
		return nil, nil
	}
	arguments, initial = p.Assignments()
	if !p.At("->") {
		p.Expected("'->'")
	}
	if parts.Results = p.ArrowTypes(); len(parts.Results) != len(arguments) {
		p.Failf(p.OpPos(), "expected a type for each of %d carried values, found %d", len(arguments), len(parts.Results))
	}
	for i, t := range parts.Results {
		arguments[i].Type = t
	}
	return arguments, initial
}

// PrintCarried writes what [ParseCarried] reads, unless nothing is carried.
func PrintCarried(p *asm.Printer, op *ir.Operation, keyword string, arguments, initial []*ir.Value) {
	if len(initial) > 0 {
		p.Print(" ", keyword)
		p.Assignments(arguments, initial)
		PrintResults(p, op)
	}
}

// ParseCounters reads (%i, …), the induction variables of a loop, of type index.
func ParseCounters(p *asm.Parser) (counters []asm.Argument) {
	p.List("()", func() {
		counter := p.Argument()
		counter.Type = types.Index(p.Context())
		counters = append(counters, counter)
	})
	return counters
}

// PrintResults writes " -> (types)", unless op has no results.
func PrintResults(p *asm.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.Print(" -> (", op.ResultTypes(), ")")
	}
}

// ParseBody reads a region, ends it with the terminator if it has none, and adds it to the op.
func ParseBody(p *asm.Parser, parts *ir.Parts, terminator string, arguments ...asm.Argument) {
	r := p.Region(arguments...)
	p.EnsureTerminator(r, terminator)
	parts.Regions = append(parts.Regions, r)
}

// PrintBody writes a space and a region without its arguments, and without its
// terminator unless the op has results.
func PrintBody(p *asm.Printer, r *ir.Region) {
	style := asm.HideArguments
	if r.Parent().NumResults() == 0 {
		style |= asm.HideTerminator
	}
	p.Print(" ")
	p.Region(r, style)
}

// HidesNothing reports whether [PrintBody] loses nothing of op's regions, each of which
// is empty or one block that ends with the implied terminator.
func HidesNothing(op *ir.Operation) bool {
	for i := 0; i < op.NumRegions() && op.NumResults() == 0; i++ {
		if body := op.Region(i).Entry(); body != nil && (body.Last().NumAttributes() > 0 || body.Last().NumOperands() > 0) {
			return false
		}
	}
	return true
}

// ParseBranches reads the two regions of a conditional: region (else region)?
func ParseBranches(p *asm.Parser, parts *ir.Parts, terminator string) {
	ParseBody(p, parts, terminator)
	if p.Accept("else") {
		ParseBody(p, parts, terminator)
	} else {
		parts.Regions = append(parts.Regions, nil)
	}
}

// PrintBranches writes what [ParseBranches] reads.
func PrintBranches(p *asm.Printer, op *ir.Operation) {
	PrintBody(p, op.Region(0))
	if !op.Region(1).Empty() {
		p.Print(" else")
		PrintBody(p, op.Region(1))
	}
}

// VerifyBranches checks that a conditional with results has an else region.
func VerifyBranches(op *ir.Operation) error {
	if op.NumResults() > 0 && op.Region(1).Empty() {
		return op.Errorf("expected an else region, since it has results, found none")
	}
	return nil
}

// ParseWhile reads a loop of two regions:
//
//	(%argument = %initial, …)? : (types) -> types region do region (attributes {…})?
func ParseWhile(p *asm.Parser, parts *ir.Parts) {
	var arguments []asm.Argument
	var initial []asm.Operand
	if p.At("(") {
		arguments, initial = p.Assignments()
	}
	p.Expect(":")
	pos := p.Pos()
	inputs, results := p.Signature()
	if len(inputs) != len(initial) {
		p.Failf(pos, "expected a type for each of %d carried values, found %d", len(initial), len(inputs))
	}
	p.ResolveEach(parts, inputs, initial)
	for i, t := range inputs {
		arguments[i].Type = t
	}
	before := p.Region(arguments...)
	p.Expect("do")
	parts.Results, parts.Regions = results, []*ir.Region{before, p.Region()}
	p.KeywordAttributes(parts)
}

// PrintWhile writes what [ParseWhile] reads.
func PrintWhile(p *asm.Printer, op *ir.Operation) {
	if op.NumOperands() > 0 {
		p.Print(" ")
		p.Assignments(op.Region(0).Entry().Args(), op.Operands())
	}
	p.Print(" : ")
	p.Signature(op.OperandTypes(), op.ResultTypes())
	p.Print(" ")
	p.Region(op.Region(0), asm.HideArguments)
	p.Print(" do ")
	p.Region(op.Region(1), asm.Whole)
	p.KeywordAttributes(op)
}
