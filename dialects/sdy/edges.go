package sdy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// Shardy can record, for debugging, the step at which it spread each axis between an
// op's values:
//
//	#sdy.propagation_edges<[{step-2 = [{"x" = operand-0 -> [result-0]}]}]>

type (
	step struct {
		number int64
		edges  []edge
	}
	// An edge's first end is its source. Operand n is n, and result n is ^n.
	edge struct {
		axis Axis
		ends []int64
	}
)

// A step is stored as [number, [[axis, ends], …]].
func encodeStep(ctx *ir.Context, s step) ir.Attribute {
	return attr.ArrayOf(ctx, attr.I64(ctx, s.number), stored.OfList(ctx, s.edges, func(e edge) ir.Attribute {
		return attr.ArrayOf(ctx, encodeAxis(ctx, e.axis), attr.I64Array(ctx, e.ends...))
	}))
}

func stepsOf(a ir.Attribute) []step {
	at := func(pair ir.Attribute, i int) ir.Attribute { return pair.(*attr.Array).At(i) }
	return listAt(a, 0, func(s ir.Attribute) step {
		return step{stored.Int[int64](at(s, 0)), stored.List(at(s, 1), func(e ir.Attribute) edge {
			return edge{decodeAxis(at(e, 0)), stored.Numbers[int64](at(e, 1))}
		})}
	})
}

func declareEdges() define.Attribute {
	return define.Attribute{
		Name: "propagation_edges", New: newPart, Parameters: parameters{{Name: "steps"}},
		Parse: parseEdges, Print: printEdges, Verify: checkSteps,
	}
}

func parseEdges(p *asm.Parser, _ ir.Type) ir.Attribute {
	number := func() int64 {
		p.Expect("-")
		pos, n := p.Pos(), p.Int()
		if n < 0 {
			p.Failf(pos, "expected no negative number, found %d", n)
		}
		return n
	}
	end := func() int64 {
		if p.Accept("result") {
			return ^number()
		}
		p.Expect("operand")
		return number()
	}
	var steps []step
	p.Expect("<", "[")
	p.Commas(func() {
		p.Expect("{", "step")
		s := step{number: number()}
		p.Expect("=", "[")
		p.Commas(func() {
			p.Expect("{")
			e := edge{axis: parseAxis(p)}
			p.Expect("=")
			e.ends = append(e.ends, end())
			p.Expect("->", "[")
			p.Commas(func() { e.ends = append(e.ends, end()) })
			p.Expect("]", "}")
			s.edges = append(s.edges, e)
		})
		p.Expect("]", "}")
		steps = append(steps, s)
	})
	p.Expect("]", ">")
	return newAttribute(p.Context(), "propagation_edges", listOf(p.Context(), steps, encodeStep))
}

func spellEnd(end int64) string {
	if end < 0 {
		return fmt.Sprint("result-", ^end)
	}
	return fmt.Sprint("operand-", end)
}

func printEdges(p *asm.Printer, a ir.Attribute) {
	p.Print("<[")
	asm.Each(p, stepsOf(a), func(s step) {
		p.Print("{step-", s.number, " = [")
		asm.Each(p, s.edges, func(e edge) {
			p.Print("{")
			printAxes(p, e.axis)
			p.Print(" = ", spellEnd(e.ends[0]), " -> [")
			asm.Each(p, e.ends[1:], func(end int64) { p.Print(spellEnd(end)) })
			p.Print("]}")
		})
		p.Print("]}")
	})
	p.Print("]>")
}

func checkSteps(a ir.Attribute) error {
	seen := make(map[int64]bool)
	for _, s := range stepsOf(a) {
		if seen[s.number] {
			return fmt.Errorf("expected different steps, found step %d twice", s.number)
		}
		seen[s.number] = true
		for _, e := range s.edges {
			if slices.Sort(e.ends); len(slices.Compact(e.ends)) < len(e.ends) {
				return fmt.Errorf("expected %v to pass between different values in step %d", e.axis, s.number)
			}
		}
	}
	return nil
}

func checkEdgeLists(a ir.Attribute) error {
	if !is.ArrayAttr(isKind("propagation_edges")).Holds(a) {
		return fmt.Errorf("expected an array of #sdy.propagation_edges, found %v", a)
	}
	return nil
}

// checkEdges checks that the edges of op are between its values, along axes of their meshes.
func checkEdges(op *ir.Operation, a ir.Attribute) error {
	var grids []Grid
	for _, v := range slices.Concat(op.Operands(), op.Results()) {
		if s, ok := ShardingOf(v); ok {
			g, _ := gridOf(op, s) // the sharding's own check gives the error
			grids = append(grids, g)
		}
	}
	if len(grids) == 0 {
		return errors.New("expected an operand or a result that has a sharding")
	}
	passesOn := op.Name() == "sdy.data_flow_edge" // its edges are those of the op before it
	for _, s := range stepsOf(a) {
		for _, e := range s.edges {
			if !slices.ContainsFunc(grids, func(g Grid) bool { _, err := g.spans([]Axis{{Name: e.axis.Name}}); return err == nil }) {
				return fmt.Errorf("expected an axis of a mesh that the op uses, found %v", e.axis)
			}
			for _, end := range e.ends {
				if !passesOn && (end >= int64(op.NumOperands()) || ^end >= int64(op.NumResults())) {
					return fmt.Errorf("expected a value of the op, found %s", spellEnd(end))
				}
			}
		}
	}
	return nil
}
