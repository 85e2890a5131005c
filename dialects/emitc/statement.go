package emitc

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func parseBody(p *asm.Parser, arguments ...asm.Argument) *ir.Region {
	r := p.Region(arguments...)
	p.EnsureTerminator(r, "emitc.yield")
	return r
}

const bodyStyle = asm.HideArguments | asm.HideTerminator

// %i = %lower to %upper step %step (: type)? region {…}?
func parseFor(p *asm.Parser, parts *ir.Parts) {
	counter := p.Argument()
	var bounds []asm.Operand
	for _, before := range []string{"=", "to", "step"} {
		p.Expect(before)
		bounds = append(bounds, p.Operand())
	}
	counter.Type = types.Index(p.Context())
	if p.Accept(":") {
		counter.Type = p.Type()
	}
	p.Resolve(parts, counter.Type, bounds...)
	parts.Regions = append(parts.Regions, parseBody(p, counter))
	p.Attributes(parts)
}

func printFor(p *asm.Printer, op ForOp) {
	counter := op.Region().Entry().Arg(0)
	p.Print(" ", counter, " = ", op.LowerBound(), " to ", op.UpperBound(), " step ", op.Step(), " ")
	if !isA[*types.IndexType](counter.Type()) {
		p.Print(" : ", counter.Type(), " ")
	}
	p.Region(op.Region(), bodyStyle)
	p.Attributes(op.Op())
}

func verifyForRegions(op ForOp) error {
	if found := op.Region().Entry().ArgTypes(); !slices.Equal(found, []ir.Type{op.LowerBound().Type()}) {
		return op.Op().Errorf("expected the body to take one %v, as the bounds are, found %v", op.LowerBound().Type(), found)
	}
	return nil
}

// %condition region (else region)? {…}?
func parseIf(p *asm.Parser, parts *ir.Parts) {
	p.Resolve(parts, types.I1(p.Context()), p.Operand())
	parts.Regions = append(parts.Regions, parseBody(p), nil)
	if p.Accept("else") {
		parts.Regions[1] = parseBody(p)
	}
	p.Attributes(parts)
}

func printIf(p *asm.Printer, op IfOp) {
	p.Print(" ", op.Condition(), " ")
	p.Region(op.ThenRegion(), bodyStyle)
	if !op.ElseRegion().Empty() {
		p.Print(" else ")
		p.Region(op.ElseRegion(), bodyStyle)
	}
	p.Attributes(op.Op())
}

// region while region (attributes {…})?
func parseDo(p *asm.Parser, parts *ir.Parts) {
	body := p.Region()
	p.Expect("while")
	if body.Empty() {
		body.AddBlock()
	}
	parts.Regions = append(parts.Regions, body, p.Region())
	p.KeywordAttributes(parts)
}

func printDo(p *asm.Printer, op DoOp) {
	p.Print(" ")
	p.Region(op.BodyRegion(), asm.HideArguments)
	p.Print(" while ")
	p.Region(op.ConditionRegion(), asm.Whole)
	p.KeywordAttributes(op.Op())
}

func verifyDo(op DoOp) error {
	condition := op.ConditionRegion().Entry()
	test, isExpression := ir.As[ExpressionOp](condition.First())
	yield, isYield := ir.As[YieldOp](condition.Last())
	if !isExpression || !isYield || test.Op().Next() != yield.Op() || !slices.Equal(yield.Op().Operands(), test.Op().Results()) ||
		!slices.Equal(test.Op().ResultTypes(), []ir.Type{types.I1(op.Op().Context())}) {
		return op.Op().Errorf("expected the condition to be one emitc.expression of type i1, and a yield of that")
	}
	if last := op.BodyRegion().Entry().Last(); last != nil && last.Has(ir.Terminator) {
		return op.Op().Errorf("expected no terminator in the body, found %s", last.Name())
	}
	return nil
}

// (case number region)*
func directiveSwitchCases() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var values []int64
			for p.Accept("case") {
				values = append(values, p.Int())
				s[1].Regions = append(s[1].Regions, p.Region())
			}
			s[0].Attribute = attr.I64Array(p.Context(), values...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			for i, value := range stored.Numbers[int64](s[0].Attribute) {
				p.Newline()
				p.Print("case ", value, " ")
				p.Region(s[1].Regions[i], asm.HideArguments)
			}
		},
	}
}

func verifySwitch(op SwitchOp) error {
	values := op.Cases()
	if n := len(op.CaseRegions()); len(values) != n || len(slices.Compact(slices.Sorted(slices.Values(values)))) != n {
		return op.Op().Errorf("expected a different value for each of %d cases, found %v", n, values)
	}
	return nil
}

func verifyYield(op *ir.Operation) error {
	if parent := op.Parent(); parent.Name() != "emitc.do" && !slices.Equal(op.OperandTypes(), parent.ResultTypes()) {
		return op.Errorf("expected to yield %v, as %s returns, found %v", parent.ResultTypes(), parent.Name(), op.OperandTypes())
	}
	return nil
}
