package lower

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower/internal/tollvm"
	"github.com/gomlir/gomlir/types"
)

// expandMemRefs makes loops of what LLVM has no one instruction for.
func expandMemRefs() step {
	return onlyIf(copiesInPieces, convert.For("to loops", expandCopy)).and(onlyIf(multiplies, convert.For("to a loop", expandAtomic)))
}

func copiesInPieces(op *ir.Operation) bool {
	source, rankedSource := op.Operand(0).Type().(*types.MemRef)
	target, rankedTarget := op.Operand(1).Type().(*types.MemRef)
	return rankedSource != rankedTarget || rankedSource && (!tollvm.IsContiguous(source) || !tollvm.IsContiguous(target))
}

func expandCopy(r *convert.Rewriter, op memref.CopyOp) bool {
	b := r.Builder
	source, target := rankedAs(b, op.Source(), op.Target()), rankedAs(b, op.Target(), op.Source())
	fromZero(b, sizesOf(b, source)).each(b, func(at []*ir.Value) { memref.Store(b, memref.Load(b, source, at...), target, at...) })
	return replace(r, op.Op())
}

// rankedAs returns v with the shape of other, if it has no rank of its own.
func rankedAs(b *ir.Builder, v, other *ir.Value) *ir.Value {
	t, unranked := v.Type().(*types.UnrankedMemRef)
	if !unranked {
		return v
	}
	shape := other.Type().(*types.MemRef).Shape()
	layout := attr.StridedOf(b.Context(), types.Dynamic, slices.Repeat([]int64{types.Dynamic}, len(shape))...)
	return memref.Cast(b, types.MemRefOf(t.Element(), shape...).WithLayout(layout).WithMemorySpace(t.MemorySpace()), v)
}

func multiplies(op *ir.Operation) bool {
	update, _ := ir.As[memref.AtomicRMWOp](op)
	return update.Kind() == arith.AtomicRMWMulf || update.Kind() == arith.AtomicRMWMuli
}

func expandAtomic(r *convert.Rewriter, op memref.AtomicRMWOp) bool {
	b := r.Builder
	return replace(r, op.Op(), memref.GenericAtomicRMW(b, op.Memref(), op.Indices(), func(entry *ir.Block) {
		memref.AtomicYield(b, updates[op.Kind()].combine(b, entry.AddArg(op.Value().Type(), b.Loc()), op.Value()))
	}))
}

// expandRealloc moves a buffer only if it must grow.
func expandRealloc() step {
	return always(convert.For("to alloc and copy", func(r *convert.Rewriter, op memref.ReallocOp) bool {
		b, source, t := r.Builder, op.Source(), op.Result().Type().(*types.MemRef)
		dynamic := op.Op().Operands()[1:]
		prefix := func(t *types.MemRef, of *ir.Value, size []*ir.Value) *ir.Value {
			return memref.ReinterpretCast(b, t, of, nil, size, nil, []int64{0}, t.Shape(), []int64{1})
		}
		old := sizeOf(b, source, 0)
		return replace(r, op.Op(), scf.IfElse(b, arith.CmpI(b, arith.CmpIUlt, old, indices(b, t.Shape(), dynamic)[0]), func() []*ir.Value {
			larger := memref.Alloc(b, t, dynamic...)
			larger.DefiningOp().SetProperty("alignment", op.Op().Property("alignment"))
			memref.Copy(b, source, prefix(types.MemRefOf(t.Element(), types.Dynamic).WithMemorySpace(t.MemorySpace()), larger, []*ir.Value{old}))
			memref.Dealloc(b, source)
			return []*ir.Value{larger}
		}, func() []*ir.Value { return []*ir.Value{prefix(t, source, dynamic)} })...)
	}))
}

// lowerBufferOps says in memref those ops of bufferization that take only buffers.
func lowerBufferOps() step {
	return always(convert.For("to alloc and copy", lowerClone), convert.For("to conditions", lowerDealloc))
}

func lowerClone(r *convert.Rewriter, op bufferization.CloneOp) bool {
	b := r.Builder
	t, ranked := op.Output().Type().(*types.MemRef)
	if !ranked {
		return cloneUnranked(r, op)
	}
	plain := types.MemRefOf(t.Element(), t.Shape()...).WithMemorySpace(t.MemorySpace())
	have, _, _ := memref.Strides(plain)
	want, offset, strided := memref.Strides(t)
	agree := func(have, want int64) bool { return have == want || want == types.Dynamic }
	if !strided || !agree(0, offset) || !slices.EqualFunc(have, want, agree) {
		return r.Decline("a new buffer cannot have the layout of %v", t)
	}
	var dynamic []*ir.Value
	for dim, size := range t.Shape() {
		if size == types.Dynamic {
			dynamic = append(dynamic, sizeOf(b, op.Input(), dim))
		}
	}
	twin := memref.Alloc(b, plain, dynamic...)
	if memref.Copy(b, op.Input(), twin); plain != t {
		twin = memref.Cast(b, t, twin)
	}
	return replace(r, op.Op(), twin)
}

func cloneUnranked(r *convert.Rewriter, op bufferization.CloneOp) bool {
	b, input, t := r.Builder, op.Input(), op.Output().Type().(*types.UnrankedMemRef)
	rank, one := memref.Rank(b, input), arith.ConstantIndex(b, 1)
	shape := memref.Alloca(b, types.MemRefOf(rank.Type(), types.Dynamic), rank)
	total := fromZero(b, []*ir.Value{rank}).loop(b, []*ir.Value{one}, func(dim, total []*ir.Value) []*ir.Value {
		size := memref.Dim(b, input, dim[0])
		memref.Store(b, size, shape, dim...)
		return []*ir.Value{arith.MulI(b, total[0], size)}
	})
	twin := memref.Reshape(b, t, memref.Alloc(b, types.MemRefOf(t.Element(), types.Dynamic).WithMemorySpace(t.MemorySpace()), total...), shape)
	memref.Copy(b, input, twin)
	return replace(r, op.Op(), twin)
}

// lowerDealloc frees each buffer that is owned and not retained, once. A retained buffer is
// owned if one that it aliases was.
func lowerDealloc(r *convert.Rewriter, op bufferization.DeallocOp) bool {
	b, owned := r.Builder, op.Conditions()
	addresses := func(buffers []*ir.Value) []*ir.Value {
		for i, v := range buffers {
			buffers[i] = memref.ExtractAlignedPointerAsIndex(b, v)
		}
		return buffers
	}
	candidates, retained := addresses(op.Memrefs()), addresses(op.Retained())
	no, yes := arith.ConstantBool(b, false), arith.ConstantBool(b, true)
	results := slices.Repeat([]*ir.Value{no}, len(retained))
	for i, buffer := range op.Memrefs() {
		spared := no
		for j, other := range retained {
			same := arith.CmpI(b, arith.CmpIEq, candidates[i], other)
			spared, results[j] = arith.OrI(b, spared, same), arith.OrI(b, results[j], arith.AndI(b, same, owned[i]))
		}
		for j, earlier := range candidates[:i] {
			spared = arith.OrI(b, spared, arith.AndI(b, owned[j], arith.CmpI(b, arith.CmpIEq, candidates[i], earlier)))
		}
		scf.When(b, arith.AndI(b, owned[i], arith.XOrI(b, spared, yes)), func() { memref.Dealloc(b, buffer) })
	}
	return replace(r, op.Op(), results...)
}
