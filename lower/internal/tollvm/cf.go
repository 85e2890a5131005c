package tollvm

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func (l *Lowering) cfPatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, func(op cf.BrOp) bool { return l.branch(llvm.Br(l.b, op.Dest(), l.r.Operands(op.Op())...).Op()) }),
		on(l, func(op cf.CondBrOp) bool {
			branch := llvm.BuildCondBr(l.b).Condition(op.Condition()).TrueDest(op.TrueDest()).FalseDest(op.FalseDest()).
				TrueDestOperands(l.r.Values(op.TrueDestOperands()...)...).FalseDestOperands(l.r.Values(op.FalseDestOperands()...)...).Build().Op()
			branch.SetProperty("branch_weights", op.Op().Property("branch_weights"))
			return l.branch(branch)
		}),
		on(l, l.switchOp),
		on(l, l.assert),
	}
}

// branch puts a new branch in place of the old, and converts the blocks that it leads to.
func (l *Lowering) branch(to *ir.Operation) bool {
	inherit(to, l.op)
	l.replace()
	for i := range to.NumSuccessors() {
		l.r.ConvertArgs(to.Successor(i))
	}
	return true
}

func (l *Lowering) switchOp(op cf.SwitchOp) bool {
	if len(op.CaseDestinations()) == 0 { // which LLVM's translation cannot take
		return l.branch(llvm.Br(l.b, op.DefaultDestination(), l.r.Values(op.DefaultOperands()...)...).Op())
	}
	flag, passed := l.r.Value(op.Flag()), op.CaseOperands()
	for i, values := range passed {
		passed[i] = l.r.Values(values...)
	}
	to := llvm.Switch(l.b, flag, l.r.Values(op.DefaultOperands()...), passed, op.DefaultDestination(), op.CaseDestinations()...).Op()
	if values, ok := op.Op().Property("case_values").(*attr.Dense); ok {
		to.SetProperty("case_values", denseAs(types.VectorOf(flag.Type(), values.Len()), values, 0))
	}
	return l.branch(to)
}

// splittable declines an op whose block cannot become several.
func (l *Lowering) splittable() bool {
	if parent := l.op.Parent(); parent.Has(ir.SingleBlock) || parent.Has(ir.GraphRegions) {
		return l.r.Decline("it needs branches, and %s can hold only one block", parent.Name())
	}
	return true
}

// blockBefore returns a new block, and leaves the builder at its end.
func (l *Lowering) blockBefore(next *ir.Block, args ...ir.Type) *ir.Block {
	block := ir.NewBlock()
	for _, t := range args {
		block.AddArg(t, l.b.Loc())
	}
	l.r.MoveBlock(block, next)
	l.b.AtEnd(block)
	return block
}

func (l *Lowering) assert(op cf.AssertOp) bool {
	if !l.splittable() {
		return false
	}
	head, rest := op.Op().Block(), l.r.Split(op.Op())
	failure := l.blockBefore(rest)
	l.callRuntime("puts", types.I32(l.ctx), l.text(op.Msg()))
	l.callRuntime("fflush", types.I32(l.ctx), llvm.MlirZero(l.b, l.ptr)) // or abort would lose the message in a pipe
	l.callRuntime("abort", nil)
	llvm.Unreachable(l.b)
	l.b.AtEnd(head)
	llvm.CondBr(l.b, op.Arg(), rest, failure)
	return l.replace()
}

// Splitting returns the patterns for the ops that become several blocks. They are among
// those of their dialects, but are quicker in a conversion that goes backward.
func (l *Lowering) Splitting() []convert.Pattern {
	return []convert.Pattern{on(l, l.assert), on(l, l.allocaScope), on(l, l.atomicLoop)}
}

func (l *Lowering) allocaScope(op memref.AllocaScopeOp) bool {
	body := op.BodyRegion().Entry()
	end, saved := body.Last(), llvm.IntrStackSave(l.b, l.ptr)
	l.r.Inline(body, op.Op())
	results := end.Operands()
	l.r.Erase(end)
	llvm.IntrStackRestore(l.b, saved)
	return l.replace(results...)
}

// atomicLoop runs the body until the element has not changed meanwhile.
func (l *Lowering) atomicLoop(op memref.GenericAtomicRMWOp) bool {
	t := l.resultType()
	if widthOf(t) == 0 || !packs(t) {
		return l.r.Decline("LLVM cannot exchange %v atomically", t)
	}
	if !l.splittable() {
		return false
	}
	bits := l.integer(widthOf(t))
	address := l.address(l.viewOf(op.Memref()), l.amounts(op.Indices()), llvm.GEPNoWrapInbounds)
	first := llvm.BuildLoad(l.b).Res(bits).Addr(address).Alignment(int64(widthOf(t) / 8)).Ordering(llvm.AtomicOrderingMonotonic).Build().Res()
	head, rest := op.Op().Block(), l.r.Split(op.Op())
	loop := l.blockBefore(rest, bits)
	old, body := l.bitcast(t, loop.Args()), op.AtomicBody().Entry()
	l.r.ConvertArgs(body)
	l.r.Merge(body, loop, old)
	yield := loop.Last()
	stored := l.bitcast(bits, l.r.Operands(yield))
	l.r.Erase(yield)
	outcome := l.members(llvm.CmpXchg(l.b, address, loop.Arg(0), stored, llvm.AtomicOrderingAcqRel, llvm.AtomicOrderingMonotonic), 2)
	llvm.BuildCondBr(l.b).Condition(outcome[1]).TrueDest(rest).FalseDest(loop).FalseDestOperands(outcome[0]).Build()
	l.b.AtEnd(head)
	llvm.Br(l.b, loop, first)
	return l.replace(old)
}
