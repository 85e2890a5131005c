package scf

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func impliedForallResults(outputs []*ir.Value) []ir.Type { return ir.TypesOf(outputs) }

// LoopRegions implements [define.Loop].
func (op ForallOp) LoopRegions() []*ir.Region { return op.Op().Regions() }

// InductionVariables implements [define.Loop].
func (op ForallOp) InductionVariables() []*ir.Value {
	return op.Region().Entry().Args()[:len(op.StaticLowerBound())]
}

// CarriedValues implements [define.Loop]. They are the tensors that the threads share.
func (op ForallOp) CarriedValues() (initial, arguments []*ir.Value) {
	return op.Outputs(), flow.Arguments(op.Region(), len(op.StaticLowerBound()))
}

// (%i, …) (in (upper, …) | = (lower, …) to (upper, …) step (step, …))
// (shared_outs(…) -> types)? region {…}?
func parseForall(p *asm.Parser, parts *ir.Parts) {
	ctx, counters := p.Context(), flow.ParseCounters(p)
	var lists [3]asm.IndexList
	var sizes [3]int
	read := func(i int) {
		values, _ := p.IndexList("()", &lists[i])
		p.Resolve(parts, types.Index(ctx), values...)
		sizes[i] = len(values)
	}
	if p.Accept("in") {
		lists[0].Static, lists[2].Static = make([]int64, len(counters)), slices.Repeat([]int64{1}, len(counters))
		read(1)
	} else {
		for i, keyword := range [...]string{"=", "to", "step"} {
			p.Expect(keyword)
			read(i)
		}
	}
	shared, outputs := flow.ParseCarried(p, parts, "shared_outs")
	p.ResolveEach(parts, parts.Results, outputs)
	body := p.Region(append(counters, shared...)...)
	if body.Empty() {
		body.AddBlock()
	}
	parts.Regions = append(parts.Regions, body)
	p.Build(body.Last(), func(b *ir.Builder) { prepareForall(b, parts) })
	p.Attributes(parts)
	for i, name := range [...]string{"staticLowerBound", "staticUpperBound", "staticStep"} {
		asm.Set(parts, name, attr.I64Array(ctx, lists[i].Static...))
	}
	define.SetSegments(ctx, parts, sizes[0], sizes[1], sizes[2], len(outputs))
}

func printForall(p *asm.Printer, op ForallOp) {
	list := func(before string, static []int64, values []*ir.Value) {
		p.Print(before)
		p.IndexList("()", asm.IndexList{Static: static}, values)
	}
	all := func(want int64, static []int64, values []*ir.Value) bool {
		return !slices.ContainsFunc(slicing.Folded(static, values), func(n int64) bool { return n != want })
	}
	p.Print(" (", op.InductionVariables(), ")")
	if all(0, op.StaticLowerBound(), op.DynamicLowerBound()) && all(1, op.StaticStep(), op.DynamicStep()) {
		list(" in ", op.StaticUpperBound(), op.DynamicUpperBound())
	} else {
		list(" = ", op.StaticLowerBound(), op.DynamicLowerBound())
		list(" to ", op.StaticUpperBound(), op.DynamicUpperBound())
		list(" step ", op.StaticStep(), op.DynamicStep())
	}
	outputs, shared := op.CarriedValues()
	flow.PrintCarried(p, op.Op(), "shared_outs", shared, outputs)
	flow.PrintBody(p, op.Region())
	p.Attributes(op.Op(), "operandSegmentSizes", "staticLowerBound", "staticUpperBound", "staticStep")
}

// prepareForall adds the implicit terminator, which has a region of its own.
func prepareForall(b *ir.Builder, parts *ir.Parts) {
	if body := parts.Regions[0]; body != nil && !body.Empty() {
		if last := body.Last().Last(); last == nil || !last.Has(ir.Terminator) {
			b.Within(body.Last(), func() { ForallInParallel(b, func(*ir.Block) {}) })
		}
	}
}

func verifyForall(op ForallOp) error {
	rank, outputs := len(op.StaticLowerBound()), ir.TypesOf(op.Outputs())
	if n := op.Op().NumResults(); n != len(outputs) {
		return op.Op().Errorf("expected a result for each of %d shared outputs, found %d", len(outputs), n)
	}
	arguments := append(slices.Repeat([]ir.Type{types.Index(op.Op().Context())}, rank), outputs...)
	if found := op.Region().Entry().ArgTypes(); !slices.Equal(found, arguments) {
		return op.Op().Errorf("expected the body's arguments to be %v, found %v", arguments, found)
	}
	mapped := 0
	for _, a := range op.Mapping() {
		if hasDeviceMappingAttr(a) {
			mapped++
		}
	}
	if n := len(op.Mapping()); n > 0 && (mapped != rank || n > mapped+1) {
		return op.Op().Errorf("expected a mapping for each of %d dimensions and at most one mask, found %v", rank, op.Mapping())
	}
	return cmp.Or(
		slicing.VerifyList(op.Op(), "lower bounds", rank, op.StaticLowerBound(), op.DynamicLowerBound()),
		slicing.VerifyList(op.Op(), "upper bounds", rank, op.StaticUpperBound(), op.DynamicUpperBound()),
		slicing.VerifyList(op.Op(), "steps", rank, op.StaticStep(), op.DynamicStep()))
}

func traitDestinationStyle() define.Trait { return destination.Trait("outputs") }

// region {…}?
func parseForallInParallel(p *asm.Parser, parts *ir.Parts) {
	r := p.Region()
	parts.Regions = append(parts.Regions, r)
	if r.Empty() {
		r.AddBlock()
	}
	p.Attributes(parts)
}

func printForallInParallel(p *asm.Printer, op ForallInParallelOp) {
	p.Print(" ")
	p.Region(op.Region(), asm.HideArguments|asm.HideTerminator)
	p.Attributes(op.Op())
}

func verifyForallInParallel(op ForallInParallelOp) error {
	_, shared := define.MustView[ForallOp](op.Op().Parent()).CarriedValues()
	for inner := range op.Region().Entry().Ops() {
		if !define.Has(inner, define.ParallelCombining) {
			return op.Op().Errorf("expected only ops that combine the threads' results, found %s", inner.Name()).Notef(inner.Loc(), "it is here")
		}
		if inner.NumOperands() > 1 && !slices.Contains(shared, inner.Operand(1)) {
			return inner.Errorf("expected one of the loop's shared outputs as the destination, found another value")
		}
	}
	return nil
}
