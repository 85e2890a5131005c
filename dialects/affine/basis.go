package affine

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// basisOf returns the size for each of n indices. That of the first is noBound
// where the op leaves it out.
func basisOf(op *ir.Operation, n int) match.List {
	basis := match.Read(op, "static_basis", "dynamic_basis")
	if len(basis) < n {
		return append(match.List{noBound}, basis...)
	}
	return basis
}

var noBound = match.Number(types.Dynamic)

func stated(basis match.List) match.List {
	if len(basis) > 0 && basis[0] == noBound {
		return basis[1:]
	}
	return basis
}

func linearize(b *ir.Builder, indices []*ir.Value, basis match.List, disjoint bool) *ir.Value {
	v := LinearizeIndex(b, indices, stated(basis).Values(), stated(basis).Static())
	v.DefiningOp().SetProperty("disjoint", stored.OfFlag(b.Context(), disjoint))
	return v
}

func delinearize(b *ir.Builder, v *ir.Value, basis match.List) []*ir.Value {
	return DelinearizeIndex(b, slices.Repeat([]ir.Type{v.Type()}, len(basis)), v, stated(basis).Values(), stated(basis).Static()).MultiIndex()
}

func foldDelinearizeIndex(op DelinearizeIndexOp) []define.Folded {
	folded := make([]define.Folded, op.Op().NumResults())
	if len(folded) == 1 {
		return define.FoldTo(op.LinearIndex())
	}
	n, ok := match.Int(op.LinearIndex())
	for i, size := range slices.Backward(basisOf(op.Op(), len(folded)).Folded(1)) {
		if ok = ok && (i == 0 || size.Value == nil); ok {
			part := n
			if i > 0 {
				n = floorDiv(n, size.N)
				part -= n * size.N
			}
			folded[i].Constant = attr.Index(op.Op().Context(), part)
		}
	}
	if !ok || len(folded) == 0 {
		return nil
	}
	return folded
}

func foldLinearizeIndex(op LinearizeIndexOp) []define.Folded {
	if indices := op.MultiIndex(); len(indices) == 1 {
		return define.FoldTo(indices[0])
	}
	indices, ok := match.Ints(op.MultiIndex())
	var n int64
	for i, size := range basisOf(op.Op(), len(op.MultiIndex())).Folded(1) {
		if !ok || i > 0 && size.Value != nil {
			return nil
		}
		n = n*size.N + indices[i]
	}
	return match.ToIndex(op.Op(), n)
}

func takeInSizes(r *rewrite.Rewriter, op *ir.Operation) bool {
	basis := match.Read(op, "static_basis", "dynamic_basis")
	return !slices.Equal(basis, basis.Folded(1)) && match.Try(r, op, func() { basis.Folded(1).Write(op, "static_basis", "dynamic_basis") })
}

func basisPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("drop sizes of one", dropUnitResults),
		rewrite.For("undo a linearization", cancelTail),
		match.Rule("undo a delinearization", cancelRuns),
		match.Rule("drop indices that are zero", dropZeroIndices),
	}
}

func dropUnitResults(r *rewrite.Rewriter, op DelinearizeIndexOp) bool {
	basis := basisOf(op.Op(), op.Op().NumResults())
	unit := match.Map(basis, func(size match.Index) bool { return size.Is(1) })
	if !slices.Contains(unit, true) {
		return false
	}
	zero, results := arith.ConstantIndex(r.Builder, 0), make([]*ir.Value, len(basis))
	var kept []*ir.Value
	if rest := match.Without(basis, unit); rest != nil {
		kept = delinearize(r.Builder, op.LinearIndex(), rest)
	}
	for i := range results {
		results[i] = zero
		if !unit[i] {
			results[i], kept = kept[0], kept[1:]
		}
	}
	r.Replace(op.Op(), results...)
	return true
}

// cancelTail takes the last results straight from a disjoint linearization.
func cancelTail(r *rewrite.Rewriter, op DelinearizeIndexOp) bool {
	source, ok := match.Def[LinearizeIndexOp](op.LinearIndex())
	if !ok || !source.Disjoint() {
		return false
	}
	indices := source.MultiIndex()
	from, to := basisOf(source.Op(), len(indices)), basisOf(op.Op(), op.Op().NumResults())
	i, j := len(from), len(to)
	for i > 0 && j > 0 && from[i-1].Equal(to[j-1]) && (i > 1) == (j > 1) {
		i, j = i-1, j-1
	}
	var tail []*ir.Value
	if i < len(from) {
		tail = indices[i:]
	} else if i > 1 && from[i-1].Value == nil { // the last index may be several results
		product := int64(1)
		for j > 1 && to[j-1].Value == nil && product < from[i-1].N {
			j, product = j-1, product*to[j-1].N
		}
		if product != from[i-1].N || len(to)-j < 2 {
			return false
		}
		i--
		head := delinearize(r.Builder, linearize(r.Builder, indices[:i], from[:i], true), to[:j])
		r.Replace(op.Op(), append(head, delinearize(r.Builder, indices[i], to[j:])...)...)
		return true
	}
	if tail == nil {
		return false
	}
	var head []*ir.Value
	if j > 0 {
		head = delinearize(r.Builder, linearize(r.Builder, indices[:i], from[:i], true), to[:j])
	}
	r.Replace(op.Op(), append(head, tail...)...)
	return true
}

