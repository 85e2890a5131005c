package cf

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("drop a true assertion", dropAssertion),
		rewrite.For("join blocks", joinBlocks),
		rewrite.For("skip an empty block", func(r *rewrite.Rewriter, op BrOp) bool { return skipEmpty(r, op.Op()) }),
		rewrite.For("decide a constant condition", decideConstant),
		rewrite.For("skip an empty block", func(r *rewrite.Rewriter, op CondBrOp) bool { return skipEmpty(r, op.Op()) }),
		rewrite.For("branch to one block", joinTargets),
		rewrite.For("decide a repeated condition", decideRepeated),
		rewrite.For("pass on the condition", propagateCondition),
		rewrite.For("avoid what is unreachable", avoidUnreachable),
		rewrite.For("decide a switch", decideSwitch),
		rewrite.For("drop needless cases", dropCases),
		rewrite.For("skip an empty block", func(r *rewrite.Rewriter, op SwitchOp) bool { return skipEmpty(r, op.Op()) }),
	}
}

func dropAssertion(r *rewrite.Rewriter, op AssertOp) bool {
	holds := fold.Is(op.Arg(), 1)
	if holds {
		r.Erase(op.Op())
	}
	return holds
}

func passed(op *ir.Operation, i int) []*ir.Value {
	values, _ := define.SuccessorOperands(op, i)
	return values
}

// jump replaces op with a branch to its i'th successor, and returns true.
func jump(r *rewrite.Rewriter, op *ir.Operation, i int) bool {
	Br(r.Builder, op.Successor(i), passed(op, i)...)
	r.Erase(op)
	return true
}

// onlyEdge returns the one branch to b, or nil if it has none or several.
func onlyEdge(b *ir.Block) *ir.BlockUse {
	if b.HasOneUse() {
		for use := range b.Uses() {
			return use
		}
	}
	return nil
}

// joinable reports whether op is the only way to another block.
func joinable(op BrOp) bool {
	to := op.Dest()
	return op.Op().Block() != to && to.HasOneUse() && !slices.ContainsFunc(op.DestOperands(), func(v *ir.Value) bool { return v.Block() == to })
}

// joinBlocks appends a block to its only predecessor. A chain is joined from its head,
// so that no op moves twice.
func joinBlocks(r *rewrite.Rewriter, op BrOp) bool {
	if !joinable(op) {
		return false
	}
	from, to, args := op.Op().Block(), op.Dest(), op.DestOperands()
	if edge := onlyEdge(from); edge != nil {
		if earlier, ok := ir.As[BrOp](edge.Owner()); ok && joinable(earlier) {
			return false
		}
	}
	r.Modify(op.Op(), func() { op.Op().SetSuccessor(0, from) }) // it marks the place, and must not keep the block in use
	r.Inline(to, op.Op(), args...)
	r.Erase(op.Op())
	return true
}

func decideConstant(r *rewrite.Rewriter, op CondBrOp) bool {
	c, ok := fold.Uniform(op.Condition())
	if ok && c.Is(0) {
		return jump(r, op.Op(), 1)
	}
	return ok && jump(r, op.Op(), 0)
}

// joinTargets selects the values where both edges lead to one block, unless another
// block leads there too.
func joinTargets(r *rewrite.Rewriter, op CondBrOp) bool {
	target, values, others := op.TrueDest(), op.TrueDestOperands(), op.FalseDestOperands()
	if target != op.FalseDest() {
		return false
	}
	if !slices.Equal(values, others) {
		// With one edge put aside, the others need not be listed to be counted.
		op.Op().SetSuccessor(1, op.Op().Block())
		alone := target.HasOneUse()
		op.Op().SetSuccessor(1, target)
		if !alone {
			return false
		}
	}
	for i, v := range values {
		if v != others[i] {
			values[i] = arith.Select(r.Builder, op.Condition(), v, others[i])
		}
	}
	Br(r.Builder, target, values...)
	r.Erase(op.Op())
	return true
}

