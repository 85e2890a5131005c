package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/ir"
)

// localize makes each tensor of a region that has several blocks live in just one. Where
// another block needs it, it is passed as an argument, which that block then owns.
func (z *bufferizer) localize(region *ir.Region) error {
	if region.Empty() || region.HasOneBlock() {
		return nil
	}
	eraseUnreachable(region)
	var tensors []*ir.Value
	for block := range region.Blocks() {
		tensors = append(tensors, block.Args()...)
		for op := range block.Ops() {
			tensors = append(tensors, op.Results()...)
		}
	}
	passed := map[edge][]*ir.Value{}
	for _, v := range slices.DeleteFunc(tensors, func(v *ir.Value) bool { return !isTensor(v) }) {
		thread(v, passed)
	}
	for _, block := range slices.Collect(region.Blocks()) {
		if err := z.settleEdges(block.Last(), passed); err != nil {
			return err
		}
	}
	return nil
}

func eraseUnreachable(region *ir.Region) {
	reached := map[*ir.Block]bool{region.Entry(): true}
	for pending := []*ir.Block{region.Entry()}; len(pending) > 0; pending = pending[1:] {
		for _, next := range pending[0].Last().Successors() {
			if !reached[next] {
				reached[next], pending = true, append(pending, next)
			}
		}
	}
	ir.EraseBlocks(slices.DeleteFunc(slices.Collect(region.Blocks()), func(b *ir.Block) bool { return reached[b] })...)
}

// An edge is a successor of a terminator.
type edge struct {
	from  *ir.Operation
	index int
}

// thread gives v an argument in each other block where it is live, and notes what each edge must pass for those.
func thread(v *ir.Value, passed map[edge][]*ir.Value) {
	local := map[*ir.Block]*ir.Value{v.Block(): v}
	var pending []*ir.Block
	in := func(block *ir.Block) *ir.Value {
		if local[block] == nil {
			local[block], pending = block.AddArg(v.Type(), v.Loc()), append(pending, block)
		}
		return local[block]
	}
	for _, use := range slices.Collect(v.Uses()) {
		user := use.Owner()
		for user.Block().Region() != v.Block().Region() {
			user = user.Parent()
		}
		use.Set(in(user.Block()))
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for use := range pending[0].Uses() {
			e := edge{use.Owner(), use.Index()}
			passed[e] = append(passed[e], in(use.Owner().Block()))
		}
	}
}

// settleEdges has a terminator pass what its edges must. If it has several, it passes each
// of its tensors once on each. Where a successor does not take just those, a block between
// does, and frees or copies them.
func (z *bufferizer) settleEdges(op *ir.Operation, passed map[edge][]*ir.Value) error {
	lists, known := define.AllSuccessorOperands(op)
	var tensors []*ir.Value
	position := map[*ir.Value]int{}
	for i := range op.NumSuccessors() {
		if !known {
			if len(passed[edge{op, i}]) > 0 {
				return cannot(op)
			}
			continue
		}
		lists[i] = slices.Concat(lists[i], passed[edge{op, i}])
		for _, v := range lists[i] {
			if _, seen := position[v]; isTensor(v) && !seen {
				position[v], tensors = len(tensors), append(tensors, v)
			}
		}
	}
	if len(tensors) == 0 {
		return nil
	}
	for i, list := range lists {
		if len(lists) == 1 || slices.Equal(slices.DeleteFunc(slices.Clone(list), func(v *ir.Value) bool { return !isTensor(v) }), tensors) {
			continue
		}
		between := op.Block().Region().AddBlock(ir.TypesOf(tensors)...)
		between.MoveAfter(op.Block())
		for j, v := range list {
			if isTensor(v) {
				list[j] = between.Arg(position[v])
			}
		}
		z.AtEnd(between)
		z.SetLoc(op.Loc())
		cf.Br(z.Builder, op.Successor(i), list...)
		op.SetSuccessor(i, between)
		lists[i] = tensors
	}
	define.SetAllSuccessorOperands(op, lists)
	return nil
}

// branch rewrites a terminator that passes each of its tensors once to each successor.
func (z *bufferizer) branch(op *ir.Operation) {
	buffers := map[*ir.Value]*ir.Value{}
	for i, v := range op.Operands() {
		if isTensor(v) {
			if buffers[v] == nil {
				buffers[v] = z.give(v, op.NumSuccessors())
			}
			op.SetOperand(i, buffers[v])
		}
	}
}
