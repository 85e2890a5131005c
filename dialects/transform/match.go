package transform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// all | except(1, 2) | 1, 2
func directiveTransformMatchDims() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var positions []int64
			one := func() { positions = append(positions, p.Int()) }
			switch {
			case p.Accept("all"):
				s[2].Attribute = attr.Unit(p.Context())
			case p.Accept("except"):
				s[1].Attribute = attr.Unit(p.Context())
				p.List("()", one)
			default:
				p.Commas(one)
			}
			s[0].Attribute = attr.I64Array(p.Context(), positions...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			switch positions := stored.Numbers[int64](s[0].Attribute); {
			case s[2].Attribute != nil:
				p.Print("all")
			case s[1].Attribute != nil:
				p.Print("except(", positions, ")")
			default:
				p.Print(positions)
			}
		},
	}
}

// A picker is an op that picks positions as the directive TransformMatchDims does.
type picker interface {
	define.View
	IsInverted() bool
	IsAll() bool
}

func verifyPositions(op picker, positions []int64) error {
	if op.IsAll() != (len(positions) == 0) || op.IsAll() && op.IsInverted() {
		return op.Op().Errorf("expected either all, or some positions that may be inverted")
	}
	if len(slices.Compact(slices.Clone(positions))) != len(positions) {
		return op.Op().Errorf("expected no position twice in a row, found %v", positions)
	}
	return nil
}

func verifyGetOperand(op GetOperandOp) error { return verifyPositions(op, op.RawPositionList()) }
func verifyGetResult(op GetResultOp) error   { return verifyPositions(op, op.RawPositionList()) }

// verifyExclusive checks that the op has at most one of the properties.
func verifyExclusive(op *ir.Operation, properties ...string) error {
	if given := slices.DeleteFunc(properties, func(name string) bool { return op.Property(name) == nil }); len(given) > 1 {
		return op.Errorf("expected at most one of %s", strings.Join(given, " and "))
	}
	return nil
}

func traitStructuredOpPredicate() define.Trait {
	return define.Trait{Name: "StructuredOpPredicate", Verify: func(op *ir.Operation) error {
		if _, ok := ir.As[MatchStructuredOp](op.Parent()); !ok || op.Block().NumArgs() > 0 && op.Operand(0) != op.Block().Arg(0) {
			return op.Errorf("expected to be about the op that a transform.match.structured around it matches")
		}
		return nil
	}}
}

func verifyMatchStructured(op MatchStructuredOp) error {
	if found := op.BodyRegion().Entry().ArgTypes(); len(found) != 1 || sortOf(found[0]) != opHandle {
		return op.Op().Errorf("expected the body to take one handle to ops, found %v", found)
	}
	return verifyChildren(op.Op(), op.BodyRegion(), traitMatch, "matchers")
}

func verifyMatchStructuredBody(op MatchStructuredBodyOp) error {
	if n := len(op.Contraction()); op.Op().Property("contraction") != nil && n != 2 {
		return op.Op().Errorf("expected two op names for a contraction, found %d", n)
	}
	return verifyExclusive(op.Op(), "reduction_position", "passthrough", "elementwise", "contraction")
}

func verifyMatchStructuredDim(op MatchStructuredDimOp) error {
	return cmp.Or(verifyExclusive(op.Op(), "parallel", "reduction"), verifyPositions(op, op.RawDimList()))
}

func verifyMatchStructuredInit(op MatchStructuredInitOp) error {
	return verifyOperandMatcher(op, op.RawPositionList())
}

func verifyMatchStructuredInput(op MatchStructuredInputOp) error {
	return verifyOperandMatcher(op, op.RawPositionList())
}

func verifyOperandMatcher(op picker, positions []int64) error {
	if len(positions) > 1 && op.Op().NumResults() > 0 {
		return op.Op().Errorf("expected one position for the result, found %v", positions)
	}
	return cmp.Or(verifyExclusive(op.Op(), "permutation", "projected_permutation"), verifyPositions(op, positions))
}

func verifyMatchStructuredResult(op MatchStructuredResultOp) error {
	if t := op.Result().Type(); (op.Any() || op.Single()) != (sortOf(t) == opHandle) {
		return op.Op().Errorf("expected a handle to ops with any or single, and to a value without, found %v", t)
	}
	return verifyExclusive(op.Op(), "any", "single")
}

// type, or (type) -> types if there are results. A last literal makes those required.
func directiveSemiFunctionType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if !p.At("(") && len(s) == 2 {
				s[0].Types = []ir.Type{p.Type()}
				return
			}
			p.Expect("(")
			s[0].Types = []ir.Type{p.Type()}
			p.Expect(")")
			if !p.At("->") {
				p.Expected("'->'")
			}
			s[1].Types = p.ArrowTypes()
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if len(s[1].Types) == 0 {
				p.Print(s[0].Types)
			} else {
				p.Signature(s[0].Types, s[1].Types)
			}
		},
	}
}
