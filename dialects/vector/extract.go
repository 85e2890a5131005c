package vector

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

func positionOf(op *ir.Operation) match.List {
	return match.Read(op, "static_position", "dynamic_position")
}

// fixedPosition returns the position of an extraction or an insertion, if that is all numbers, and not poison.
func fixedPosition(op *ir.Operation) ([]int64, bool) {
	position := op.Property("static_position").(*attr.DenseArray).Ints()
	return position, !slices.ContainsFunc(position, func(i int64) bool { return i < 0 })
}

func hasPoisonIndex(op *ir.Operation) bool {
	return slices.ContainsFunc(positionOf(op), func(x match.Index) bool { return x.Is(poisonIndex) })
}

// reextract makes op take its result from another place.
func reextract(r *rewrite.Rewriter, op ExtractOp, source *ir.Value, position match.List) *ir.Value {
	if source == op.Result() {
		return nil
	}
	r.Modify(op.Op(), func() {
		op.Op().SetOperand(0, source)
		position.Write(op.Op(), "static_position", "dynamic_position")
	})
	return op.Result()
}

func numbers(position []int64) match.List { return match.ListOf(position, nil) }

func foldExtract(op ExtractOp) []define.Folded {
	source, t := op.Source(), op.Result().Type()
	if hasPoisonIndex(op.Op()) {
		return match.Poison(op.Op())
	}
	if folded := match.First(match.Same(op.Op(), source), uniform(op.Op(), source)); folded != nil {
		return folded
	}
	if b, ok := match.Def[BroadcastOp](source); ok && b.Source().Type() == t {
		return define.FoldTo(b.Source())
	}
	position := positionOf(op.Op()).Folded(0)
	place, inBounds := match.Place(position.Static(), match.Shape(source))
	if !inBounds {
		return nil
	}
	if dense := match.Dense(source); dense != nil && !isVector(op.Result()) {
		return define.FoldToConstant(dense.At(place))
	} else if dense != nil {
		return match.Gathered(t, func(at []int64) (*attr.Dense, int64) {
			offset, _ := match.Place(at, match.Shape(op.Result()))
			return dense, place + offset
		})
	}
	if elements, ok := match.Def[FromElementsOp](source); ok && !isVector(op.Result()) {
		return define.FoldTo(elements.Op().Operand(int(place)))
	}
	if from, rest := traceInsertions(source, position.Static()); len(rest) == 0 {
		return match.Same(op.Op(), from)
	}
	return nil
}

// traceInsertions returns the earliest value that is known to have what v has at a
// position, and the position there. It returns just those if the way is long.
func traceInsertions(start *ir.Value, wanted []int64) (*ir.Value, []int64) {
	v, position := start, wanted
	for range 4 * match.Reach {
		if transpose, ok := match.Def[TransposeOp](v); ok {
			order := transpose.Permutation()
			if !slices.Equal(order[len(position):], match.Count(len(order))[len(position):]) {
				return v, position
			}
			v, position = transpose.Vector(), match.Permute(position, match.Inverse(order[:len(position)]))
			continue
		}
		insert, ok := match.Def[InsertOp](v)
		if !ok {
			return v, position
		}
		at, fixed := fixedPosition(insert.Op())
		switch n := min(len(at), len(position)); {
		case !fixed:
			return v, position
		case !slices.Equal(at[:n], position[:n]):
			v = insert.Dest()
		case len(at) <= len(position):
			v, position = insert.ValueToStore(), position[n:]
		default:
			return v, position
		}
	}
	return start, wanted
}

func extractPatterns() []rewrite.Pattern {
	return append(
		match.Each("take in constant positions", "vector", "extract insert", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			old, shape := positionOf(op), match.Shape(op.Operand(op.NumOperands()-len(positionOf(op).Values())-1))
			position := slices.Clone(old)
			for i, x := range old.Folded(0) {
				if x.N < shape[i] {
					position[i] = x
				}
			}
			return !slices.Equal(position, old) && match.Try(r, op, func() { position.Write(op, "static_position", "dynamic_position") })
		}),
		match.Rule("extract from the source", extractFromSource),
		rewrite.For("take the elements of a broadcast", elementsOfBroadcast))
}

