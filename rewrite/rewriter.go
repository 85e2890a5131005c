package rewrite

import (
	"github.com/gomlir/gomlir/internal/effects"
	"github.com/gomlir/gomlir/ir"
)

// A Rewriter changes IR on behalf of a [Pattern]. Give its Builder to the constructors
// of ops.
//
// Under [Apply] it notes each op that a change may have made simpler. A change that is
// made around it is not lost, but what follows from that is found only in the next round.
type Rewriter struct {
	*ir.Builder
	work    *worklist // nil unless Apply drives it
	effects effects.Cache
	eager   bool // see plainRounds
	err     error
}

// NewRewriter returns a Rewriter that no driver watches, for a pass that goes through
// the IR in its own way. It creates ops with b.
func NewRewriter(b *ir.Builder) *Rewriter { return &Rewriter{Builder: b} }

// Try runs p on op if it is for that kind of op, and reports whether it changed the IR.
// If p fails, [Rewriter.Err] gives the cause.
func (r *Rewriter) Try(p Pattern, op *ir.Operation) bool {
	if p.Op != "" && p.Op != op.Name() {
		return false
	}
	r.at(op)
	return p.Rewrite(r, op)
}

// at makes r create ops before op, and at its location.
func (r *Rewriter) at(op *ir.Operation) {
	r.Before(op)
	r.SetLoc(op.Loc())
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
	b := op.Block()
	if b != nil && b.First() == op && op.Next() == b.Last() {
		r.noteChanged(b) // its body is left empty
	}
	r.noteAllSources(op)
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

// Fail ends the driver's work with err, which is given the location of the pattern's op
// if it is not an [*ir.Diagnostic]. It returns false, for the pattern to return.
func (r *Rewriter) Fail(err error) bool {
	if r.err == nil {
		r.err = err
	}
	return false
}

// Err returns the first error given to [Rewriter.Fail], or nil.
func (r *Rewriter) Err() error { return r.err }

func (r *Rewriter) noteAllSources(op *ir.Operation) {
	if op.NumRegions() == 0 || r.work == nil {
		r.noteSources(op)
		return
	}
	for inner := range op.WalkPostOrder() {
		r.noteSources(inner)
	}
}

func (r *Rewriter) noteUsers(v *ir.Value) {
	if r.work == nil {
		return
	}
	for use := range v.Uses() {
		r.work.add(use.Owner())
	}
}

// noteSources notes the ops that would be left dead, or with one user, without op.
func (r *Rewriter) noteSources(op *ir.Operation) {
	if r.work == nil {
		return
	}
	for i := range op.NumOperands() {
		if v := op.Operand(i); v.DefiningOp() != nil && hasFewUsers(v, op) {
			r.work.add(v.DefiningOp())
		}
	}
}

// hasFewUsers reports whether at most one op besides user may use v. It looks only at
// the first uses, since a switch may pass v to each of thousands of cases.
func hasFewUsers(v *ir.Value, user *ir.Operation) bool {
	if v.HasOneUse() {
		return true
	}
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
