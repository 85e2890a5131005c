package scf

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// When creates a conditional with no results and no else region.
func When(b *ir.Builder, condition *ir.Value, then func()) IfOp {
	return If(b, condition, func(*ir.Block) { then() }, nil)
}

// IfElse creates a conditional, and returns its results: the values that the chosen
// branch returns, which may be none.
func IfElse(b *ir.Builder, condition *ir.Value, then, otherwise func() []*ir.Value) []*ir.Value {
	return If(b, condition, func(*ir.Block) { Yield(b, then()...) }, func(*ir.Block) { Yield(b, otherwise()...) }).Results()
}

// %condition (-> types)? region (else region)? {…}?
func parseIf(p *asm.Parser, parts *ir.Parts) {
	p.Resolve(parts, types.I1(p.Context()), p.Operand())
	parts.Results = p.ArrowTypes()
	flow.ParseBranches(p, parts, yield)
	p.Attributes(parts)
}

func losslessIf(op *ir.Operation) bool { return flow.HidesNothing(op) }

func printIf(p *asm.Printer, op IfOp) {
	p.Print(" ", op.Condition())
	flow.PrintResults(p, op.Op())
	flow.PrintBranches(p, op.Op())
	p.Attributes(op.Op())
}

func inferIf(op IfOp) ([]ir.Type, error) {
	if err := verifyEnd(op.ThenRegion(), yield); err != nil {
		return nil, err
	}
	return op.ThenRegion().Entry().Last().OperandTypes(), nil
}

func verifyIf(op *ir.Operation) error { return flow.VerifyBranches(op) }

// (case integer region)*
func directiveSwitchCases() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			var cases []int64
			for p.Accept("case") {
				cases = append(cases, p.Int())
				slots[1].Regions = append(slots[1].Regions, p.Region())
			}
			slots[0].Attribute = attr.I64Array(p.Context(), cases...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			for i, value := range slots[0].Attribute.(*attr.DenseArray).Ints() {
				p.Newline()
				p.Print("case ", value, " ")
				p.Region(slots[1].Regions[i], asm.HideArguments)
			}
		},
	}
}

func verifyIndexSwitch(op IndexSwitchOp) error {
	cases := op.Cases()
	if n := len(op.CaseRegions()); n != len(cases) {
		return op.Op().Errorf("expected a region for each of %d cases, found %d", len(cases), n)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(cases)))) != len(cases) {
		return op.Op().Errorf("expected each case once, found %v", cases)
	}
	for _, r := range op.Op().Regions() {
		if err := verifyEnd(r, yield); err != nil {
			return err
		}
	}
	return nil
}

// (-> types)? no_inline? region {…}?
func parseExecuteRegion(p *asm.Parser, parts *ir.Parts) {
	parts.Results = p.ArrowTypes()
	asm.Set(parts, "no_inline", stored.OfFlag(p.Context(), p.Accept("no_inline")))
	parts.Regions = append(parts.Regions, p.Region())
	p.Attributes(parts)
}

func printExecuteRegion(p *asm.Printer, op ExecuteRegionOp) {
	p.ArrowTypes(op.Op().ResultTypes())
	p.Print(" ")
	if op.NoInline() {
		p.Print("no_inline ")
	}
	p.Region(op.Region(), asm.HideArguments)
	p.Attributes(op.Op(), "no_inline")
}

func verifyExecuteRegion(op ExecuteRegionOp) error {
	if op.Region().Empty() {
		return op.Op().Errorf("expected a region with a block, found it empty")
	}
	return define.NoRegionArguments.Verify(op.Op())
}
