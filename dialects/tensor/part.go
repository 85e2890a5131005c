package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func slicePatterns() []rewrite.Pattern {
	return slices.Concat(
		[]rewrite.Pattern{
			rewrite.For("take in constants", sharpenExtraction),
			rewrite.For("drop casts", func(r *rewrite.Rewriter, op ExtractSliceOp) bool {
				source := match.Sharpen(op.Source())
				return source != op.Source() && match.Try(r, op.Op(), func() { op.Op().SetOperand(0, source) })
			}),
			match.Rule("drop what is overwritten", func(r *rewrite.Rewriter, op InsertSliceOp) *ir.Value {
				if old, ok := match.Def[InsertSliceOp](op.Dest()); ok && old != op && old.Source().Type() == op.Source().Type() && match.SliceOf(old.Op()).Equal(match.SliceOf(op.Op())) {
					return match.SetOperand(r, op.Op(), 1, old.Dest())
				}
				return nil
			}),
		},
		match.Each("take in constants", "tensor", "insert_slice parallel_insert_slice", sharpenInsertion),
		match.Each("drop casts", "tensor", "insert_slice parallel_insert_slice", insertUncast))
}

func sharpenExtraction(r *rewrite.Rewriter, op ExtractSliceOp) bool {
	old := match.SliceOf(op.Op())
	s, changed := old.Folded()
	return changed && match.Retype(r, op.Op(), Cast, func() {
		s.Write(op.Op())
		setShape(op.Result(), sliceShape(s, old, op.Result()))
	})
}

// sliceShape returns the shape of a slice that has the rank of part, which the old slice gave.
// Of the sizes of 1 it drops the first.
func sliceShape(s, old match.Slice, part *ir.Value) []int64 {
	extra := len(old.Sizes) - len(match.Shape(part))
	shape := slices.DeleteFunc(s.Sizes.Static(), func(n int64) bool {
		drop := n == 1 && extra > 0
		if drop {
			extra--
		}
		return drop
	})
	if types.CompatibleDims(shape, match.Shape(part)) {
		return shape
	}
	return match.Without(s.Sizes.Static(), match.Dropped(old.Sizes.Static(), match.Shape(part)))
}

func sharpenInsertion(r *rewrite.Rewriter, op *ir.Operation) bool {
	old, source := match.SliceOf(op), op.Operand(0)
	s, changed := old.Folded()
	if !changed {
		return false
	}
	if op.NumResults() == 0 {
		r.Before(op.Parent()) // which holds nothing but such ops
	}
	cast := match.Cast(Cast).To(r.Builder, ranked(source).WithShape(sliceShape(s, old, source)...), source)
	if changed = match.Try(r, op, func() { s.Write(op); op.SetOperand(0, cast) }); !changed && cast != source {
		r.Erase(cast.DefiningOp())
	}
	return changed
}

func insertUncast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, dest := match.Sharpen(op.Operand(0)), match.Sharpen(op.Operand(1))
	if source == op.Operand(0) && dest == op.Operand(1) {
		return false
	}
	s, shape := match.SliceOf(op), match.Shape(source)
	for i, dropped := range match.Dropped(s.Sizes.Static(), match.Shape(op.Operand(0))) {
		if !dropped {
			if shape[0] != types.Dynamic && s.Sizes[i].Value != nil {
				s.Sizes[i] = match.Number(shape[0])
			}
			shape = shape[1:]
		}
	}
	return match.Retype(r, op, Cast, func() {
		s.Write(op)
		op.SetOperand(0, source)
		op.SetOperand(1, dest)
		if op.NumResults() > 0 {
			op.Result(0).SetType(dest.Type())
		}
	})
}

func padPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		match.Rule("drop a padding of nothing", func(r *rewrite.Rewriter, op PadOp) *ir.Value {
			if low, high := paddingOf(op); !low.Are(0) || !high.Are(0) || op.Nofold() {
				return nil
			}
			return Cast(r.Builder, op.Result().Type(), op.Source())
		}),
		rewrite.For("sharpen the types", sharpenPad),
		rewrite.For("join paddings", joinOrthogonal),
		match.Rule("join paddings", joinPads),
	}
}

func paddingOf(op PadOp) (low, high match.List) {
	return match.Read(op.Op(), "static_low", "low"), match.Read(op.Op(), "static_high", "high")
}

func setPadding(op PadOp, low, high match.List) {
	low.Write(op.Op(), "static_low", "low")
	high.Write(op.Op(), "static_high", "high")
}

// PaddingValue returns the value with which op pads, or nil if that depends on the position.
func (op PadOp) PaddingValue() *ir.Value {
	body := op.Region().Entry()
	if v := body.Last().Operand(0); v.Block() != body {
		return v
	}
	return nil
}

