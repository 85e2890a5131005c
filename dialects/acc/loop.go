package acc

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/unique"
	"github.com/gomlir/gomlir/ir"
)

// kernels | parallel | serial
func directiveCombinedConstructsLoop() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			kind, ok := combinedConstructsTypeEnum.Lookup(p.Peek() + "_loop")
			if !ok {
				p.Expected("kernels, parallel or serial")
			}
			p.Keyword()
			s[0].Attribute = CombinedConstructsAttrOf(p.Context(), CombinedConstructsType(kind))
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(strings.TrimSuffix(stored.Wrapped[CombinedConstructsType](s[0].Attribute).String(), "_loop"))
		},
	}
}

// (control(%i : type, …) = (%lower, … : types) to (…) step (…))? region
func directiveLoopControl() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var counters []asm.Argument
			if p.Accept("control") {
				p.List("()", func() { counters = append(counters, p.TypedArgument()) })
				for i, before := range []string{"=", "to", "step"} {
					p.Expect(before, "(")
					s[1+2*i].Operands = p.Operands()
					p.Expect(":")
					s[2+2*i].Types = p.Types()
					p.Expect(")")
				}
			}
			s[0].Regions = []*ir.Region{p.Region(counters...)}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			body := s[0].Regions[0]
			if counters := body.Entry().Args(); len(counters) > 0 {
				p.Print("control(")
				printTyped(p, counters...)
				for i, before := range []string{") = (", ") to (", ")  step ("} {
					p.Print(before, s[1+2*i].Values, " : ", s[2+2*i].Types)
				}
				p.Print(") ")
			}
			p.Region(body, asm.HideArguments)
		},
	}
}

func verifyLoop(op LoopOp) error {
	o, n := op.Op(), len(op.Step())
	switch inclusive := o.Property("inclusiveUpperbound"); {
	case len(op.Lowerbound()) != n || len(op.Upperbound()) != n || n > 0 && inclusive != nil && inclusive.(*attr.DenseArray).Len() != n:
		return o.Errorf("expected bounds, and any inclusive flags, for each of %d steps", n)
	case len(list(o, "collapse")) != len(list(o, "collapseDeviceType")) || len(list(o, "gangOperandsArgType")) != len(op.GangOperands()):
		return o.Errorf("expected a device type for each collapse, and a kind for each operand of gang")
	case op.Region().Empty():
		return o.Errorf("expected a body")
	}
	for _, name := range []string{"collapseDeviceType", "gang", "worker", "workerNumOperandsDeviceType", "vector", "vectorOperandsDeviceType"} {
		if unique.HasRepeats(list(o, name)) {
			return o.Errorf("expected each device type once in %s", name)
		}
	}
	modes := slices.Concat(list(o, "seq"), list(o, "independent"), list(o, "auto_"))
	if unique.HasRepeats(modes) || !slices.Contains(modes, noDevice(o.Context())) {
		return o.Errorf("expected one of seq, independent and auto for the device type none, and at most one for any other")
	}
	for _, name := range []string{"gang", "gangOperandsDeviceType", "worker", "workerNumOperandsDeviceType", "vector", "vectorOperandsDeviceType"} {
		if overlap(list(o, "seq"), list(o, name)) {
			return o.Errorf("expected no gang, worker or vector for a device type that has seq")
		}
	}
	if op.Region().Entry().NumArgs() == 0 && !op.Unstructured() {
		return verifyContainer(op)
	}
	return nil
}

// verifyContainer checks that an acc.loop with no counters holds one nest of other
// loops, as deep as it collapses.
func verifyContainer(op LoopOp) error {
	depth := int64(1)
	for _, count := range list(op.Op(), "collapse") {
		depth = max(depth, stored.Int[int64](count))
	}
	outer := op.Op()
	for inner := range op.Region().Walk() {
		if _, isLoop := define.As[define.Loop](inner); isLoop || inner.Name() == "acc.loop" {
			if !outer.Contains(inner) {
				return op.Op().Errorf("expected one nest of loops within it, found loops side by side")
			}
			outer, depth = inner, depth-1
			if depth == 0 {
				return nil
			}
		}
	}
	return op.Op().Errorf("expected %d more nested loops within it", depth)
}
