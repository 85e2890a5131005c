package lower

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// flatten makes blocks and branches of the regions of scf.
func flatten() step {
	patterns := []convert.Pattern{
		convert.For("to branches", flattenFor),
		convert.For("to branches", flattenIf),
		convert.For("to branches", flattenWhile),
		convert.For("to branches", flattenSwitch),
		convert.For("to branches", flattenRegion),
	}
	for i, p := range patterns {
		patterns[i].Convert = func(r *convert.Rewriter, op *ir.Operation) bool {
			if parent := op.Parent(); parent.Has(ir.SingleBlock) {
				return r.Decline("%s can hold only one block", parent.Name())
			}
			return p.Convert(r, op)
		}
	}
	s := always(patterns...).and(forallToFor()).and(always(convert.For("to loops", serializeParallel)))
	s.backward = true
	return s
}

// jump replaces a terminator with a branch that passes its operands, after some others.
func jump(r *convert.Rewriter, end *ir.Operation, to *ir.Block, first ...*ir.Value) *ir.Operation {
	r.Before(end)
	branch := cf.Br(r.Builder, to, append(first, end.Operands()...)...)
	r.Erase(end)
	return branch.Op()
}

// receive gives block an argument for each result of op.
func receive(block *ir.Block, op *ir.Operation) *ir.Block {
	for _, t := range op.ResultTypes() {
		block.AddArg(t, op.Loc())
	}
	return block
}

// annotate gives a loop's back edge those of its attributes that are llvm's, such as a request to unroll it.
func annotate(edge, loop *ir.Operation) {
	for name, value := range loop.Attributes() {
		if instance, ok := value.(define.Instance); ok && strings.HasPrefix(define.NameOf(instance), "llvm.") && !edge.OpName().Reserves(name) {
			edge.SetAttribute(name, value)
		}
	}
}

func flattenFor(r *convert.Rewriter, op scf.ForOp) bool {
	b, test, end := r.Builder, op.Region().Entry(), op.Region().Entry().Last()
	rest := r.Split(op.Op())
	cf.Br(b, test, append([]*ir.Value{op.LowerBound()}, op.InitArgs()...)...)
	r.InlineRegion(op.Region(), rest)
	body, i, below := r.Split(test.First()), test.Arg(0), arith.CmpISlt
	if op.UnsignedCmp() {
		below = arith.CmpIUlt
	}
	cf.CondBr(b, arith.CmpI(b, below, i, op.UpperBound()), body, rest)
	r.Before(end)
	step := op.Step()
	if mayWrap(op) {
		step = arith.MinUI(b, step, arith.SubI(b, op.UpperBound(), i))
	}
	annotate(jump(r, end, test, arith.AddI(b, i, step)), op.Op())
	return replace(r, op.Op(), test.Args()[1:]...)
}

// mayWrap reports whether the last step of a loop could take its counter past the greatest
// number of its type, so that it would seem to be below the bound again. An index is taken to
// stay far from there.
func mayWrap(op scf.ForOp) bool {
	t, ok := op.Step().Type().(*types.Integer)
	step, knownStep := constantOf(op.Step())
	if !ok || knownStep && step == 1 {
		return false
	}
	upper, knownUpper := constantOf(op.UpperBound())
	room := int64(1)<<(min(t.Width(), 63)-1) - 1
	return !knownStep || !knownUpper || step < 0 || upper < 0 && op.UnsignedCmp() || upper-1 > room-step
}

// constantOf returns the value of an integer or an index that is constant.
func constantOf(v *ir.Value) (int64, bool) {
	n, ok := define.ConstantOf(v).(*attr.Integer)
	if !ok || !n.IsInt64() {
		return 0, false
	}
	return n.Int64(), true
}

// meeting splits op's block, and returns the block at which its branches meet with its results.
func meeting(r *convert.Rewriter, op *ir.Operation) *ir.Block {
	rest := r.Split(op)
	if op.NumResults() == 0 {
		return rest
	}
	return relay(r, op, rest)
}