func extractFromSource(r *rewrite.Rewriter, op ExtractOp) *ir.Value {
	t, list := op.Result().Type(), positionOf(op.Op())
	view, _ := define.As[define.View](op.Source().DefiningOp())
	switch view := view.(type) {
	case ExtractOp:
		return reextract(r, op, view.Source(), append(positionOf(view.Op()), list...))
	case BroadcastOp:
		return extractFromBroadcast(r, op, view.Source())
	case CreateMaskOp:
		return extractFromMask(r, op)
	case ShapeCastOp:
		if from, to := dimsOf(view.Source().Type()), dimsOf(op.Source().Type()); len(from) <= len(to) && slices.Equal(from, to[len(to)-len(from):]) && match.All(to[:len(to)-len(from)], dim{size: 1}) {
			return extractFromBroadcast(r, op, view.Source())
		}
		if isVector(op.Result()) && count(typeOf(op.Result())) == count(typeOf(view.Source())) && !isScalable(view.Source()) {
			return ShapeCast(r.Builder, t, view.Source())
		}
	}
	position, fixed := fixedPosition(op.Op())
	if !fixed || view == nil {
		return nil
	}
	switch view := view.(type) {
	case InsertOp, TransposeOp:
		if from, at := traceInsertions(op.Source(), position); from != op.Source() && isVector(from) {
			return reextract(r, op, from, numbers(at))
		}
	case ShuffleOp:
		if rankOf(view.V1()) == 1 && len(position) == 1 {
			from, i := shuffled(view, position[0])
			return reextract(r, op, from, numbers([]int64{i}))
		}
	case ShapeCastOp:
		return extractFromCast(r, op, view.Source(), position)
	case ExtractStridedSliceOp:
		offsets, whole := view.Offsets(), match.Shape(view.Source())
		if slices.Equal(whole[len(position):], match.Shape(op.Result())) && !isScalable(view.Source()) {
			for i := range min(len(offsets), len(position)) {
				position[i] += offsets[i]
			}
			return reextract(r, op, view.Source(), numbers(position))
		}
	case InsertStridedSliceOp:
		return extractFromInserted(r, op, view, position)
	case FromElementsOp:
		if place, _ := match.Place(position, match.Shape(op.Source())); isVector(op.Result()) {
			return FromElements(r.Builder, t, view.Elements()[place:place+count(typeOf(op.Result()))]...)
		}
	}
	return nil
}

func extractFromBroadcast(r *rewrite.Rewriter, op ExtractOp, source *ir.Value) *ir.Value {
	from, to := dimsOf(source.Type()), dimsOf(op.Result().Type())
	n := len(from) - len(to)
	if n < 0 || !slices.Equal(from[n:], to) || n == 0 && isVector(op.Result()) {
		if stretches(source, op.Result().Type()) {
			return Broadcast(r.Builder, op.Result().Type(), source)
		}
		return nil
	}
	position := positionOf(op.Op())
	position = position[len(position)-n:]
	for i := range position {
		if from[i] == (dim{size: 1}) {
			position[i] = match.Number(0)
		}
	}
	return reextract(r, op, source, position)
}

func extractFromCast(r *rewrite.Rewriter, op ExtractOp, source *ir.Value, position []int64) *ir.Value {
	from, to := dimsOf(source.Type()), dimsOf(op.Result().Type())
	n := len(from) - len(to)
	scalable := func(d dim) bool { return d.scalable }
	if n < 0 || !slices.Equal(from[n:], to) || slices.ContainsFunc(from[:n], scalable) || slices.ContainsFunc(dimsOf(op.Source().Type())[:len(position)], scalable) {
		return nil
	}
	place, _ := match.Place(position, match.Shape(op.Source())[:len(position)])
	return reextract(r, op, source, numbers(match.Position(place, match.Shape(source)[:n])))
}

// extractFromInserted looks along a chain of slices for the one that holds the position.
func extractFromInserted(r *rewrite.Rewriter, op ExtractOp, insert InsertStridedSliceOp, position []int64) *ir.Value {
	for ok, steps := true, 0; ok && steps < match.Reach; steps++ {
		offsets, part := insert.Offsets(), match.Shape(insert.ValueToStore())
		extra := len(offsets) - len(part)
		if extra > len(position) || isScalable(insert.Dest()) {
			return nil
		}
		sizes, within, inside := append(slices.Repeat([]int64{1}, extra), part...), slices.Clone(position), true
		for i := range within {
			within[i] -= offsets[i]
			inside = inside && within[i] >= 0 && within[i] < sizes[i]
		}
		if inside && slices.Equal(sizes[len(position):], match.Shape(op.Result())) {
			return reextract(r, op, insert.ValueToStore(), numbers(within[extra:]))
		} else if inside {
			return nil
		}
		insert, ok = match.Def[InsertStridedSliceOp](insert.Dest())
	}
	return nil
}

func foldToElements(op ToElementsOp) []define.Folded {
	if elements, ok := match.Def[FromElementsOp](op.Source()); ok {
		return match.Values(elements.Elements())
	}
	if scalar := splatOf(op.Source()); scalar != nil {
		return match.Values(slices.Repeat([]*ir.Value{scalar}, op.Op().NumResults()))
	}
	return nil
}

func elementsOfBroadcast(r *rewrite.Rewriter, op ToElementsOp) bool {
	b, ok := match.Def[BroadcastOp](op.Source())
	if !ok || !isVector(b.Source()) {
		return false
	}
	from, to := match.Shape(b.Source()), match.Shape(b.Vector())
	elements := ToElements(r.Builder, b.Source()).Elements()
	r.Replace(op.Op(), match.Map(op.Elements(), func(v *ir.Value) *ir.Value {
		position := match.Position(int64(v.Index()), to)[len(to)-len(from):]
		for i, size := range from {
			position[i] %= size
		}
		place, _ := match.Place(position, from)
		return elements[place]
	})...)
	return true
}
