package scf

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func impliedParallelResults(initVals []*ir.Value) []ir.Type { return ir.TypesOf(initVals) }

// LoopRegions implements [define.Loop].
func (op ParallelOp) LoopRegions() []*ir.Region { return op.Op().Regions() }

// InductionVariables implements [define.Loop].
func (op ParallelOp) InductionVariables() []*ir.Value { return flow.Arguments(op.Region(), 0) }

// CarriedValues implements [define.Loop]. The iterations are independent, so there are none.
func (ParallelOp) CarriedValues() (initial, arguments []*ir.Value) { return nil, nil }

// (%i, …) = (%lower, …) to (%upper, …) step (%step, …) (init (%value, …))? (-> types)? region {…}?
func parseParallel(p *asm.Parser, parts *ir.Parts) {
	counters := flow.ParseCounters(p)
	n := len(counters)
	for _, keyword := range [...]string{"=", "to", "step"} {
		p.Expect(keyword)
		pos, values := p.Pos(), p.OperandsIn("()")
		if len(values) != n {
			p.Failf(pos, "expected a value for each of %d counters, found %d", n, len(values))
		}
		p.Resolve(parts, types.Index(p.Context()), values...)
	}
	var initial []asm.Operand
	if p.Accept("init") {
		initial = p.OperandsIn("()")
	}
	parts.Results = p.ArrowTypes()
	flow.ParseBody(p, parts, "scf.reduce", counters...)
	p.Attributes(parts)
	p.ResolveEach(parts, parts.Results, initial)
	define.SetSegments(p.Context(), parts, n, n, n, len(initial))
}

func printParallel(p *asm.Printer, op ParallelOp) {
	p.Print(" (", op.InductionVariables(), ") = (", op.LowerBound(), ") to (", op.UpperBound(), ") step (", op.Step(), ")")
	if initial := op.InitVals(); len(initial) > 0 {
		p.Print(" init (", initial, ")")
	}
	p.ArrowTypes(op.Op().ResultTypes())
	p.Print(" ")
	p.Region(op.Region(), asm.HideArguments)
	p.Attributes(op.Op(), "operandSegmentSizes")
}

func verifyParallel(op ParallelOp) error {
	steps := op.Step()
	if len(steps) == 0 {
		return op.Op().Errorf("expected at least one dimension, found none")
	}
	for _, v := range steps {
		if step, ok := slicing.Constant(v); ok && step <= 0 {
			return op.Op().Errorf("expected a positive step, found %d", step)
		}
	}
	if found := op.Region().Entry().ArgTypes(); !slices.Equal(found, ir.TypesOf(steps)) {
		return op.Op().Errorf("expected %d counters of type index as the body's arguments, found %v", len(steps), found)
	}
	if err := verifyEnd(op.Region(), "scf.reduce"); err != nil {
		return err
	}
	reduce, results := op.Region().Entry().Last(), op.Op().ResultTypes()
	if n := len(op.InitVals()); n != len(results) {
		return op.Op().Errorf("expected an initial value for each of %d results, found %d", len(results), n)
	}
	if reduce.NumRegions() != len(results) {
		return op.Op().Errorf("expected a reduction for each of %d results, found %d", len(results), reduce.NumRegions())
	}
	if found := reduce.OperandTypes(); !slices.Equal(found, results) {
		return reduce.Errorf("expected operands of the loop's result types %v, found %v", results, found)
	}
	return nil
}

func verifyReduceRegions(op *ir.Operation) error {
	for i, r := range op.Regions() {
		t := op.Operand(i).Type()
		if found := r.Entry().ArgTypes(); !slices.Equal(found, []ir.Type{t, t}) {
			return op.Errorf("expected reduction %d to take two arguments of type %v, found %v", i, t, found)
		}
		if err := verifyEnd(r, "scf.reduce.return"); err != nil {
			return err
		}
	}
	return nil
}

func verifyReduceReturn(op *ir.Operation) error {
	if block, found := op.Block(), op.Operand(0).Type(); block.NumArgs() > 0 && block.Arg(0).Type() != found {
		return op.Errorf("expected a value of the reduced type %v, found %v", block.Arg(0).Type(), found)
	}
	return nil
}
