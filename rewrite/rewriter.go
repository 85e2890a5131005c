package rewrite

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/effects"
	"github.com/gomlir/gomlir/ir"
)

// A Rewriter changes IR on behalf of a [Pattern], and notes each op that a change
// may have made simpler. Give its Builder to the constructors of ops.
//
// A change that is made around it is not lost, but what follows from that is found
// only in the driver's next round.
type Rewriter struct {
	*ir.Builder
	work    worklist
	effects effects.Cache
	eager   bool // see plainRounds
}

// Replace makes the uses of each result of op uses of the matching value, and erases op.
func (r *Rewriter) Replace(op *ir.Operation, values ...*ir.Value) {
	for i := range op.NumResults() {
		r.noteUsers(op.Result(i))
	}
	op.ReplaceAllUses(values...)
	r.Erase(op)
}

// ReplaceUses makes every use of from a use of to.
func (r *Rewriter) ReplaceUses(from, to *ir.Value) {
	r.noteUsers(from)
	from.ReplaceAllUses(to)
}

// Erase erases op, whose results must have no uses. If r was inserting before op,
// it must be given another place before it creates more.
func (r *Rewriter) Erase(op *ir.Operation) {
	if b := op.Block(); b != nil && b.First() == op && op.Next() == b.Last() && b.Parent() != nil {
		r.work.add(b.Parent()) // its body is left empty
		r.effects.Forget(b.Parent())
	}
	if op.NumRegions() == 0 {
		r.noteSources(op)
	} else {
		for inner := range op.WalkPostOrder() {
			r.noteSources(inner)
		}
	}
	b := op.Block()
	op.Erase()
	if r.eager && b != nil && b.First() != nil && b.First().NumSuccessors() > 0 {
		for use := range b.Uses() { // it only branches now, and may be skipped
			r.work.add(use.Owner())
		}
	}
}

// Modify calls change, which may set op's operands, successors, properties,
// attributes and types.
func (r *Rewriter) Modify(op *ir.Operation, change func()) {
	r.noteSources(op)
	change()
	r.work.add(op)
}

// Inline moves the ops of block, its terminator too, to just before another op,
// with args in place of its arguments. It then erases the block.
func (r *Rewriter) Inline(block *ir.Block, before *ir.Operation, args ...*ir.Value) {
	if len(args) != block.NumArgs() {
		panic(fmt.Sprintf("gomlir: %d values cannot replace the %d arguments of a block", len(args), block.NumArgs()))
	}
	for i, v := range args {
		r.ReplaceUses(block.Arg(i), v)
	}
	for op := range block.Ops() {
		op.MoveBefore(before)
		r.work.add(op)
	}
	block.Erase()
}

func (r *Rewriter) noteUsers(v *ir.Value) {
	for use := range v.Uses() {
		r.work.add(use.Owner())
	}
}

// noteSources notes the ops that would be left dead, or with one user, without op.
func (r *Rewriter) noteSources(op *ir.Operation) {
	for i := range op.NumOperands() {
		if v := op.Operand(i); v.DefiningOp() != nil && hasFewUsers(v, op) {
			r.work.add(v.DefiningOp())
		}
	}
}

// hasFewUsers reports whether at most one op besides user may use v. It looks only at
// the first uses, since a switch may pass v to each of thousands of cases.
func hasFewUsers(v *ir.Value, user *ir.Operation) bool {
	var other *ir.Operation
	left := 32
	for use := range v.Uses() {
		if left--; left == 0 {
			break
		}
		if owner := use.Owner(); owner != user && owner != other {
			if other != nil {
				return false
			}
			other = owner
		}
	}
	return true
}