// relay returns a new block that receives op's results, and leads to rest.
func relay(r *convert.Rewriter, op *ir.Operation, rest *ir.Block) *ir.Block {
	block := receive(ir.NewBlock(), op)
	r.MoveBlock(block, rest)
	r.Within(block, func() { cf.Br(r.Builder, rest) })
	return block
}

// branchInto moves the blocks of a region before join, and makes its yields lead there. It
// returns where the region begins, which is join if it is empty.
func branchInto(r *convert.Rewriter, region *ir.Region, join *ir.Block) *ir.Block {
	entry := region.Entry()
	if entry == nil {
		return join
	}
	for block := range region.Blocks() {
		if _, ok := ir.As[scf.YieldOp](block.Last()); ok {
			jump(r, block.Last(), join)
		}
	}
	r.InlineRegion(region, join)
	return entry
}

func flattenIf(r *convert.Rewriter, op scf.IfOp) bool {
	head, join := op.Op().Block(), meeting(r, op.Op())
	condition, then, otherwise := op.Condition(), op.ThenRegion(), op.ElseRegion()
	if not, ok := ir.As[arith.XOrIOp](condition.DefiningOp()); ok && !otherwise.Empty() {
		if n, constant := constantOf(not.Rhs()); constant && n != 0 {
			condition, then, otherwise = not.Lhs(), otherwise, then
		}
	}
	yes, no := branchInto(r, then, join), branchInto(r, otherwise, join)
	r.AtEnd(head)
	cf.CondBr(r.Builder, condition, yes, no)
	return replace(r, op.Op(), join.Args()...)
}

func flattenRegion(r *convert.Rewriter, op scf.ExecuteRegionOp) bool {
	rest := receive(r.Split(op.Op()), op.Op())
	cf.Br(r.Builder, op.Region().Entry())
	branchInto(r, op.Region(), rest)
	return replace(r, op.Op(), rest.Args()...)
}

func flattenSwitch(r *convert.Rewriter, op scf.IndexSwitchOp) bool {
	head, rest := op.Op().Block(), receive(r.Split(op.Op()), op.Op())
	var cases []*ir.Block
	for _, region := range op.CaseRegions() {
		cases = append(cases, branchInto(r, region, rest))
	}
	otherwise, i64 := branchInto(r, op.DefaultRegion(), rest), types.I64(r.Context())
	r.AtEnd(head)
	branch := cf.Switch(r.Builder, arith.IndexCast(r.Builder, i64, op.Arg()), nil, make([][]*ir.Value, len(cases)), otherwise, cases...)
	if len(cases) > 0 {
		branch.Op().SetProperty("case_values", attr.DenseOf(types.VectorOf(i64, int64(len(cases))), op.Cases()))
	}
	return replace(r, op.Op(), rest.Args()...)
}

func flattenWhile(r *convert.Rewriter, op scf.WhileOp) bool {
	test, body := op.Before().Entry(), op.After().Entry()
	condition, _ := ir.As[scf.ConditionOp](test.Last())
	rest := r.Split(op.Op())
	cf.Br(r.Builder, test, op.Inits()...)
	r.InlineRegion(op.Before(), rest)
	if body.First() == body.Last() && slices.Equal(body.Last().Operands(), body.Args()) {
		body = test // it would only pass its arguments back
	} else {
		r.InlineRegion(op.After(), rest)
		r.SetLoc(body.Last().Loc())
		annotate(jump(r, body.Last(), test), op.Op())
	}
	r.Before(condition.Op())
	r.SetLoc(condition.Op().Loc())
	results := condition.Args()
	if branch := cf.BuildCondBr(r.Builder).Condition(condition.Condition()).TrueDest(body).FalseDest(rest).TrueDestOperands(results...).Build(); body == test {
		annotate(branch.Op(), op.Op())
	}
	r.Erase(condition.Op())
	return replace(r, op.Op(), results...)
}
