package scf

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const yield = "scf.yield"

// Loop creates a loop that counts from lower, by step, while it is less than upper.
// Body is given the counter, and b inserts into the loop until body returns.
func Loop(b *ir.Builder, lower, upper, step *ir.Value, body func(i *ir.Value)) ForOp {
	return loop(b, lower, upper, step, nil, func(i *ir.Value, _ []*ir.Value) []*ir.Value {
		body(i)
		return nil
	})
}

// LoopWith is like [Loop], but carries values from each iteration to the next.
// Body is given the current ones and returns the next. LoopWith returns the last.
func LoopWith(b *ir.Builder, lower, upper, step *ir.Value, initial []*ir.Value, body func(i *ir.Value, carried []*ir.Value) []*ir.Value) []*ir.Value {
	return loop(b, lower, upper, step, initial, body).Results()
}

func loop(b *ir.Builder, lower, upper, step *ir.Value, initial []*ir.Value, body func(*ir.Value, []*ir.Value) []*ir.Value) ForOp {
	return For(b, lower, upper, step, initial, func(entry *ir.Block) {
		i := entry.AddArg(lower.Type(), b.Loc())
		Yield(b, body(i, flow.Receive(b, entry, ir.TypesOf(initial)...))...)
	})
}

func impliedForResults(initArgs []*ir.Value) []ir.Type { return ir.TypesOf(initArgs) }

// LoopRegions implements [define.Loop].
func (op ForOp) LoopRegions() []*ir.Region { return op.Op().Regions() }

// InductionVariables implements [define.Loop].
func (op ForOp) InductionVariables() []*ir.Value { return op.Region().Entry().Args()[:1] }

// CarriedValues implements [define.Loop].
func (op ForOp) CarriedValues() (initial, arguments []*ir.Value) {
	return op.InitArgs(), flow.Arguments(op.Region(), 1)
}

// unsigned? %i = %lower to %upper step %step (iter_args(…) -> types)? (: type)? region {…}?
func parseFor(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "unsignedCmp", stored.OfFlag(p.Context(), p.Accept("unsigned")))
	counter := asm.Argument{Name: p.Operand(), Type: types.Index(p.Context())}
	var bounds [3]asm.Operand
	for i, keyword := range [...]string{"=", "to", "step"} {
		p.Expect(keyword)
		bounds[i] = p.Operand()
	}
	carried, initial := flow.ParseCarried(p, parts, "iter_args")
	if p.Accept(":") {
		counter.Type = p.Type()
	}
	flow.ParseBody(p, parts, yield, append([]asm.Argument{counter}, carried...)...)
	p.Resolve(parts, counter.Type, bounds[:]...)
	p.ResolveEach(parts, parts.Results, initial)
	p.Attributes(parts)
}

func losslessFor(op *ir.Operation) bool { return flow.HidesNothing(op) }

func printFor(p *asm.Printer, op ForOp) {
	if op.UnsignedCmp() {
		p.Print(" unsigned")
	}
	counter := op.Region().Entry().Arg(0)
	p.Print(" ", counter, " = ", op.LowerBound(), " to ", op.UpperBound(), " step ", op.Step())
	initial, arguments := op.CarriedValues()
	flow.PrintCarried(p, op.Op(), "iter_args", arguments, initial)
	if !is.Index.Holds(counter.Type()) {
		p.Print("  : ", counter.Type())
	}
	flow.PrintBody(p, op.Region())
	p.Attributes(op.Op(), "unsignedCmp")
}

func verifyFor(op ForOp) error {
	if n := len(op.InitArgs()); n != op.Op().NumResults() {
		return op.Op().Errorf("expected a result for each of %d carried values, found %d", n, op.Op().NumResults())
	}
	return nil
}

func verifyForRegions(op ForOp) error {
	if body, t := op.Region().Entry(), op.LowerBound().Type(); body.NumArgs() == 0 || body.Arg(0).Type() != t {
		return op.Op().Errorf("expected a counter of type %v as the body's first argument, found %v", t, body.ArgTypes())
	}
	return nil
}
