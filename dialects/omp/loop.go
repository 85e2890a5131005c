package omp

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/unique"
	"github.com/gomlir/gomlir/ir"
)

// (%i, …) : type = (%lower, …) to (%upper, …) inclusive? step (%step, …)
// (collapse(n))? (tiles(n, …))? region {…}?
func parseLoopNest(p *asm.Parser, parts *ir.Parts) {
	var counters []asm.Argument
	p.List("()", func() { counters = append(counters, p.Argument()) })
	p.Expect(":")
	t := p.Type()
	bounds := func(before string) {
		p.Expect(before)
		p.ResolveEach(parts, slices.Repeat([]ir.Type{t}, len(counters)), p.OperandsIn("()"))
	}
	bounds("=")
	bounds("to")
	asm.Set(parts, "loop_inclusive", stored.OfFlag(p.Context(), p.Accept("inclusive")))
	bounds("step")
	if p.Accept("collapse") {
		p.Expect("(")
		if n := p.Int(); n > 1 {
			asm.Set(parts, "collapse_num_loops", attr.I64(p.Context(), n))
		}
		p.Expect(")")
	}
	if p.Accept("tiles") {
		var sizes []int64
		p.List("()", func() { sizes = append(sizes, p.Int()) })
		asm.Set(parts, "tile_sizes", attr.I64Array(p.Context(), sizes...))
	}
	for i := range counters {
		counters[i].Type = t
	}
	parts.Regions = append(parts.Regions, p.Region(counters...))
	p.Attributes(parts)
}

func printLoopNest(p *asm.Printer, op LoopNestOp) {
	counters := op.Region().Entry().Args()
	p.Print(" (", counters, ") : ", counters[0].Type(), " = (", op.LoopLowerBounds(), ") to (", op.LoopUpperBounds(), ") ")
	if op.LoopInclusive() {
		p.Print("inclusive ")
	}
	p.Print("step (", op.LoopSteps(), ") ")
	if op.CollapseNumLoops() > 1 {
		p.Print("collapse(", op.CollapseNumLoops(), ") ")
	}
	if len(op.TileSizes()) > 0 {
		p.Print("tiles(", op.TileSizes(), ") ")
	}
	p.Region(op.Region(), asm.HideArguments)
}

func verifyLoopNest(op LoopNestOp) error {
	o, bounds := op.Op(), ir.TypesOf(op.LoopLowerBounds())
	switch n := len(bounds); {
	case n == 0 || op.Region().Empty() || !slices.Equal(op.Region().Entry().ArgTypes(), bounds):
		return o.Errorf("expected one or more loops, and a counter for each of the type of its bounds, %v", bounds)
	case op.CollapseNumLoops() > int64(n) || len(op.TileSizes()) > n:
		return o.Errorf("expected to collapse and to tile at most the %d loops", n)
	case !isWrapper(o.Parent()):
		return o.Errorf("expected a loop wrapper, such as omp.wsloop, around it")
	}
	return nil
}

func isWrapper(op *ir.Operation) bool { return define.Has(op, traitLoopWrapper()) }

func isComposite(op *ir.Operation) bool { return op.Attribute("omp.composite") != nil }

// traitLoopWrapper is the rule that an op holds just a loop nest, or one of the
// wrappers with which it can be composed.
func traitLoopWrapper() define.Trait {
	return define.Trait{Name: "LoopWrapper", VerifyRegions: func(op *ir.Operation) error {
		body := op.Region(0).Entry()
		if body == nil || body.First() != body.Last() || !isWrapper(body.First()) && !isA(body.First(), "omp.loop_nest") {
			return op.Errorf("expected just one op within it: omp.loop_nest or another loop wrapper")
		}
		inner, wraps, wrapped := body.First(), isWrapper(body.First()), isWrapper(op.Parent())
		if isA(op, "omp.loop", "omp.workshare.loop_wrapper") {
			if wraps || wrapped {
				return op.Errorf("expected no other loop wrapper around it or within it")
			}
			return nil
		}
		composes := isA(inner, "omp.simd") || isA(op, "omp.distribute") && isA(inner, "omp.wsloop")
		if wraps && (isA(op, "omp.simd") || !composes) {
			return op.Errorf("it cannot be composed with %s", inner.Name())
		}
		if isA(inner, "omp.wsloop") && (!isA(op.Parent(), "omp.parallel") || !isComposite(op.Parent())) {
			return op.Errorf("expected a composite omp.parallel around it, since it wraps omp.wsloop")
		}
		return verifyComposite(op, wraps || wrapped && isA(op, "omp.simd", "omp.wsloop"))
	}}
}

