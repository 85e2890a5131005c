package transform

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// (%root (, %extra, …)? : types)?, where the types may be in parentheses
func directiveSequenceOpOperands() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			operands := p.Operands()
			if len(operands) == 0 {
				return
			}
			p.Expect(":")
			bracketed, list := p.Accept("("), p.Types()
			if bracketed {
				p.Expect(")")
			}
			s[0].Operands, s[1].Types, s[2].Operands, s[3].Types = operands[:1], list[:1], operands[1:], list[1:]
		},
		Print: func(p *asm.Printer, op *ir.Operation, s []*define.Slot) {
			if len(s[2].Values) > 0 {
				p.Print(op.Operands(), " : (", op.OperandTypes(), ")")
			} else if len(s[0].Values) > 0 {
				p.Print(s[0].Values, " : ", s[1].Types)
			}
		},
	}
}

func traitPossibleTopLevelTransform() define.Trait {
	return define.Trait{Name: "PossibleTopLevelTransform", Verify: func(op *ir.Operation) error {
		if op.NumRegions() == 0 || !op.Region(0).HasOneBlock() {
			return op.Errorf("expected a region of one block")
		}
		arguments := op.Region(0).Entry().ArgTypes()
		if len(arguments) == 0 || sortOf(arguments[0]) != opHandle || !sameSorts(arguments, arguments) {
			return op.Errorf("expected the body to take a handle to ops, and then any handles or parameters, found %v", arguments)
		}
		if op.NumOperands() > 0 && op.Operand(0).Type() != arguments[0] {
			return op.Errorf("expected the body to take %v, as the operand is, found %v", op.Operand(0).Type(), arguments[0])
		}
		for outer := op.Parent(); outer != nil && op.NumOperands() != len(arguments); outer = outer.Parent() {
			if define.Has(outer, traitPossibleTopLevelTransform()) {
				return op.Errorf("expected an operand for each argument, since it is not at the top").Notef(outer.Loc(), "it is within this")
			}
		}
		return nil
	}}
}

// verifyChildren checks that each op in r has the trait, apart from any yield.
func verifyChildren(op *ir.Operation, r *ir.Region, trait define.Trait, what string) error {
	for b := range r.Blocks() {
		for child := range b.Ops() {
			if !define.Has(child, trait) && (child != b.Last() || !child.Has(ir.Terminator)) {
				return op.Errorf("expected only %s within it, found %s", what, child.Name()).Notef(child.Loc(), "it is here")
			}
		}
	}
	return nil
}

// verifyYields checks that each region yields values of the op's result types.
func verifyYields(op *ir.Operation) error {
	for _, r := range op.Regions() {
		if r.Empty() || r.Entry().Last() == nil || !slices.Equal(r.Entry().Last().OperandTypes(), op.ResultTypes()) {
			return op.Errorf("expected region %d to yield %v", r.Index(), op.ResultTypes())
		}
	}
	return nil
}

var verifyAlternatives = verifyYields

func verifyTuneAlternatives(op *ir.Operation) error {
	if selected, ok := op.Property("selected_region_attr").(*attr.Integer); ok && selected.Uint64() >= uint64(op.NumRegions()) {
		return op.Errorf("expected one of the %d regions to be selected, found %d", op.NumRegions(), selected.Int64())
	}
	return verifyYields(op)
}

func verifySequence(op SequenceOp) error {
	o := op.Op()
	if op.Root() == nil && len(op.ExtraBindings()) > 0 {
		return o.Errorf("expected no further operands where there is no root")
	}
	return cmp.Or(verifyChildren(o, op.Body(), traitTransform, "transforms"), verifyYields(o))
}

func verifySequenceShared(op *ir.Operation, tables *symbol.Tables) error {
	body := op.Region(0).Entry()
	values := body.Args()
	for child := range body.Ops() {
		values = append(values, child.Results()...)
	}
	return verifyConsumedOnce(values, tables)
}

func verifyForeach(op ForeachOp) error {
	o, body := op.Op(), op.Body().Entry()
	if !slices.Equal(body.ArgTypes(), o.OperandTypes()) {
		return o.Errorf("expected the body to take %v, as the operands are, found %v", o.OperandTypes(), body.ArgTypes())
	}
	return verifyYields(o)
}

func verifyWithPDLPatterns(op WithPDLPatternsOp) error {
	o, tops := op.Op(), 0
	for child := range op.Body().Entry().Ops() {
		if define.Has(child, traitPossibleTopLevelTransform()) {
			tops++
		} else if child.Name() != "pdl.pattern" {
			tops = -1
			break
		}
	}
	if tops != 1 {
		return o.Errorf("expected patterns and one top-level transform within it")
	}
	for outer := o.Parent(); outer != nil; outer = outer.Parent() {
		if outer.OpName() == o.OpName() {
			return o.Errorf("expected not to be within another").Notef(outer.Loc(), "the other is here")
		}
	}
	return nil
}
