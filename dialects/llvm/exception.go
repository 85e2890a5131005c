package llvm

import (
	"cmp"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// parseInvoke reads
//
//	convention? callee(%arguments) to ^normal unwind ^unwind vararg(type)? [bundles]? attributes : signature
func parseInvoke(p *asm.Parser, parts *ir.Parts) {
	parseConvention(p, parts)
	c := parseCallee(p, parts)
	p.Expect("to")
	normal, normalOperands, normalTypes := parseDestination(p)
	p.Expect("unwind")
	unwind, unwindOperands, unwindTypes := parseDestination(p)
	parseVarArg(p, parts)
	c.parseRest(p, parts)
	parts.Successors = append(parts.Successors, normal, unwind)
	p.ResolveEach(parts, normalTypes, normalOperands)
	p.ResolveEach(parts, unwindTypes, unwindOperands)
	c.finish(p, parts, len(normalOperands), len(unwindOperands))
}

func printInvoke(p *asm.Printer, op InvokeOp) {
	p.Print(" ")
	printCase(p, op.CConv())
	printCallee(p, op)
	p.Print(" to ")
	printDestination(p, op.Op(), 0)
	p.Print(" unwind ")
	printDestination(p, op.Op(), 1)
	printCallRest(p, op)
}

// CallTarget implements [define.Call].
func (op InvokeOp) CallTarget() (*attr.SymbolRef, *ir.Value) { return targetOf(op.Op()) }

// CallArguments implements [define.Call].
func (op InvokeOp) CallArguments() []*ir.Value { return argumentsOf(op.Op()) }

func verifyInvoke(op InvokeOp) error {
	if err := cmp.Or(verifyWeights(op.Op()), verifyCallee(op), verifyVarArg(op), verifyBundles(op.Op())); err != nil {
		return err
	}
	if _, ok := as[LandingpadOp](op.UnwindDest().First()); !ok {
		return op.Op().Errorf("expected llvm.landingpad at the start of the block after unwind")
	}
	return nil
}

// parseLandingpad reads
//
//	cleanup? (catch %a : type) (filter %b : type) … attributes : type
func parseLandingpad(p *asm.Parser, parts *ir.Parts) {
	parseFlag(p, parts, "cleanup", "cleanup")
	for p.Accept("(") {
		if !p.Accept("filter") {
			p.Expect("catch")
		}
		clause := p.Operand()
		p.Expect(":")
		p.Resolve(parts, p.Type(), clause)
		p.Expect(")")
	}
	p.Attributes(parts)
	p.Expect(":")
	parts.Results = append(parts.Results, p.Type())
}

func printLandingpad(p *asm.Printer, op LandingpadOp) {
	p.Print(" ")
	printFlag(p, op.Cleanup(), "cleanup")
	for _, clause := range op.Op().Operands() {
		if isa[*ArrayType](clause.Type()) {
			p.Print("(filter ")
		} else {
			p.Print("(catch ")
		}
		p.Print(clause, " : ", clause.Type(), ") ")
	}
	if op.Op().NumAttributes() > 0 {
		p.Decline() // MLIR writes them here, but cannot read them
	}
	p.Print(": ", op.Res().Type())
}

func verifyLandingpad(view LandingpadOp) error {
	op := view.Op()
	if function, ok := enclosingFunc(op); ok && function.Op().Property("personality") == nil {
		return op.Errorf("expected the function to have a personality").Notef(function.Op().Loc(), "the function is here")
	}
	if !view.Cleanup() && op.NumOperands() == 0 {
		return op.Errorf("expected a clause or cleanup")
	}
	for i, clause := range op.Operands() {
		if !isa[*ArrayType](clause.Type()) && !isConstantAddress(clause) {
			return op.Errorf("expected clause %d to catch null or the address of a global", i).Notef(clause.Loc(), "its value is from here")
		}
	}
	return nil
}

func isConstantAddress(v *ir.Value) bool {
	source := v.DefiningOp()
	if _, ok := as[MlirZeroOp](source); ok {
		return true
	}
	if _, ok := as[BitcastOp](source); ok && source.NumOperands() == 1 {
		source = source.Operand(0).DefiningOp()
	}
	_, ok := as[MlirAddressOfOp](source)
	return ok
}
