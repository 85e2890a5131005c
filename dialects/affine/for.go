package affine

import (
	"cmp"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const yield = "affine.yield"

// A Bound is one end of a loop: the greatest of Map's results for a lower bound,
// and the least for an upper one.
type Bound struct {
	Map    *affinemap.Map
	Inputs []*ir.Value
}

// A Limit gives a bound: a constant, a value that is an affine symbol, or a [Bound].
type Limit interface {
	int | int64 | *ir.Value | Bound
}

func boundOf[L Limit](ctx *ir.Context, limit L) Bound {
	switch limit := any(limit).(type) {
	case int:
		return boundOf(ctx, int64(limit))
	case int64:
		return Bound{Map: affinemap.MapOf(ctx, 0, 0, affinemap.Constant(ctx, limit))}
	case *ir.Value:
		return Bound{affinemap.MapOf(ctx, 0, 1, affinemap.Symbol(ctx, 0)), []*ir.Value{limit}}
	}
	return any(limit).(Bound)
}

// Loop creates a loop that counts from lower, by step, while it is less than upper.
// Body is given the counter, and b inserts into the loop until body returns.
func Loop[L, U Limit](b *ir.Builder, lower L, upper U, step int64, body func(i *ir.Value)) ForOp {
	return loop(b, boundOf(b.Context(), lower), boundOf(b.Context(), upper), step, nil, func(i *ir.Value, _ []*ir.Value) []*ir.Value {
		body(i)
		return nil
	})
}

// LoopWith is like [Loop], but carries values from each iteration to the next.
// Body is given the current ones and returns the next. LoopWith returns the last.
func LoopWith[L, U Limit](b *ir.Builder, lower L, upper U, step int64, initial []*ir.Value, body func(i *ir.Value, carried []*ir.Value) []*ir.Value) []*ir.Value {
	return loop(b, boundOf(b.Context(), lower), boundOf(b.Context(), upper), step, initial, body).Results()
}

func loop(b *ir.Builder, lower, upper Bound, step int64, initial []*ir.Value, body func(*ir.Value, []*ir.Value) []*ir.Value) ForOp {
	return For(b, lower.Inputs, upper.Inputs, initial, lower.Map, upper.Map, step, func(entry *ir.Block) {
		i := entry.AddArg(types.Index(b.Context()), b.Loc())
		Yield(b, body(i, flow.Receive(b, entry, ir.TypesOf(initial)...))...)
	})
}

func impliedForResults(inits []*ir.Value) []ir.Type { return ir.TypesOf(inits) }

// LoopRegions implements [define.Loop].
func (op ForOp) LoopRegions() []*ir.Region { return op.Op().Regions() }

// InductionVariables implements [define.Loop].
func (op ForOp) InductionVariables() []*ir.Value { return op.Region().Entry().Args()[:1] }

// CarriedValues implements [define.Loop].
func (op ForOp) CarriedValues() (initial, arguments []*ir.Value) {
	return op.Inits(), flow.Arguments(op.Region(), 1)
}

// %i = bound to bound (step integer)? (iter_args(…) -> types)? region {…}?
func parseFor(p *asm.Parser, parts *ir.Parts) {
	counter := p.Argument()
	counter.Type = types.Index(p.Context())
	p.Expect("=")
	lower := parseBound(p, parts, "lowerBoundMap", "max")
	p.Expect("to")
	upper := parseBound(p, parts, "upperBoundMap", "min")
	step := int64(1)
	if p.Accept("step") {
		pos := p.Pos()
		if step = p.Int(); step < 0 {
			p.Failf(pos, "expected a positive step, found %d", step)
		}
	}
	asm.Set(parts, "step", attr.Index(p.Context(), step))
	carried, initial := flow.ParseCarried(p, parts, "iter_args")
	p.ResolveEach(parts, parts.Results, initial)
	define.SetSegments(p.Context(), parts, lower, upper, len(initial))
	flow.ParseBody(p, parts, yield, append([]asm.Argument{counter}, carried...)...)
	p.Attributes(parts)
}

func losslessFor(op ForOp) bool { return op.Step() > 0 && flow.HidesNothing(op.Op()) }

func printFor(p *asm.Printer, op ForOp) {
	p.Print(" ")
	p.ArgumentName(op.Region().Entry().Arg(0))
	p.Print(" = ")
	printBound(p, op.LowerBoundMap(), op.LowerBoundOperands(), "max ")
	p.Print(" to ")
	printBound(p, op.UpperBoundMap(), op.UpperBoundOperands(), "min ")
	if op.Step() != 1 {
		p.Print(" step ", op.Step())
	}
	initial, arguments := op.CarriedValues()
	flow.PrintCarried(p, op.Op(), "iter_args", arguments, initial)
	flow.PrintBody(p, op.Region())
	p.Attributes(op.Op(), "lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes")
}

// parseBound reads a bound into the named property, and returns the number of its
// inputs. A map with several results needs the keyword:
//
//	keyword? (%symbol | integer | map inputs)
func parseBound(p *asm.Parser, parts *ir.Parts, name, keyword string) int {
	ctx, several := p.Context(), p.Accept(keyword)
	if p.AtOperand() {
		p.Resolve(parts, types.Index(ctx), p.Operand())
		asm.Set(parts, name, affinemap.MapOf(ctx, 0, 1, affinemap.Symbol(ctx, 0)))
		return 1
	}
	pos := p.Pos()
	switch bound := p.AttributeOfType(types.Index(ctx)).(type) {
	case *attr.Integer:
		asm.Set(parts, name, boundOf(ctx, bound.Int64()).Map)
	case *affinemap.Map:
		asm.Set(parts, name, bound)
		if bound.NumResults() > 1 && !several {
			p.Failf(pos, "expected %s before a bound with several results", keyword)
		}
		return parseInputs(p, parts, bound)
	default:
		p.Failf(pos, "expected a value, an integer or an affine map as a bound, found %v", bound)
	}
	return 0
}

func printBound(p *asm.Printer, m *affinemap.Map, inputs []*ir.Value, keyword string) {
	switch first := m.Result(0); {
	case m.NumResults() > 1:
		p.Print(keyword)
		printApplied(p, m, inputs)
	case m.NumInputs() == 0 && first.Kind() == affinemap.KindConstant:
		p.Print(first.Value())
	case m.NumInputs() == 1 && first.Kind() == affinemap.KindSymbol:
		p.Print(inputs[0])
	default:
		printApplied(p, m, inputs)
	}
}

func verifyForRegions(op ForOp) error {
	if body := op.Region().Entry(); body.NumArgs() == 0 || !is.Index.Holds(body.Arg(0).Type()) {
		return op.Op().Errorf("expected a counter of type index as the body's first argument, found %v", body.ArgTypes())
	}
	lower, upper := op.LowerBoundMap(), op.UpperBoundMap()
	if lower.NumResults() == 0 || upper.NumResults() == 0 {
		return op.Op().Errorf("expected bounds with a result each, found %v and %v", lower, upper)
	}
	return cmp.Or(verifyInputCount(op.Op(), lower, len(op.LowerBoundOperands())), verifyInputCount(op.Op(), upper, len(op.UpperBoundOperands())))
}

func verifyYield(op *ir.Operation) error {
	if err := define.HasParent("affine.for", "affine.if", "affine.parallel").Verify(op); err != nil {
		return err
	}
	return call.VerifyReturn(op, op.Parent().ResultTypes())
}
