package affine

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// LoopRegions implements [define.Loop].
func (op ParallelOp) LoopRegions() []*ir.Region { return op.Op().Regions() }

// InductionVariables implements [define.Loop].
func (op ParallelOp) InductionVariables() []*ir.Value { return flow.Arguments(op.Region(), 0) }

// CarriedValues implements [define.Loop]. The iterations are independent, so there are none.
func (ParallelOp) CarriedValues() (initial, arguments []*ir.Value) { return nil, nil }

// (%i, …) = bounds to bounds (step (integer, …))? (reduce ("kind", …))? (-> types)? region {…}?
func parseParallel(p *asm.Parser, parts *ir.Parts) {
	ctx, counters := p.Context(), flow.ParseCounters(p)
	p.Expect("=")
	parseBounds(p, parts, "lowerBounds", "max")
	p.Expect("to")
	parseBounds(p, parts, "upperBounds", "min")
	steps := slices.Repeat([]ir.Attribute{attr.I64(ctx, 1)}, len(counters))
	if p.Accept("step") {
		steps = nil
		for _, e := range parseInline(p, "()").results {
			if e.Kind() != affinemap.KindConstant {
				p.Failf(p.OpPos(), "expected constants as the steps")
			}
			steps = append(steps, attr.I64(ctx, e.Value()))
		}
	}
	var reductions []ir.Attribute
	if p.Accept("reduce") {
		p.Expect("(")
		p.Commas(func() { reductions = append(reductions, attr.I64(ctx, int64(parseKind(p)))) })
		p.Expect(")")
	}
	asm.Set(parts, "steps", attr.ArrayOf(ctx, steps...))
	asm.Set(parts, "reductions", attr.ArrayOf(ctx, reductions...))
	parts.Results = p.ArrowTypes()
	flow.ParseBody(p, parts, yield, counters...)
	p.Attributes(parts)
}

func parseKind(p *asm.Parser) arith.AtomicRMWKind {
	pos, spelling := p.Pos(), p.StringLiteral()
	kind, ok := atomicRMWKindEnum.Lookup(spelling)
	if !ok {
		p.Failf(pos, `expected a kind of reduction, such as "addf", found %q`, spelling)
	}
	return arith.AtomicRMWKind(kind)
}

func printParallel(p *asm.Printer, op ParallelOp) {
	inputs, split := op.MapOperands(), op.LowerBoundsMap().NumInputs()
	p.Print(" (", op.InductionVariables(), ") = ")
	printBounds(p, op.LowerBoundsMap(), op.LowerBoundsGroups(), inputs[:split], "max")
	p.Print(" to ")
	printBounds(p, op.UpperBoundsMap(), op.UpperBoundsGroups(), inputs[split:], "min")
	if slices.ContainsFunc(op.Steps(), func(step int64) bool { return step != 1 }) {
		p.Print(" step (", op.Steps(), ")")
	}
	if op.Op().NumResults() > 0 {
		p.Print(" reduce (")
		asm.Each(p, op.Reductions(), func(kind arith.AtomicRMWKind) { p.Quote(kind.String()) })
		p.Print(")")
	}
	flow.PrintResults(p, op.Op())
	flow.PrintBody(p, op.Region())
	p.Attributes(op.Op(), "reductions", "lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups", "steps")
}

// parseBounds reads a bound for each counter. All make one map, whose results the
// groups share out:
//
//	((expression | keyword(expression, …)), …)
func parseBounds(p *asm.Parser, parts *ir.Parts, name, keyword string) {
	var all inline
	var groups []int32
	p.List("()", func() {
		one := new(inline)
		if p.Accept(keyword) {
			one = parseInline(p, "()")
		} else {
			one.parseResult(p)
		}
		all.merge(p.Context(), one)
		groups = append(groups, int32(len(one.results)))
	})
	all.resolve(p, parts, name+"Map")
	asm.Set(parts, name+"Groups", stored.OfTensor(types.I32(p.Context()), groups))
}

func printBounds(p *asm.Printer, m *affinemap.Map, groups *attr.Dense, inputs []*ir.Value, keyword string) {
	results := m.Results()
	p.Print("(")
	asm.Each(p, stored.Numbers[int32](groups), func(n int32) {
		if n == 1 {
			printInline(p, m, results[:1], inputs)
		} else {
			p.Print(keyword, "(")
			printInline(p, m, results[:n], inputs)
			p.Print(")")
		}
		results = results[n:]
	})
	p.Print(")")
}

func verifyParallel(op ParallelOp) error {
	rank, lower, upper, inputs := len(op.Steps()), op.LowerBoundsMap(), op.UpperBoundsMap(), op.MapOperands()
	if n := op.Region().Entry().NumArgs(); n != rank {
		return op.Op().Errorf("expected a counter for each of %d steps, found %d", rank, n)
	}
	kinds := op.Reductions()
	if len(kinds) != op.Op().NumResults() {
		return op.Op().Errorf("expected a reduction for each of %d results, found %d", op.Op().NumResults(), len(kinds))
	}
	for i, kind := range kinds {
		if t := op.Op().Result(i).Type(); !reduces(kind, t) {
			return op.Op().Errorf("expected a reduction that suits %v, found %v", t, kind)
		}
	}
	split := min(lower.NumInputs(), len(inputs))
	return cmp.Or(verifyGroups(op.Op(), rank, lower, op.LowerBoundsGroups()), verifyGroups(op.Op(), rank, upper, op.UpperBoundsGroups()),
		verifyInputCount(op.Op(), lower, split), verifyInputCount(op.Op(), upper, len(inputs)-split))
}

func verifyGroups(op *ir.Operation, rank int, m *affinemap.Map, groups *attr.Dense) error {
	if groups.Len() != int64(rank) {
		return op.Errorf("expected a bound for each of %d counters, found %d", rank, groups.Len())
	}
	total := 0
	for _, n := range stored.Numbers[int32](groups) {
		total += int(n)
		if n <= 0 {
			return op.Errorf("expected an expression in each bound, found the counts %v", groups)
		}
	}
	if total != m.NumResults() {
		return op.Errorf("expected bounds of %d expressions in all, found %v", total, m)
	}
	return nil
}

func reduces(kind arith.AtomicRMWKind, t ir.Type) bool {
	switch kind {
	case arith.AtomicRMWAddf, arith.AtomicRMWMulf, arith.AtomicRMWMaximumf, arith.AtomicRMWMinimumf:
		return is.Float.Holds(t)
	case arith.AtomicRMWAddi, arith.AtomicRMWMuli, arith.AtomicRMWAndi, arith.AtomicRMWOri:
		return is.Integer().Holds(t)
	case arith.AtomicRMWMaxs, arith.AtomicRMWMins:
		return is.SignedInteger().Holds(t)
	case arith.AtomicRMWMaxu, arith.AtomicRMWMinu:
		return is.UnsignedInteger().Holds(t)
	}
	return kind == arith.AtomicRMWAssign
}