// cancelRuns makes one index of several in a row that a delinearization gives with the same sizes.
func cancelRuns(r *rewrite.Rewriter, op LinearizeIndexOp) *ir.Value {
	indices := op.MultiIndex()
	basis := basisOf(op.Op(), len(indices))
	for i, v := range indices {
		source, ok := match.Def[DelinearizeIndexOp](v)
		if !ok {
			continue
		}
		parts, j := source.MultiIndex(), v.Index()
		sizes := basisOf(source.Op(), len(parts))
		if !basis[i].Equal(sizes[j]) && (i > 0 || !op.Disjoint() && (j > 0 || basis[0] != noBound && sizes[0] != noBound)) {
			continue
		}
		n := 1
		for i+n < len(indices) && j+n < len(parts) && indices[i+n] == parts[j+n] && basis[i+n].Equal(sizes[j+n]) {
			n++
		}
		if n < 2 || j > 0 && !basis[i].Equal(sizes[j]) && basis[i] != noBound {
			continue
		}
		r.Before(source.Op())
		whole, size := source.LinearIndex(), productOf(r.Builder, sizes[j:j+n])
		if n < len(parts) {
			merged := delinearize(r.Builder, whole, slices.Concat(sizes[:j], match.List{size}, sizes[j+n:]))
			whole = merged[j]
			r.Replace(source.Op(), slices.Concat(merged[:j], delinearize(r.Builder, whole, sizes[j:j+n]), merged[j+1:])...)
		}
		r.Before(op.Op())
		if basis[i] == noBound {
			size = noBound
		}
		indices = op.MultiIndex()
		return linearize(r.Builder, slices.Replace(indices, i, i+n, whole), slices.Replace(basisOf(op.Op(), len(op.MultiIndex())), i, i+n, size), op.Disjoint())
	}
	return nil
}

func productOf(b *ir.Builder, sizes match.List) match.Index {
	if sizes[0] == noBound {
		return noBound
	}
	a := applied{ctx: b.Context()}
	product := affinemap.Constant(a.ctx, 1)
	for _, size := range sizes.Folded(1) {
		if size.Value == nil {
			product = product.Mul(affinemap.Constant(a.ctx, size.N))
		} else {
			product = product.Mul(a.add(affinemap.KindSymbol, size.Value))
		}
	}
	a.exprs = []*affinemap.Expr{product}
	if a.symbols == nil {
		return match.Number(product.Value())
	}
	return match.IndexOf(Apply(b, a.asMap(), a.symbols...))
}

func dropZeroIndices(r *rewrite.Rewriter, op LinearizeIndexOp) *ir.Value {
	indices := op.MultiIndex()
	basis, drop := basisOf(op.Op(), len(indices)), make([]bool, len(indices))
	if len(indices) > 1 && fold.Is(indices[0], 0) {
		return linearize(r.Builder, indices[1:], basis[1:], op.Disjoint())
	}
	for i, v := range indices {
		drop[i] = basis[i].Is(1) && (op.Disjoint() || fold.Is(v, 0))
	}
	switch {
	case !slices.Contains(drop, true):
		return nil
	case match.All(drop, true):
		return arith.ConstantIndex(r.Builder, 0)
	}
	return linearize(r.Builder, match.Without(indices, drop), match.Without(basis, drop), op.Disjoint())
}

// relinearized returns a with the index that was delinearized in place of its parts, where
// those occur only in the sum that puts them together again.
func (a applied) relinearized() applied {
	for _, v := range a.inputs() {
		source, ok := match.Def[DelinearizeIndexOp](v)
		if !ok || v.Index() != 0 || len(source.DynamicBasis()) > 0 {
			continue
		}
		// With the last part written as the whole less the others, those others must cancel.
		parts, wider := source.MultiIndex(), a
		wider.dims = slices.Clip(a.dims)
		last, weight := wider.add(affinemap.KindDim, source.LinearIndex()), int64(1)
		leaves := make(map[*ir.Value]*affinemap.Expr)
		a.rebind(func(_ *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr { leaves[v] = old; return old })
		if slices.ContainsFunc(parts, func(part *ir.Value) bool { return leaves[part] == nil }) {
			continue
		}
		for i, size := range slices.Backward(basisOf(source.Op(), len(parts))[1:]) {
			weight *= size.N
			last = last.Sub(leaves[parts[i]].Mul(affinemap.Constant(a.ctx, weight)))
		}
		wider = wider.rebind(func(to *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr {
			if same := to.add(old.Kind(), v); v != parts[len(parts)-1] {
				return same
			}
			return last
		}).mapped(simplified)
		if !slices.ContainsFunc(parts, func(part *ir.Value) bool {
			return slices.ContainsFunc(wider.exprs, func(e *affinemap.Expr) bool { return e.Contains(leaves[part]) })
		}) {
			return wider
		}
	}
	return a
}