func verifyComposite(op *ir.Operation, composed bool) error {
	if isComposite(op) != composed {
		return op.Errorf("expected the attribute omp.composite if it is part of a composite construct, and only then")
	}
	return nil
}

func verifySimd(op *ir.Operation) error {
	if safe := op.Property("safelen"); safe != nil && stored.Int[int64](op.Property("simdlen")) > stored.Int[int64](safe) {
		return op.Errorf("expected simdlen to be at most safelen")
	}
	return nil
}

func verifyDistribute(op DistributeOp) error {
	if op.DistScheduleChunkSize() != nil && !op.DistScheduleStatic() {
		return op.Op().Errorf("expected dist_schedule_static with the size of a chunk")
	}
	return nil
}

func verifyTaskloop(op TaskloopOp) error {
	reduced := op.ReductionVars()
	switch {
	case len(reduced) > 0 && op.Nogroup():
		return op.Op().Errorf("expected reductions or nogroup, found both")
	case unique.HasRepeats(append(reduced, op.InReductionVars()...)):
		return op.Op().Errorf("expected no value in both reduction and in_reduction")
	case op.Grainsize() != nil && op.NumTasks() != nil:
		return op.Op().Errorf("expected grainsize or num_tasks, found both")
	}
	return nil
}

func verifyWorkshareLoopWrapper(op *ir.Operation) error {
	if around(op, named("omp.workshare")) == nil {
		return op.Errorf("expected to be within omp.workshare")
	}
	return nil
}

func verifyScan(op ScanOp) error {
	if (len(op.InclusiveVars()) == 0) == (len(op.ExclusiveVars()) == 0) {
		return op.Op().Errorf("expected either inclusive or exclusive values")
	}
	if around(op.Op(), func(loop *ir.Operation) bool {
		modifier := loop.Property("reduction_mod")
		return isA(loop, "omp.wsloop", "omp.simd") && modifier != nil && reductionModifier.text(modifier) == "inscan"
	}) == nil {
		return op.Op().Errorf("expected to be within omp.wsloop or omp.simd with an inscan reduction")
	}
	return nil
}

// orderedDepth returns the number in the ordered clause of the loop around op, or
// zero if that is omp.simd, or if a region has no loop around it.
func orderedDepth(op *ir.Operation) (int64, error) {
	nest := around(op, named("omp.loop_nest"))
	switch {
	case nest == nil && op.NumRegions() > 0, nest != nil && isA(nest.Parent(), "omp.simd"):
		return 0, nil
	case nest == nil || !isA(nest.Parent(), "omp.wsloop"):
		return 0, op.Errorf("expected to be within the loop of omp.wsloop or omp.simd")
	}
	clause := nest.Parent().Property("ordered")
	if depth := stored.Int[int64](clause); clause != nil && (depth == 0) == (op.NumRegions() > 0) {
		return depth, nil
	}
	return 0, op.Errorf("expected the loop around it to be ordered: with a number for omp.ordered, and with none for a region")
}

func verifyOrderedRegion(op *ir.Operation) error {
	_, err := orderedDepth(op)
	return err
}

func verifyOrdered(op OrderedOp) error {
	depth, err := orderedDepth(op.Op())
	if found, _ := op.DoacrossNumLoops(); err == nil && (found != depth || depth == 0) {
		return op.Op().Errorf("expected to depend on the %d ordered loops, found %d", depth, found)
	}
	return err
}
