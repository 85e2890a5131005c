package memref

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	reshaper := match.Reshaper{Dialect: "memref", Expand: ExpandShape, Collapse: CollapseShape, Cast: Cast}
	return match.Guarded("arith",
		match.Each("drop casts", "memref", "atomic_rmw view cast copy dealloc dma_start dma_wait load prefetch store", match.DropMemRefCasts),
		match.Each("take in constant sizes", "memref", "alloc alloca view", sharpenSizes),
		match.Each("drop what is never read", "memref", "alloc alloca realloc", dropUnread),
		match.Each("join reshapes", "memref", "expand_shape collapse_shape", reshaper.Join),
		[]rewrite.Pattern{
			rewrite.For("inline a scope", inlineScope),
			rewrite.For("hoist allocations", hoistAllocations),
			rewrite.For("drop a needless copy", func(r *rewrite.Rewriter, op CopyOp) bool {
				needless := op.Source() == op.Target() || slices.Contains(match.Shape(op.Source()), 0) || slices.Contains(match.Shape(op.Target()), 0)
				if needless {
					r.Erase(op.Op())
				}
				return needless
			}),
			match.Rule("find a size", findDim),
			match.Rule("join casts", func(r *rewrite.Rewriter, op MemorySpaceCastOp) *ir.Value {
				if inner, ok := match.Def[MemorySpaceCastOp](op.Source()); ok && inner != op {
					return match.SetOperand(r, op.Op(), 0, inner.Source())
				}
				return nil
			}),
			match.Rule("join transpositions", func(r *rewrite.Rewriter, op TransposeOp) *ir.Value {
				if inner, ok := match.Def[TransposeOp](op.In()); ok && inner != op {
					op.Op().SetProperty("permutation", op.Permutation().Compose(inner.Permutation()))
					return match.SetOperand(r, op.Op(), 0, inner.In())
				}
				return nil
			}),
		},
		viewPatterns())
}

func sharpenSizes(r *rewrite.Rewriter, op *ir.Operation) bool {
	field, t := "dynamicSizes", ranked(op.Result(0))
	if _, isView := ir.As[ViewOp](op); isView {
		field = "sizes"
	}
	sizes, changed := match.SharperSizes(op, field)
	sharp := withShape(t, sizes.Static()).WithLayout(t.Layout())
	return changed && match.Retype(r, op, Cast, func() {
		define.SetOperands(op, field, sizes.Values()...)
		op.Result(0).SetType(sharp)
	})
}

// dropUnread erases an allocation that is only stored to and freed.
func dropUnread(r *rewrite.Rewriter, op *ir.Operation) bool {
	for use := range op.Result(0).Uses() {
		_, isStore := ir.As[StoreOp](use.Owner())
		if _, isFree := ir.As[DeallocOp](use.Owner()); !isFree && (!isStore || use.Index() == 0) || use.Owner().HasUnknownProperties() {
			return false
		}
	}
	realloc, isRealloc := ir.As[ReallocOp](op)
	for use := range op.Result(0).Uses() {
		if _, isFree := ir.As[DeallocOp](use.Owner()); isFree && isRealloc {
			match.SetOperand(r, use.Owner(), 0, realloc.Source()) // which is no longer freed otherwise
		} else {
			r.Erase(use.Owner())
		}
	}
	r.Erase(op)
	return true
}

// mayAllocate reports whether op, or one within it, may take memory from the stack around op.
func mayAllocate(op *ir.Operation) (found bool) {
	op.Inspect(func(inner *ir.Operation) bool {
		_, known := define.OwnEffectsOf(inner)
		_, isAlloca := ir.As[AllocaOp](inner)
		found = found || !known || isAlloca || inner.Name() == "llvm.alloca"
		return !found && (inner == op || !define.Has(inner, define.AutomaticAllocationScope))
	})
	return found
}

func isLastOfRegion(op *ir.Operation) bool {
	return op.Next() != nil && op.Next().Next() == nil && op.Block().Region().HasOneBlock()
}

func inlineScope(r *rewrite.Rewriter, scope AllocaScopeOp) bool {
	op := scope.Op()
	return (!mayAllocate(op) || define.Has(op.Parent(), define.AutomaticAllocationScope) && isLastOfRegion(op)) && match.Inline(r, op, scope.BodyRegion())
}

// hoistAllocations moves those of a scope at the end of nested ops out to the scope around them.
func hoistAllocations(r *rewrite.Rewriter, scope AllocaScopeOp) (changed bool) {
	outermost := scope.Op()
	for isLastOfRegion(outermost) && !define.Has(outermost.Parent(), define.AutomaticAllocationScope) && !outermost.Parent().Has(ir.IsolatedFromAbove) {
		outermost = outermost.Parent()
	}
	if outermost == scope.Op() || !isLastOfRegion(outermost) || !define.Has(outermost.Parent(), define.AutomaticAllocationScope) {
		return false
	}
	for op := range scope.BodyRegion().Entry().Ops() {
		if _, ok := ir.As[AllocaOp](op); ok && !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return match.Within(v, outermost) }) {
			r.Before(outermost)
			r.Move(op)
			changed = true
		}
	}
	return changed
}

// findDim loads a size from the shape that a reshape was given, as it was then.
func findDim(r *rewrite.Rewriter, op DimOp) *ir.Value {
	if _, known := match.DimOf(op.Op()); known && match.DropMemRefCasts(r, op.Op()) {
		return op.Result()
	}
	reshape, ok := match.Def[ReshapeOp](op.Source())
	if !ok {
		return nil
	}
	if index := op.Index(); index.Block() == reshape.Op().Block() && !index.Precedes(reshape.Op()) ||
		index.Block() != reshape.Op().Block() && (index.Block().Region() == reshape.Op().Block().Region() && !index.Block().IsEntry() || !index.Block().Region().Contains(reshape.Op())) {
		return nil
	}
	r.After(reshape.Op())
	size := BuildLoad(r.Builder).Memref(reshape.Shape()).Indices(op.Index()).Nontemporal(false).Build().Result()
	return match.Cast(arith.IndexCast).To(r.Builder, op.Result().Type(), size)
}
