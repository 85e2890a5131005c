package bufferization

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// foldToTensor undoes a to_buffer just before it, since nothing can have written in between.
func foldToTensor(op ToTensorOp) []define.Folded {
	if inner, ok := match.Def[ToBufferOp](op.Buffer()); ok && inner.Op().Next() == op.Op() {
		return match.Same(op.Op(), inner.Tensor())
	}
	return nil
}

func foldToBuffer(op ToBufferOp) []define.Folded {
	if inner, ok := match.Def[ToTensorOp](op.Tensor()); ok {
		return match.Same(op.Op(), inner.Buffer())
	}
	return nil
}

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return match.Guarded("arith memref tensor",
		match.Each("drop casts", "bufferization", "clone dealloc", match.DropMemRefCasts),
		[]rewrite.Pattern{
			rewrite.For("take in constant sizes", func(r *rewrite.Rewriter, op AllocTensorOp) bool {
				sizes, changed := match.SharperSizes(op.Op(), "dynamic_sizes")
				return changed && match.Retype(r, op.Op(), tensor.Cast, func() {
					define.SetOperands(op.Op(), "dynamic_sizes", sizes.Values()...)
					op.Result().SetType(op.Result().Type().(*types.Tensor).WithShape(sizes.Static()...))
				})
			}),
			rewrite.For("drop casts", func(r *rewrite.Rewriter, op MaterializeInDestinationOp) bool {
				return match.DropTensorCasts(r, op.Op(), "dest", tensor.Cast)
			}),
			match.Rule("find a size", findTensorDim),
			match.Rule("find a size", func(r *rewrite.Rewriter, op memref.DimOp) *ir.Value {
				if inner, ok := match.Def[ToBufferOp](op.Source()); ok {
					return tensor.Dim(r.Builder, inner.Tensor(), op.Index())
				}
				return nil
			}),
			match.Rule("read the tensor", func(r *rewrite.Rewriter, op memref.LoadOp) *ir.Value {
				if inner, ok := match.Def[ToBufferOp](op.Memref()); ok && (inner.ReadOnly() || isOnlyRead(op.Memref())) {
					return tensor.Extract(r.Builder, inner.Tensor(), op.Indices()...)
				}
				return nil
			}),
			match.Rule("convert the source", convertSource),
			match.Rule("drop a needless copy", dropClone),
			rewrite.For("simplify the lists", simplifyDealloc),
		})
}

// isOnlyRead reports whether nothing can write through a memref.
func isOnlyRead(v *ir.Value) bool {
	n := 0
	for use := range v.Uses() {
		if name := use.Owner().Name(); n > match.Reach || name != (memref.LoadOp{}).OpName() && name != (memref.DimOp{}).OpName() {
			return false
		}
		n++
	}
	return true
}

func findTensorDim(r *rewrite.Rewriter, op tensor.DimOp) *ir.Value {
	if inner, ok := match.Def[ToTensorOp](op.Source()); ok {
		return memref.Dim(r.Builder, inner.Buffer(), op.Index())
	}
	alloc, isAlloc := match.Def[AllocTensorOp](op.Source())
	i, ok := match.DimOf(op.Op())
	switch {
	case !isAlloc || !ok:
		return nil
	case alloc.Copy() != nil:
		return match.SetOperand(r, op.Op(), 0, alloc.Copy())
	}
	return match.ListOf(match.Shape(op.Source()), alloc.DynamicSizes())[i].Value
}

// castIfValid creates a memref.cast if that is valid, and otherwise returns nil.
func castIfValid(r *rewrite.Rewriter, t ir.Type, v *ir.Value) *ir.Value {
	cast := match.Cast(memref.Cast).To(r.Builder, t, v)
	if op := cast.DefiningOp(); cast != v && op.Definition().Verify(op) != nil {
		r.Erase(op)
		return nil
	}
	return cast
}

