package sparsetensor

import (
	"slices"

	"github.com/gomlir/gomlir/types"
)

func verifyConvert(op ConvertOp) error {
	from, to := tensorOf(op.Source()), tensorOf(op.Dest())
	if EncodingOf(to).isSlice() {
		return op.Op().Errorf("expected a result that is not a slice, found %v", to)
	}
	if !slices.EqualFunc(from.Shape(), to.Shape(), func(a, b int64) bool { return a == b || b == types.Dynamic }) {
		return op.Op().Errorf("expected each size of the result to be dynamic or that of %v, found %v", from, to)
	}
	return nil
}

// sameOverhead reports whether two tensors store positions, coordinates and values alike.
func sameOverhead(a, b *types.Tensor) bool {
	x, y := EncodingOf(a), EncodingOf(b)
	return x.PosWidth() == y.PosWidth() && x.CrdWidth() == y.CrdWidth() && a.Element() == b.Element()
}

func verifyReinterpretMap(op ReinterpretMapOp) error {
	from, to := tensorOf(op.Source()), tensorOf(op.Dest())
	if !slices.Equal(levelsOf(op.Source()), levelsOf(op.Dest())) || !sameOverhead(from, to) || !slices.Equal(levelShape(from), levelShape(to)) {
		return op.Op().Errorf("expected tensors that are stored in the same way, found %v and %v", from, to)
	}
	return nil
}

func verifyReorderCOO(op ReorderCOOOp) error {
	from, to := tensorOf(op.InputCoo()), tensorOf(op.ResultCoo())
	for _, t := range []*types.Tensor{from, to} {
		levels := EncodingOf(t).LvlTypes()
		if !levels[0].has(Compressed|LooseCompressed) || levels[len(levels)-1].has(Nonunique) ||
			slices.ContainsFunc(levels[1:], func(t LevelType) bool { return !t.has(Singleton) }) {
			return op.Op().Errorf("expected a list of coordinates: a compressed level, then singletons, the last unique; found %v", levels)
		}
	}
	if EncodingOf(from).DimToLvl() != EncodingOf(to).DimToLvl() || !sameOverhead(from, to) {
		return op.Op().Errorf("expected the same map, widths and element type, found %v and %v", from, to)
	}
	return nil
}

func verifyCrdTranslate(op CrdTranslateOp) error {
	in, out := op.Encoder().DimToLvl().NumDims(), op.Encoder().DimToLvl().NumResults()
	if op.Direction() == CrdTransDirectionLvl2dim {
		in, out = out, in
	}
	if len(op.InCrds()) != in || len(op.OutCrds()) != out {
		return op.Op().Errorf("expected %d coordinates in and %d out, found %d and %d", in, out, len(op.InCrds()), len(op.OutCrds()))
	}
	return nil
}

func verifyConcatenate(op ConcatenateOp) error {
	result, along := tensorOf(op.Result()), op.Dimension()
	if len(op.Inputs()) < 2 {
		return op.Op().Errorf("expected at least two tensors, found %d", len(op.Inputs()))
	}
	if err := verifyLevel(op.Op(), along, result.Rank()); err != nil {
		return err
	}
	want, total := result.Shape(), int64(0)
	for _, v := range op.Inputs() {
		t := tensorOf(v)
		shape := t.Shape()
		if len(shape) == len(want) {
			total, shape[along] = total+shape[along], want[along]
		}
		if !types.HasStaticShape(t) || !types.CompatibleDims(shape, want) {
			return op.Op().Errorf("expected static shapes that differ only in dimension %d, found %v for %v", along, t, result)
		}
		want = shape
	}
	if size := result.Dim(int(along)); size != types.Dynamic && size != total {
		return op.Op().Errorf("expected the size %d in dimension %d of the result, found %d", total, along, size)
	}
	return nil
}
