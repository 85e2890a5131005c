package loops

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
)

// maxSpeculated is how many ops cost less than a branch that is often predicted wrongly.
const maxSpeculated = 8

// An indexRange is the values of a loop's counter, as an index of a dimension of a buffer.
type indexRange struct {
	buffer, lower, upper *ir.Value
	dimension            int
}

// holds creates the test that all of r lies within the buffer.
func (r indexRange) holds(b *ir.Builder) *ir.Value {
	size := memref.Dim(b, r.buffer, arith.ConstantIndex(b, int64(r.dimension)))
	return arith.AndI(b, arith.CmpI(b, arith.CmpISge, r.lower, arith.ConstantIndex(b, 0)), arith.CmpI(b, arith.CmpISle, r.upper, size))
}

// flatten has both branches of a short scf.if run, and selects between their results.
func (n *nest) flatten(op *ir.Operation) (changed bool) {
	if op.NumResults() == 0 || slices.ContainsFunc(op.ResultTypes(), func(t ir.Type) bool { return laneBits(t) == 0 }) {
		return false
	}
	var moved []*ir.Operation
	yes, no := op.Region(0).Entry(), op.Region(1).Entry()
	for _, branch := range [...]*ir.Block{yes, no} {
		moved = slices.AppendSeq(moved, branch.Ops())
		moved = moved[:len(moved)-1]
	}
	ranges, ok := n.rangesFor(moved)
	if !ok {
		return false
	}
	n.ranges = append(n.ranges, ranges...)
	for _, inner := range moved {
		inner.MoveBefore(op)
	}
	n.b.Before(op)
	n.b.SetLoc(op.Loc())
	for i, result := range op.Results() {
		result.ReplaceAllUses(n.choose(op.Operand(0), yes.Last().Operand(i), no.Last().Operand(i)))
	}
	op.Erase()
	for _, inner := range slices.Backward(moved) {
		if !slices.ContainsFunc(inner.Results(), (*ir.Value).HasUses) {
			inner.Erase()
		}
	}
	return true
}

// rangesFor returns what must hold for ops to be safe on every turn, and false if they are not, or are too dear.
func (n *nest) rangesFor(ops []*ir.Operation) (ranges []indexRange, ok bool) {
	if len(ops) > maxSpeculated {
		return nil, false
	}
	for _, op := range ops {
		a, accesses := accessOf(op)
		if a.stored != nil || !accesses && (!isPure(op) || !define.Speculatable(op) || op.OpName().Dialect() != "arith") {
			return nil, false
		}
		for d, index := range a.indices {
			loop, ok := ir.As[scf.ForOp](index.Block().Parent())
			if !ok || index != loop.Region().Entry().Arg(0) || loop.UnsignedCmp() || within(loop.LowerBound(), n.choice) || within(loop.UpperBound(), n.choice) {
				return nil, false
			}
			ranges = append(ranges, indexRange{a.buffer, loop.LowerBound(), loop.UpperBound(), d})
		}
	}
	return ranges, true
}

// choose creates a select. Where one choice adds to the other it selects what is added, so that
// a sum stays one.
func (n *nest) choose(condition, yes, no *ir.Value) *ir.Value {
	b := n.b
	if term := addedTo(yes, no); term != nil {
		return arith.AddI(b, no, arith.Select(b, condition, term, arith.ConstantInt(b, no.Type(), 0)))
	}
	if term := addedTo(no, yes); term != nil {
		return arith.AddI(b, yes, arith.Select(b, condition, arith.ConstantInt(b, yes.Type(), 0), term))
	}
	return arith.Select(b, condition, yes, no)
}

// addedTo returns what sum has more than v, or nil.
func addedTo(sum, v *ir.Value) *ir.Value {
	if op := sum.DefiningOp(); op != nil && op.Name() == "arith.addi" {
		if i := slices.Index(op.Operands(), v); i >= 0 {
			return op.Operand(1 - i)
		}
	}
	return nil
}
