package llvm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/speculate"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// parseComparison reads
//
//	"predicate" %lhs, %rhs attributes : type
func parseComparison(p *asm.Parser, parts *ir.Parts, predicates *define.Enum) {
	if !p.AtString() {
		p.Expected("a predicate in quotes")
	}
	asm.Set(parts, "predicate", attr.I64(p.Context(), int64(predicates.Parse(p))))
	lhs := p.Operand()
	p.Expect(",")
	rhs := p.Operand()
	p.Attributes(parts)
	p.Expect(":")
	t := parseCompatibleType(p)
	p.Resolve(parts, t, lhs, rhs)
	parts.Results = append(parts.Results, types.WithElement(t, types.I1(p.Context())))
}

func printComparison(p *asm.Printer, op *ir.Operation, predicate fmt.Stringer) {
	p.Print(` "`, predicate, `" `, op.Operand(0), ", ", op.Operand(1))
	printAttributes(p, op, "predicate")
	p.Print(" : ", op.Operand(0).Type())
}

func parseICmp(p *asm.Parser, parts *ir.Parts) { parseComparison(p, parts, &iCmpPredicateEnum) }
func printICmp(p *asm.Printer, op ICmpOp)      { printComparison(p, op.Op(), op.Predicate()) }
func parseFCmp(p *asm.Parser, parts *ir.Parts) { parseComparison(p, parts, &fCmpPredicateEnum) }
func printFCmp(p *asm.Printer, op FCmpOp)      { printComparison(p, op.Op(), op.Predicate()) }

func parseCompatibleType(p *asm.Parser) ir.Type {
	pos, t := p.Pos(), p.Type()
	if !IsCompatibleType(t) {
		p.Failf(pos, "expected a type that LLVM has, found %v", t)
	}
	return t
}

// overflowNotation puts the flags in overflow<…>.
func overflowNotation(flags define.Notation) define.Notation {
	n := flags
	n.Starts = func(p *asm.Parser) bool { return p.At("overflow") }
	n.Parse = func(p *asm.Parser) ir.Attribute {
		p.Expect("overflow", "<")
		a := flags.Parse(p)
		p.Expect(">")
		return a
	}
	n.Print = func(p *asm.Printer, a ir.Attribute) {
		p.Print("overflow<")
		flags.Print(p, a)
		p.Print(">")
	}
	return n
}

func verifySExt(op *ir.Operation) error { return verifyExtension(op) }
func verifyZExt(op *ir.Operation) error { return verifyExtension(op) }

func verifyExtension(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if lanesOf(from) != lanesOf(to) {
		return op.Errorf("expected two integers or two vectors of one length, found %v and %v", from, to)
	}
	narrow, _ := types.Width(types.ElementOf(from))
	if wide, _ := types.Width(types.ElementOf(to)); wide <= narrow {
		return op.Errorf("expected a result wider than %v, found %v", from, to)
	}
	return nil
}

func verifyBitcast(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	source, fromPointer := types.ElementOf(from).(*PtrType)
	result, toPointer := types.ElementOf(to).(*PtrType)
	switch {
	case fromPointer != toPointer:
		return op.Errorf("expected pointers on both sides or on neither, found %v and %v", from, to)
	case fromPointer && isa[*types.Vector](from) != isa[*types.Vector](to):
		return op.Errorf("expected two pointers or two vectors of them, found %v and %v", from, to)
	case source != result:
		return op.Errorf("expected pointers into one address space, found %v and %v, which llvm.addrspacecast converts", from, to)
	}
	return nil
}

func verifyIntrSincos(op *ir.Operation) error {
	t := op.Operand(0).Type()
	if pair, ok := op.Result(0).Type().(*StructType); !ok || !slices.Equal(pair.members(), []ir.Type{t, t}) {
		return op.Errorf("expected a struct of two %v as the result, found %v", t, op.Result(0).Type())
	}
	return nil
}

var (
	speculatableUDiv, speculatableURem = speculate.Unsigned, speculate.Unsigned
	speculatableSDiv, speculatableSRem = speculate.Signed, speculate.Signed
)