func convertSource(r *rewrite.Rewriter, op ToBufferOp) *ir.Value {
	to, isRanked := op.Buffer().Type().(*types.MemRef)
	if cast, ok := match.Def[tensor.CastOp](op.Tensor()); ok && isRanked {
		if t, ok := cast.Source().Type().(*types.Tensor); ok && t.Rank() == to.Rank() {
			own := types.MemRefOf(t.Element(), t.Shape()...).WithLayout(to.Layout()).WithMemorySpace(to.MemorySpace())
			buffer := ToBuffer(r.Builder, own, cast.Source())
			buffer.DefiningOp().CopyAttributes(op.Op())
			if v := castIfValid(r, to, buffer); v != nil {
				return v
			}
			r.Erase(buffer.DefiningOp())
		}
	}
	inner, ok := match.Def[ToTensorOp](op.Tensor())
	if !ok {
		return nil
	}
	source := inner.Buffer()
	from, fromRanked := source.Type().(*types.MemRef)
	if !isRanked {
		return castIfValid(r, op.Buffer().Type(), source)
	} else if !fromRanked {
		return nil
	}
	if implies(from, to) {
		if v := castIfValid(r, to, source); v != nil {
			return v
		}
	}
	if strides, offset, ok := strided.Of(to); !strided.IsIdentity(to) && (!ok || offset == types.Dynamic || slices.Contains(strides, types.Dynamic)) {
		return nil // no allocation has that layout
	}
	var sizes []*ir.Value
	for i, size := range to.Shape() {
		if size == types.Dynamic {
			sizes = append(sizes, memref.Dim(r.Builder, source, arith.ConstantIndex(r.Builder, int64(i))))
		}
	}
	own := memref.Alloc(r.Builder, to, sizes...)
	memref.Copy(r.Builder, source, own)
	return own
}

// implies reports whether a memref is sure to have another's strides and offset, where those are stated.
func implies(from, to *types.MemRef) bool {
	a, x, aOK := strided.Of(from)
	b, y, bOK := strided.Of(to)
	return aOK && bOK && slices.EqualFunc(append(a, x), append(b, y), func(has, stated int64) bool { return has != types.Dynamic || stated == types.Dynamic })
}

// freeOf returns the one memref.dealloc of v, or nil, and false if there are several.
func freeOf(v *ir.Value) (free *ir.Operation, ok bool) {
	for use := range v.Uses() {
		if _, frees := ir.As[memref.DeallocOp](use.Owner()); frees && free != nil {
			return nil, false
		} else if frees {
			free = use.Owner()
		}
	}
	return free, true
}

// dropClone uses the source of a copy where one of the two is freed before either can change.
func dropClone(r *rewrite.Rewriter, op CloneOp) *ir.Value {
	source, own := op.Input(), op.Output()
	ownFree, ownOK := freeOf(own)
	sourceFree, sourceOK := freeOf(source)
	free := op.Op().Next()
	for steps := 0; free != nil && free != ownFree && free != sourceFree; steps++ {
		accesses, known := define.EffectsOf(free)
		if !known || steps > 4*match.Reach || slices.ContainsFunc(accesses, func(a define.Access) bool { return a.Effect&(define.Free|define.Write) != 0 }) {
			return nil
		}
		free = free.Next()
	}
	if !ownOK || !sourceOK || free == nil {
		return nil
	}
	v := castIfValid(r, own.Type(), source)
	if v != nil {
		r.Erase(free)
	}
	return v
}

// simplifyDealloc drops the memrefs that are never freed, and those that are listed twice.
func simplifyDealloc(r *rewrite.Rewriter, dealloc DeallocOp) bool {
	op := dealloc.Op()
	for i, v := range dealloc.Memrefs() {
		if alloc := match.Named(v, "memref.alloc"); alloc != nil && v.HasOneUse() { // nothing can tell that it was ever there
			r.Modify(op, func() {
				define.SetOperands(op, "conditions", slices.Delete(dealloc.Conditions(), i, i+1)...)
				define.SetOperands(op, "memrefs", slices.Delete(dealloc.Memrefs(), i, i+1)...)
			})
			return true
		}
	}
	var memrefs, conditions, retained []*ir.Value
	at := make(map[*ir.Value]int)
	for i, v := range dealloc.Memrefs() {
		if parts, ok := match.Def[memref.ExtractStridedMetadataOp](v); ok && match.Named(parts.Source(), "memref.alloc") != nil {
			v = parts.Source()
		}
		switch j, listed := at[v]; {
		case fold.Is(op.Operand(len(dealloc.Memrefs())+i), 0):
		case listed:
			conditions[j] = arith.OrI(r.Builder, conditions[j], dealloc.Conditions()[i])
		default:
			at[v], memrefs, conditions = len(memrefs), append(memrefs, v), append(conditions, dealloc.Conditions()[i])
		}
	}
	if memrefs == nil {
		r.Replace(op, match.Map(op.Results(), func(*ir.Value) *ir.Value { return arith.ConstantBool(r.Builder, false) })...)
		return true
	}
	clear(at)
	for _, v := range dealloc.Retained() {
		if _, listed := at[v]; !listed {
			at[v], retained = len(retained), append(retained, v)
		}
	}
	if slices.Equal(memrefs, dealloc.Memrefs()) && len(retained) == op.NumResults() {
		return false
	}
	smaller := Dealloc(r.Builder, memrefs, conditions, retained...).Op()
	r.Replace(op, match.Map(dealloc.Retained(), func(v *ir.Value) *ir.Value { return smaller.Result(at[v]) })...)
	return true
}