// decideRepeated takes the same way as the only branch to op's block, on the same condition.
func decideRepeated(r *rewrite.Rewriter, op CondBrOp) bool {
	edge := onlyEdge(op.Op().Block())
	if edge == nil {
		return false
	}
	earlier, ok := ir.As[CondBrOp](edge.Owner())
	return ok && earlier.Condition() == op.Condition() && jump(r, op.Op(), edge.Index())
}

// propagateCondition makes the condition a constant in a block that only one edge leads to.
func propagateCondition(r *rewrite.Rewriter, op CondBrOp) (changed bool) {
	condition := op.Condition()
	for i, b := range op.Op().Successors() {
		if condition.HasOneUse() || !b.HasOneUse() || b == op.Op().Block() {
			continue
		}
		var known *ir.Value
		for user := range b.Backward() {
			if !slices.Contains(user.Operands(), condition) {
				continue
			}
			if known == nil {
				known, changed = arith.ConstantBool(r.Builder, i == 0), true
			}
			r.Modify(user, func() {
				for j := range user.NumOperands() {
					if user.Operand(j) == condition {
						user.SetOperand(j, known)
					}
				}
			})
		}
	}
	return changed
}

func avoidUnreachable(r *rewrite.Rewriter, op CondBrOp) bool {
	for i, b := range op.Op().Successors() {
		if _, ok := ir.As[ub.UnreachableOp](b.First()); ok {
			return jump(r, op.Op(), 1-i)
		}
	}
	return false
}

// casesOf returns the value of each case. The i'th leads to successor i+1.
func casesOf(op SwitchOp) []ir.Attribute {
	cases := make([]ir.Attribute, op.Op().NumSuccessors()-1)
	for i := range cases {
		cases[i] = op.CaseValues().At(int64(i))
	}
	return cases
}

// earlierSwitch returns the switch on the same flag that is the only way to op, and
// which of its successors leads there.
func earlierSwitch(op SwitchOp) (earlier SwitchOp, successor int, ok bool) {
	edge := onlyEdge(op.Op().Block())
	if edge == nil || edge.Owner() == op.Op() {
		return earlier, 0, false
	}
	earlier, ok = ir.As[SwitchOp](edge.Owner())
	return earlier, edge.Index(), ok && earlier.Flag() == op.Flag()
}

// decideSwitch makes a branch of a switch that has no cases, or whose flag is known.
func decideSwitch(r *rewrite.Rewriter, op SwitchOp) bool {
	var flag ir.Attribute
	if constant, ok := fold.ValueOf(op.Flag()).(*attr.Integer); ok {
		flag = constant
	} else if earlier, successor, ok := earlierSwitch(op); ok && successor > 0 {
		flag = earlier.CaseValues().At(int64(successor - 1))
	} else if op.Op().NumSuccessors() > 1 {
		return false
	}
	return jump(r, op.Op(), slices.Index(casesOf(op), flag)+1)
}

// dropCases removes the cases that do as the default does, and those that an earlier
// switch has ruled out.
func dropCases(r *rewrite.Rewriter, op SwitchOp) bool {
	ruledOut := make(map[ir.Attribute]bool)
	if earlier, successor, ok := earlierSwitch(op); ok && successor == 0 {
		for _, value := range casesOf(earlier) {
			ruledOut[value] = true
		}
	}
	var cases []ir.Attribute
	var blocks []*ir.Block
	var values [][]*ir.Value
	all, groups, fallback := casesOf(op), op.CaseOperands(), op.DefaultOperands()
	for i, value := range all {
		b := op.Op().Successor(i + 1)
		if b == op.DefaultDestination() && slices.Equal(groups[i], fallback) {
			ruledOut[value] = true // or a later case of the same value would come to apply
		}
		if !ruledOut[value] {
			cases, blocks, values = append(cases, value), append(blocks, b), append(values, groups[i])
		}
	}
	switch len(cases) {
	case len(all):
		return false
	case 0:
		return jump(r, op.Op(), 0)
	}
	fewer := Switch(r.Builder, op.Flag(), fallback, values, op.DefaultDestination(), blocks...)
	fewer.Op().SetProperty("case_values", attr.DenseOfAttributes(types.VectorOf(op.Flag().Type(), int64(len(cases))), cases...))
	r.Erase(op.Op())
	return true
}
