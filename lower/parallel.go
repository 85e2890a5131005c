package lower

import (
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// forallToFor runs the iterations of each scf.forall in turn.
func forallToFor() step { return always(convert.For("to loops", serializeForall)) }

// bounds are those of a nest of loops, from the outermost.
type bounds struct{ lower, upper, steps []*ir.Value }

// fromZero returns the bounds of loops that count up to the sizes.
func fromZero(b *ir.Builder, sizes []*ir.Value) bounds {
	n := bounds{upper: sizes}
	if len(sizes) > 0 {
		zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
		for range sizes {
			n.lower, n.steps = append(n.lower, zero), append(n.steps, one)
		}
	}
	return n
}

// loop creates the loops, which carry values from each run of body to the next.
func (n bounds) loop(b *ir.Builder, initial []*ir.Value, body func(counters, carried []*ir.Value) []*ir.Value) []*ir.Value {
	counters := make([]*ir.Value, len(n.upper))
	var nest func(depth int, carried []*ir.Value) []*ir.Value
	nest = func(depth int, carried []*ir.Value) []*ir.Value {
		if depth == len(counters) {
			return body(counters, carried)
		}
		return scf.LoopWith(b, n.lower[depth], n.upper[depth], n.steps[depth], carried, func(i *ir.Value, carried []*ir.Value) []*ir.Value {
			counters[depth] = i
			return nest(depth+1, carried)
		})
	}
	return nest(0, initial)
}

// each is loop with no values to carry.
func (n bounds) each(b *ir.Builder, body func(counters []*ir.Value)) {
	n.loop(b, nil, func(counters, _ []*ir.Value) []*ir.Value {
		body(counters)
		return nil
	})
}

// splice moves the ops of block but its terminator to where r is inserting, with args in place
// of its arguments. It returns what the terminator was given.
func splice(r *convert.Rewriter, block *ir.Block, args ...*ir.Value) []*ir.Value {
	for i, arg := range args {
		r.ReplaceUses(block.Arg(i), arg)
	}
	for block.First() != block.Last() {
		r.Move(block.First())
	}
	return block.Last().Operands()
}

// indices returns a list of which each entry that is types.Dynamic is the next of some values.
func indices(b *ir.Builder, static []int64, dynamic []*ir.Value) []*ir.Value {
	values := make([]*ir.Value, len(static))
	for i, n := range static {
		if n == types.Dynamic {
			values[i], dynamic = dynamic[0], dynamic[1:]
		} else {
			values[i] = arith.ConstantIndex(b, n)
		}
	}
	return values
}

func serializeForall(r *convert.Rewriter, op scf.ForallOp) bool {
	if len(op.Outputs()) > 0 {
		return r.Decline("its results are tensors, which must first become buffers")
	}
	b := r.Builder
	bounds{
		indices(b, op.StaticLowerBound(), op.DynamicLowerBound()),
		indices(b, op.StaticUpperBound(), op.DynamicUpperBound()),
		indices(b, op.StaticStep(), op.DynamicStep()),
	}.each(b, func(counters []*ir.Value) { splice(r, op.Region().Entry(), counters...) })
	return replace(r, op.Op())
}

func serializeParallel(r *convert.Rewriter, op scf.ParallelOp) bool {
	body := op.Region().Entry()
	results := bounds{op.LowerBound(), op.UpperBound(), op.Step()}.loop(r.Builder, op.InitVals(), func(counters, carried []*ir.Value) []*ir.Value {
		values := splice(r, body, counters...)
		for i, reduction := range body.Last().Regions() {
			values[i] = splice(r, reduction.Entry(), carried[i], values[i])[0]
		}
		return values
	})
	return replace(r, op.Op(), results...)
}

// scopeAllocas keeps the stack from growing with each iteration of a loop whose body allocates
// on it: that memory lasts only for the iteration, but branches do not say so. One of a fixed
// size moves to the start of its function. Otherwise the body gets a memref.alloca_scope.
func scopeAllocas(module *ir.Operation) {
	var bodies []*ir.Block
	scoped := make(map[*ir.Block]bool)
	var visit func(op *ir.Operation, entry, loop *ir.Block)
	visit = func(op *ir.Operation, entry, loop *ir.Block) {
		for _, region := range op.Regions() {
			switch op.Name() {
			case "func.func", "llvm.func":
				entry, loop = region.Entry(), nil
			case "scf.for", "scf.forall", "scf.parallel", "affine.for", "affine.parallel":
				loop = region.Entry()
			case "memref.alloca_scope":
				loop = nil
			}
			for block := range region.Blocks() {
				for inner := range block.Ops() {
					switch _, alloca := ir.As[memref.AllocaOp](inner); {
					case inner.NumRegions() > 0:
						visit(inner, entry, loop)
					case !alloca || loop == nil || entry == nil:
					case inner.NumOperands() == 0:
						entry.Prepend(inner)
					case !scoped[loop]:
						scoped[loop], bodies = true, append(bodies, loop)
					}
				}
			}
		}
	}
	visit(module, nil, nil)
	for _, body := range bodies {
		enclose(body)
	}
}

// enclose puts the ops of a block but its terminator in a memref.alloca_scope.
func enclose(body *ir.Block) {
	end, b := body.Last(), ir.NewBuilder(body.Last().Context())
	if end.NumRegions() > 0 && end.NumOperands() > 0 {
		return // reductions may use any value of the body
	}
	b.Before(end)
	b.SetLoc(body.Parent().Loc())
	scope := memref.AllocaScope(b, end.OperandTypes(), func(*ir.Block) {
		for body.First() != end {
			b.Insert(body.First())
		}
		memref.AllocaScopeReturn(b, end.Operands()...)
	})
	end.SetOperands(scope.Results()...)
}
