package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

var materializeConstant = match.Materializer(complexops.Materialize, "arith", "complex", "ub")

func foldCast(op *ir.Operation) []define.Folded { return match.Same(op, op.Operand(0)) }

var foldBitcast = foldCast

func foldConcat(op ConcatOp) []define.Folded {
	if op.Op().NumOperands() > 1 {
		return nil
	}
	return foldCast(op.Op())
}

var foldRank = match.FoldRank

func foldDim(op DimOp) []define.Folded {
	i, ok := match.DimOf(op.Op())
	if !ok {
		return nil
	}
	shape := match.Shape(op.Source())
	if shape[i] != types.Dynamic {
		return match.ToIndex(op.Op(), shape[i])
	}
	if generate, ok := match.Def[GenerateOp](op.Source()); ok {
		return define.FoldTo(match.ListOf(shape, generate.DynamicExtents())[i].Value)
	}
	if slice, ok := match.Def[ExtractSliceOp](op.Source()); ok && len(slice.StaticSizes()) == len(shape) {
		return define.FoldTo(match.ListOf(shape, slice.Sizes())[i].Value)
	}
	return nil
}

func foldExtract(op ExtractOp) []define.Folded {
	source := op.Tensor()
	if splat := match.Splat(source); splat != nil {
		return define.FoldToConstant(splat)
	}
	if insert, ok := match.Def[InsertOp](source); ok && slices.EqualFunc(insert.Indices(), op.Indices(), sameIndex) {
		return define.FoldTo(insert.Scalar())
	}
	position, constant := match.Ints(op.Indices())
	if !constant || !match.IsStatic(source) {
		return nil
	}
	place, inBounds := match.Place(position, match.Shape(source))
	if elements, ok := match.Def[FromElementsOp](source); ok && inBounds {
		return define.FoldTo(elements.Op().Operand(int(place)))
	}
	if dense := match.Dense(source); dense != nil && inBounds {
		return define.FoldToConstant(dense.At(place))
	}
	if sparse, ok := define.ConstantOf(source).(*attr.Sparse); ok && inBounds {
		return define.FoldToConstant(sparseElement(sparse, position))
	}
	return nil
}

// sparseElement returns nil for one that is not a number.
func sparseElement(a *attr.Sparse, position []int64) ir.Attribute {
	values, isNumbers := a.Values().(*attr.Dense)
	indices, err := attr.Values[int64](a.Indices())
	if _, isScalar := types.Width(a.ShapedType().Element()); !isNumbers || !isScalar || err != nil || len(position) == 0 {
		return nil
	}
	for i, at := range slices.Collect(slices.Chunk(indices, len(position))) {
		if slices.Equal(at, position) {
			return values.At(int64(i))
		}
	}
	return fold.Splat(a.ShapedType().Element(), number.IntOf(0, 1))
}

func sameIndex(a, b *ir.Value) bool { return match.IndexOf(a) == match.IndexOf(b) }

func foldFromElements(op *ir.Operation) []define.Folded {
	return match.Assembled(op.Result(0).Type(), op.Operands())
}

func foldSplat(op SplatOp) []define.Folded {
	return match.Filled(op.Aggregate().Type(), match.Splat(op.Input()))
}

func foldGather(op GatherOp) []define.Folded {
	return match.Filled(op.Result().Type(), match.Splat(op.Source()))
}

func foldInsert(op InsertOp) []define.Folded {
	if splat := match.Splat(op.Dest()); splat != nil && splat == match.Splat(op.Scalar()) {
		return define.FoldTo(op.Dest())
	}
	return nil
}

func foldReshape(op ReshapeOp) []define.Folded {
	if folded := match.Filled(op.Result().Type(), match.Splat(op.Source())); folded != nil {
		return folded
	}
	t, ok := op.Source().Type().(*types.Tensor)
	if !ok || op.Result().Type() != ir.Type(t) {
		return nil
	}
	same := t.Rank() <= 1
	if sizes, ok := match.Def[FromElementsOp](op.Shape()); ok && !same {
		same = true
		for i, size := range sizes.Elements() {
			dim, isDim := match.Def[DimOp](size)
			same = same && (match.IndexOf(size) == match.Number(t.Dim(i)) || isDim && dim.Source() == op.Source() && fold.Is(dim.Index(), int64(i)))
		}
	}
	if !same {
		return nil
	}
	return define.FoldTo(op.Source())
}

func reshaper() match.Reshaper {
	return match.Reshaper{Dialect: "tensor", Expand: ExpandShape, Collapse: CollapseShape, Cast: Cast}
}

func foldExpandShape(op *ir.Operation) []define.Folded {
	return match.First(match.Reshaped(op.Result(0).Type(), op.Operand(0)), match.Reshaper{Dialect: "tensor"}.Fold(op))
}

var foldCollapseShape = foldExpandShape

func foldExtractSlice(op ExtractSliceOp) []define.Folded {
	s, source := match.SliceOf(op.Op()), op.Source()
	if insert, ok := match.Def[InsertSliceOp](source); ok && insert.Source().Type() == op.Result().Type() && s.Equal(match.SliceOf(insert.Op())) {
		return define.FoldTo(insert.Source())
	}
	if s.IsWhole(match.Shape(source)) && source.Type() == op.Result().Type() {
		return define.FoldTo(source)
	}
	return match.Filled(op.Result().Type(), match.Splat(source))
}

func foldInsertSlice(op InsertSliceOp) []define.Folded {
	s := match.SliceOf(op.Op())
	if s.IsWhole(match.Shape(op.Dest())) && op.Source().Type() == op.Dest().Type() {
		return define.FoldTo(op.Source())
	}
	extract, ok := match.Def[ExtractSliceOp](op.Source())
	if ok && extract.Source() == op.Dest() && s.Equal(match.SliceOf(extract.Op())) || slices.ContainsFunc(s.Sizes, func(x match.Index) bool { return x.Is(0) }) {
		return define.FoldTo(op.Dest())
	}
	return nil
}

func foldPad(op PadOp) []define.Folded {
	if !match.IsStatic(op.Result()) || op.Nofold() {
		return nil
	}
	return foldCast(op.Op())
}