func sharpenPad(r *rewrite.Rewriter, pad PadOp) bool {
	op, source := pad.Op(), match.Sharpen(pad.Source())
	if cast, ok := ir.As[CastOp](match.OnlyUser(pad.Result())); ok && source == pad.Source() && match.Refines(cast.Dest().Type(), pad.Result().Type()) &&
		match.Try(r, op, func() { pad.Result().SetType(cast.Dest().Type()) }) {
		r.Replace(cast.Op(), pad.Result())
		return true
	}
	low, high := paddingOf(pad)
	if source == pad.Source() {
		low, high = low.Folded(0), high.Folded(0)
	}
	shape, ok := sharpest(padded(ranked(source), low.Static(), high.Static()), match.Shape(pad.Result()))
	if !ok || source == pad.Source() && slices.Equal(shape, match.Shape(pad.Result())) {
		return false
	}
	return match.Retype(r, op, Cast, func() {
		setPadding(pad, low, high)
		op.SetOperand(0, source)
		setShape(pad.Result(), shape)
	})
}

// joinPads adds up two paddings with one value.
func joinPads(r *rewrite.Rewriter, op PadOp) *ir.Value {
	inner, ok := match.Def[PadOp](op.Source())
	if !ok || inner == op || op.Nofold() || inner.Nofold() || op.PaddingValue() == nil || op.PaddingValue() != inner.PaddingValue() || !match.CanCreate(r.Context(), "affine") {
		return nil
	}
	low, high := paddingOf(op)
	innerLow, innerHigh := paddingOf(inner)
	sum := affinemap.MapOf(r.Context(), 2, 0, affinemap.Dim(r.Context(), 0).Add(affinemap.Dim(r.Context(), 1)))
	for _, lists := range [][2]match.List{{high, innerHigh}, {low, innerLow}} {
		for i, x := range lists[0].Folded(0) {
			if y := lists[1].Folded(0)[i]; x.Value == nil && y.Value == nil {
				lists[0][i] = match.Number(x.N + y.N)
			} else {
				lists[0][i] = match.Index{N: types.Dynamic, Value: affine.ComposedApply(r.Builder, sum, x.Create(r.Builder), y.Create(r.Builder))}
			}
		}
	}
	r.Modify(op.Op(), func() {
		setPadding(op, low, high)
		op.Op().SetOperand(0, inner.Source())
	})
	return op.Result()
}

// joinOrthogonal makes one slice and one padding of two of each, that pad the ends of different dimensions.
func joinOrthogonal(r *rewrite.Rewriter, last PadOp) bool {
	second, _ := match.Def[ExtractSliceOp](last.Source())
	if second.Op() == nil {
		return false
	}
	pad, ok := match.Def[PadOp](second.Source())
	if !ok || pad.Nofold() || pad.PaddingValue() == nil || pad.PaddingValue() != last.PaddingValue() {
		return false
	}
	first, ok := match.Def[ExtractSliceOp](pad.Source())
	if !ok || len(match.Shape(first.Source())) != len(match.Shape(last.Source())) {
		return false
	}
	s, t := match.SliceOf(first.Op()), match.SliceOf(second.Op())
	low, high := paddingOf(pad)
	lastLow, lastHigh := paddingOf(last)
	if !low.Are(0) || !lastLow.Are(0) || !s.Strides.Are(1) || !t.Strides.Are(1) {
		return false
	}
	for i := range high {
		switch {
		case !high[i].Is(0):
			if !lastHigh[i].Is(0) || !t.Offsets[i].Is(0) || t.Sizes[i].Value != nil || t.Sizes[i].N != match.Shape(pad.Result())[i] {
				return false
			}
			t.Offsets[i], t.Sizes[i], lastHigh[i] = s.Offsets[i], s.Sizes[i], high[i]
		case t.Offsets[i].Is(0):
			t.Offsets[i] = s.Offsets[i]
		case !s.Offsets[i].Is(0):
			return false
		}
	}
	slice := ExtractSlice(r.Builder, ranked(first.Source()).WithShape(t.Sizes.Static()...), first.Source(),
		t.Offsets.Values(), t.Sizes.Values(), t.Strides.Values(), t.Offsets.Static(), t.Sizes.Static(), t.Strides.Static())
	ok = slice.DefiningOp().Definition().Verify(slice.DefiningOp()) == nil && match.Try(r, last.Op(), func() {
		setPadding(last, lastLow, lastHigh)
		last.Op().SetOperand(0, slice)
	})
	if !ok {
		r.Erase(slice.DefiningOp())
	}
	return ok
}
