package vector

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// These bound the elements of a constant that is made anew for each insertion, and of one
// that is made beside another which stays in use.
const largestChanged, largestShared = 1024, 256

// overwritten folds to the constant dest with part in a box whose corner is at offsets.
func overwritten(dest, part *ir.Value, offsets []int64) []define.Folded {
	whole, inserted := match.Dense(dest), match.Dense(part)
	if element := match.Splat(part); element != nil && !isVector(part) {
		inserted = attr.DenseOfAttributes(types.VectorOf(part.Type(), 1), element)
	}
	if whole == nil || inserted == nil || whole.Len() > largestChanged || whole.Len() > largestShared && !dest.HasOneUse() {
		return nil
	}
	shape, sizes := match.Shape(dest), append(slices.Repeat([]int64{1}, rankOf(dest)-rankOf(part)), match.Shape(part)...)
	return match.Gathered(dest.Type(), func(position []int64) (*attr.Dense, int64) {
		place, _ := match.Place(position, shape)
		for i, offset := range offsets {
			position[i] -= offset
		}
		if within, ok := match.Place(position, sizes); ok {
			return inserted, within
		}
		return whole, place
	})
}

func foldInsert(op InsertOp) []define.Folded {
	if hasPoisonIndex(op.Op()) {
		return match.Poison(op.Op())
	}
	position := positionOf(op.Op()).Folded(0).Static()
	if _, inBounds := match.Place(position, match.Shape(op.Dest())); !inBounds {
		return nil
	}
	return match.First(match.Same(op.Op(), op.ValueToStore()), overwritten(op.Dest(), op.ValueToStore(), position))
}

func foldFromElements(op FromElementsOp) []define.Folded {
	if source, ok := match.Def[ToElementsOp](op.Op().Operand(0)); ok && slices.Equal(source.Elements(), op.Elements()) {
		return match.Same(op.Op(), source.Source())
	}
	return match.Assembled(op.Dest().Type(), op.Elements())
}

func insertPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		match.Rule("drop what is overwritten", func(r *rewrite.Rewriter, op InsertOp) *ir.Value {
			if old, ok := match.Def[InsertOp](op.Dest()); ok && old != op && slices.Equal(positionOf(old.Op()), positionOf(op.Op())) {
				return match.SetOperand(r, op.Op(), 1, old.Dest())
			}
			return nil
		}),
		match.Rule("broadcast what is inserted", func(r *rewrite.Rewriter, op InsertOp) *ir.Value {
			if v := op.ValueToStore(); isVector(v) && count(typeOf(v)) == count(typeOf(op.Dest())) && stretches(v, op.Dest().Type()) &&
				!slices.ContainsFunc(dimsOf(op.Dest().Type())[:len(op.StaticPosition())], func(d dim) bool { return d.scalable }) {
				return Broadcast(r.Builder, op.Dest().Type(), v)
			}
			return sameScalar(r, op.Op(), op.ValueToStore(), op.Dest())
		}),
		match.Rule("list the elements", listInserted),
		match.Rule("broadcast one element", func(r *rewrite.Rewriter, op FromElementsOp) *ir.Value {
			if first := op.Op().Operand(0); match.All(op.Elements(), first) {
				return Broadcast(r.Builder, op.Dest().Type(), first)
			}
			return nil
		}),
		match.Rule("cast what the elements come from", castExtracted),
	}
}

// listInserted makes a vector from its elements, where a chain of insertions sets them all.
func listInserted(r *rewrite.Rewriter, op InsertOp) *ir.Value {
	t := typeOf(op.Dest())
	for use := range op.Result().Uses() {
		if _, goesOn := ir.As[InsertOp](use.Owner()); goesOn && use.Index() == 1 {
			return nil
		}
	}
	const mostElements = 1 << 14
	if t.IsScalable() || count(t) > mostElements {
		return nil
	}
	var chain []InsertOp
	var places []int64
	missing, set := count(t), make(map[int64]bool)
	for insert, ok := op, true; missing > 0; insert, ok = match.Def[InsertOp](insert.Dest()) {
		if !ok || len(chain) > mostElements || insert != op && !insert.Result().HasOneUse() {
			return nil
		}
		position, fixed := fixedPosition(insert.Op())
		if !fixed {
			return nil
		}
		place, _ := match.Place(position, t.Shape())
		chain, places = append(chain, insert), append(places, place)
		for i := range match.Product(t.Shape()[len(position):]) {
			if !set[place+i] {
				set[place+i], missing = true, missing-1
			}
		}
	}
	elements := make([]*ir.Value, count(t))
	for i, insert := range slices.Backward(chain) {
		if v := insert.ValueToStore(); isVector(v) {
			copy(elements[places[i]:], ToElements(r.Builder, v).Elements())
		} else {
			elements[places[i]] = v
		}
	}
	return FromElements(r.Builder, t, elements...)
}

