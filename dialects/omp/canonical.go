package omp

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// ((%handle))? %i : type in range(%count) region {…}?
func parseCanonicalLoop(p *asm.Parser, parts *ir.Parts) {
	var handle []asm.Operand
	if p.At("(") {
		handle = p.OperandsIn("()")
	}
	counter := p.TypedArgument()
	p.Expect("in", "range", "(")
	p.Resolve(parts, counter.Type, p.Operand())
	p.Resolve(parts, CliTypeOf(p.Context()), handle...)
	p.Expect(")")
	parts.Regions = append(parts.Regions, p.Region(counter))
	p.Attributes(parts)
}

func printCanonicalLoop(p *asm.Printer, op CanonicalLoopOp) {
	if op.Cli() != nil {
		p.Print("(", op.Cli(), ")")
	}
	counter := op.Region().Entry().Arg(0)
	p.Print(" ", counter, " : ", counter.Type(), " in range(", op.TripCount(), ") ")
	p.Region(op.Region(), asm.HideArguments)
	p.Attributes(op.Op())
}

func verifyCanonicalLoop(op CanonicalLoopOp) error {
	if want := []ir.Type{op.TripCount().Type()}; op.Region().Empty() || !slices.Equal(op.Region().Entry().ArgTypes(), want) {
		return op.Op().Errorf("expected a body that takes %v, as the trip count is", want)
	}
	return nil
}

func nameCanonicalLoopArguments(r *ir.Region, name func(*ir.Value, string)) {
	name(r.Entry().Arg(0), "iv"+pathTo(r.Parent()))
}

// pathTo tells a loop from the others of its function: _s<n> picks one of several
// ops with regions, _r<n> one of an op's regions, and _d<n> goes n loops deeper.
func pathTo(loop *ir.Operation) string {
	var chain []*ir.Operation
	for op := loop; op.Parent() != nil && !op.Has(ir.IsolatedFromAbove); op = op.Parent() {
		chain = append(chain, op)
	}
	path, depth := "", 0
	step := func(next string) {
		if depth > 1 {
			path += "_d" + strconv.Itoa(depth-1)
		}
		path, depth = path+next, 0
	}
	for _, op := range slices.Backward(chain) {
		r := op.Block().Region()
		if op.Parent().NumRegions() > 1 {
			step("_r" + strconv.Itoa(r.Index()))
		}
		var siblings []*ir.Operation
		for b := range r.Blocks() {
			siblings = slices.AppendSeq(siblings, b.Ops())
		}
		if siblings = slices.DeleteFunc(siblings, func(op *ir.Operation) bool { return op.NumRegions() == 0 }); len(siblings) > 1 {
			step("_s" + strconv.Itoa(slices.Index(siblings, op)))
		}
		if isA(op, "omp.canonical_loop") {
			depth++
		}
	}
	step("")
	return path
}

// roles returns the uses that define the loop which a handle stands for, and those that transform it.
func roles(handle *ir.Value) (generators, consumers []*ir.Use) {
	for use := range handle.Uses() {
		if op := use.Owner(); isA(op, "omp.canonical_loop") || isA(op, "omp.tile") && use.Index() < len(operands(op, "generatees")) {
			generators = append(generators, use)
		} else {
			consumers = append(consumers, use)
		}
	}
	return generators, consumers
}

func nameNewCliResults(op *ir.Operation, name func(*ir.Value, string)) {
	text := "cli"
	if generators, _ := roles(op.Result(0)); len(generators) > 0 {
		switch source, i := generators[0].Owner(), generators[0].Index(); {
		case isA(source, "omp.canonical_loop"):
			text = "canonloop" + pathTo(source)
		case i < len(operands(source, "applyees")):
			text = "grid" + strconv.Itoa(i+1)
		default:
			text = "intratile" + strconv.Itoa(i+1-len(operands(source, "applyees")))
		}
	}
	name(op.Result(0), text)
}

func verifyNewCli(op *ir.Operation) error {
	if generators, consumers := roles(op.Result(0)); len(generators) > 1 || len(consumers) > len(generators) {
		return op.Errorf("expected one op to define the loop and at most one to transform it, found %d and %d", len(generators), len(consumers))
	}
	return nil
}

// (%handle) (-> ())? {…}?
func parseUnrollHeuristic(p *asm.Parser, parts *ir.Parts) {
	p.Resolve(parts, CliTypeOf(p.Context()), p.OperandsIn("()")...)
	if p.Accept("->") {
		p.Expect("(", ")")
	}
	p.Attributes(parts)
}

func printUnrollHeuristic(p *asm.Printer, op *ir.Operation) {
	p.Print("(", op.Operands(), ")")
	p.Attributes(op)
}

// ((%new, …))? <- (%old, …)
func directiveLoopTransformClis() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if p.At("(") {
				s[0].Operands = p.OperandsIn("()")
			}
			p.Expect("<", "-")
			s[1].Operands = p.OperandsIn("()")
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if len(s[0].Values) > 0 {
				p.Print("(", s[0].Values, ")")
			}
			p.Print(" <- (", s[1].Values, ")")
		},
	}
}

func verifyTile(op TileOp) error {
	o, n := op.Op(), len(op.Applyees())
	if made := len(op.Generatees()); n == 0 || len(op.Sizes()) != n || made != 0 && made != 2*n {
		return o.Errorf("expected a size for each of one or more loops, and two new loops for each or none")
	}
	var outer *ir.Operation
	for _, handle := range op.Applyees() {
		generators, _ := roles(handle)
		if len(generators) == 0 || !isA(generators[0].Owner(), "omp.canonical_loop") {
			return o.Errorf("expected each loop to be an omp.canonical_loop")
		}
		loop := generators[0].Owner()
		if outer != nil && (loop.Parent() != outer || loop.Prev() != nil || !isA(loop.Next(), "omp.terminator") || loop.Operand(0).Block().Parent() == outer) {
			return o.Errorf("expected a perfect and rectangular nest of loops")
		}
		outer = loop
	}
	return nil
}