// castExtracted finds that the elements are, in order, all those of a vector or of a row of one.
func castExtracted(r *rewrite.Rewriter, op FromElementsOp) *ir.Value {
	first, ok := match.Def[ExtractOp](op.Op().Operand(0))
	if !ok || op.Op().NumOperands() == 1 || isScalable(first.Source()) {
		return nil
	}
	source, shape := first.Source(), match.Shape(first.Source())
	start, _ := match.Place(first.StaticPosition(), shape)
	for i, v := range op.Elements() {
		extract, ok := match.Def[ExtractOp](v)
		if !ok || extract.Source() != source {
			return nil
		}
		if place, fixed := match.Place(extract.StaticPosition(), shape); !fixed || place != start+int64(i) {
			return nil
		}
	}
	n, rank := int64(op.Op().NumOperands()), len(shape)
	for rank > 0 && match.Product(shape[rank:]) < n {
		rank--
	}
	if match.Product(shape[rank:]) != n || start%n != 0 {
		return nil
	}
	if rank > 0 {
		source = Extract(r.Builder, source, nil, first.StaticPosition()[:rank])
	}
	return ShapeCast(r.Builder, op.Dest().Type(), source)
}

func foldInsertStridedSlice(op InsertStridedSliceOp) []define.Folded {
	part, dest := op.ValueToStore(), op.Dest()
	if extract, ok := match.Def[ExtractStridedSliceOp](part); ok && extract.Source() == dest && slices.Equal(extract.Offsets(), op.Offsets()) ||
		splatOf(part) != nil && splatOf(part) == splatOf(dest) {
		return define.FoldTo(dest)
	}
	return match.Same(op.Op(), part)
}

// windowOf returns the offset of a slice in every dimension.
func windowOf(op ExtractStridedSliceOp) []int64 {
	return append(op.Offsets(), make([]int64, rankOf(op.Source())-len(op.Offsets()))...)
}

func foldExtractStridedSlice(op ExtractStridedSliceOp) []define.Folded {
	if folded := match.First(match.Same(op.Op(), op.Source()), match.Filled(op.Result().Type(), match.Splat(op.Source()))); folded != nil {
		return folded
	}
	dense, offsets := match.Dense(op.Source()), windowOf(op)
	if dense == nil {
		return nil
	}
	return match.Gathered(op.Result().Type(), func(position []int64) (*attr.Dense, int64) {
		for i, offset := range offsets {
			position[i] += offset
		}
		place, _ := match.Place(position, match.Shape(op.Source()))
		return dense, place
	})
}

func slicePatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		match.Rule("insert into a constant", func(r *rewrite.Rewriter, op InsertStridedSliceOp) *ir.Value {
			if folded := overwritten(op.Dest(), op.ValueToStore(), op.Offsets()); folded != nil {
				return arith.Materialize(r.Builder, folded[0].Constant, op.Dest().Type())
			}
			return nil
		}),
		match.Rule("slice the source", sliceSource),
		match.Rule("extract whole rows", extractRows),
	}
}

func sliceSource(r *rewrite.Rewriter, op ExtractStridedSliceOp) *ir.Value {
	t, offsets, sizes := typeOf(op.Result()), windowOf(op), match.Shape(op.Result())
	switch view, _ := define.As[define.View](op.Source().DefiningOp()); view := view.(type) {
	case CreateMaskOp, ConstantMaskOp:
		return sliceMask(r, op)
	case BroadcastOp:
		source := view.Source()
		extra := len(sizes) - rankOf(source)
		offsets, sizes = offsets[extra:], sizes[extra:]
		for i, d := range dimsOf(source.Type()) {
			if d == (dim{size: 1}) {
				offsets[i], sizes[i] = 0, 1
			}
		}
		if !slices.Equal(sizes, match.Shape(source)) {
			source = ExtractStridedSlice(r.Builder, source, offsets, sizes, slices.Repeat([]int64{1}, len(sizes)))
		}
		return Broadcast(r.Builder, t, source)
	case InsertStridedSliceOp:
		for ok, steps := true, 0; ok && steps < match.Reach && rankOf(view.ValueToStore()) == len(sizes) && !t.IsScalable(); steps++ {
			part, within, inside, apart := match.Shape(view.ValueToStore()), view.Offsets(), true, false
			for i := range within {
				within[i] = offsets[i] - within[i]
				inside = inside && within[i] >= 0 && within[i]+sizes[i] <= part[i]
				apart = apart || within[i] >= part[i] || within[i]+sizes[i] <= 0
			}
			if inside {
				return ExtractStridedSlice(r.Builder, view.ValueToStore(), within, sizes, slices.Repeat([]int64{1}, len(sizes)))
			}
			view, ok = match.Def[InsertStridedSliceOp](view.Dest())
			ok = ok && apart
		}
	}
	return nil
}

// extractRows makes an extraction of a slice that is one element of the first dimensions, and all of the rest.
func extractRows(r *rewrite.Rewriter, op ExtractStridedSliceOp) *ir.Value {
	whole, sizes := match.Shape(op.Source()), op.Sizes()
	n := len(sizes)
	for n > 0 && sizes[n-1] == whole[n-1] {
		n--
	}
	if n == 0 || n == len(whole) || isScalable(op.Source()) || !match.All(sizes[:n], 1) {
		return nil
	}
	for n < len(sizes)-1 && sizes[n] == 1 {
		n++
	}
	return ShapeCast(r.Builder, op.Result().Type(), Extract(r.Builder, op.Source(), nil, op.Offsets()[:n]))
}
