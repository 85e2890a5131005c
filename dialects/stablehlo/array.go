package stablehlo

import (
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// These build what NumPy has a word for, of several ops. They take dynamic shapes too, and
// count a negative dimension from the last. Given the result of a faulty op, which is no
// tensor, they return it, so that building goes on and the verifier names that op.

// ShapeOf returns the shape of a tensor. If a mistake has left v without a type, it gives
// that of the operand that v came from, so that the code around can go on.
func ShapeOf(v *ir.Value) []int64 {
	for {
		if t, ok := v.Type().(*types.Tensor); ok {
			return slices.Clone(t.Shape())
		}
		op := v.DefiningOp()
		if op == nil || op.NumOperands() == 0 {
			return nil
		}
		if _, none := v.Type().(*types.NoneType); !none && !broadcastsBadly(op) {
			return nil
		}
		v = op.Operand(0)
	}
}

// broadcastsBadly reports whether op is one of CHLO whose result has lost its rank to a mistake.
func broadcastsBadly(op *ir.Operation) bool {
	return op.Definition() != nil && strings.HasPrefix(op.Name(), "chlo.broadcast_") && faulty(op.Operands()...) == nil
}

// faulty returns the first of the values that is no tensor, or nil.
func faulty(list ...*ir.Value) *ir.Value {
	for _, v := range list {
		if _, ok := v.Type().(*types.Tensor); !ok {
			return v
		}
	}
	return nil
}

// An extent is a size, and if that is dynamic, the dimension of a value that has it.
type extent struct {
	size      int64
	of        *ir.Value
	dimension int64
}

func extentsOf(v *ir.Value) (extents []extent) {
	for i, size := range ShapeOf(v) {
		extents = append(extents, extent{size, v, int64(i)})
	}
	return extents
}

// count returns from, from+1, … up to but not including to.
func count(from, to int) (list []int64) {
	for i := from; i < to; i++ {
		list = append(list, int64(i))
	}
	return list
}

func fromEnd(v *ir.Value, dimension int64) int64 {
	if rank := int64(len(ShapeOf(v))); dimension < 0 && dimension >= -rank {
		return dimension + rank
	}
	return dimension
}

// spread broadcasts x to the extents, with its dimensions at the given places.
func spread(b *ir.Builder, x *ir.Value, extents []extent, places []int64) *ir.Value {
	shape := make([]int64, len(extents))
	for i, e := range extents {
		shape[i] = e.size
	}
	if !slices.Contains(shape, types.Dynamic) {
		return BroadcastTo(b, x, shape, places...)
	}
	sizes := make([]*ir.Value, len(extents))
	for i, e := range extents {
		if e.size == types.Dynamic {
			sizes[i] = ReshapeTo(b, GetDimensionSize(b, e.of, e.dimension), 1)
		} else {
			sizes[i] = ConstantOf(b, types.I32(b.Context()), []int64{e.size}, 1)
		}
	}
	return BuildDynamicBroadcastInDim(b).Operand(x).OutputDimensions(Concatenate(b, sizes, 0)).BroadcastDimensions(places).
		ResultTypes(types.TensorOf(types.ElementOf(x.Type()), shape...)).Build().Result()
}

// BroadcastLike broadcasts x to the shape of another value, as NumPy does: the last
// dimensions are paired up, and those of size 1 are repeated.
func BroadcastLike(b *ir.Builder, x, like *ir.Value) *ir.Value {
	if v := faulty(x, like); v != nil {
		return v
	}
	return spreadLast(b, x, extentsOf(like))
}

func spreadLast(b *ir.Builder, x *ir.Value, extents []extent) *ir.Value {
	own := extentsOf(x)
	if slices.EqualFunc(own, extents, func(a, b extent) bool { return a == b || a.size == b.size && a.size != types.Dynamic }) {
		return x
	}
	return spread(b, x, extents, count(len(extents)-len(own), len(extents)))
}

// ConstantLike creates a tensor of the type of another value, with one number throughout.
// Like [ConstantOf], it panics on a float for integers.
func ConstantLike[T int | int64 | float64](b *ir.Builder, like *ir.Value, number T) *ir.Value {
	if faulty(like) != nil {
		return like
	}
	return BroadcastLike(b, scalarLike(b, like, number), like)
}

func scalarLike[T int | int64 | float64](b *ir.Builder, like *ir.Value, number T) *ir.Value {
	switch element := types.ElementOf(like.Type()); kindOf(element) {
	case complexes:
		return ConstantOf(b, element, []complex128{complex(float64(number), 0)})
	case perTensor, perAxis:
		return UniformQuantize(b, types.TensorOf(element), ConstantOf(b, expressed(element), []float64{float64(number)}))
	default:
		return ConstantOf(b, element, []T{number})
	}
}

// MatMul creates NumPy's matmul: a product of the matrices in the last two dimensions, with
// those before broadcast together. An operand of one dimension is a vector.
func MatMul(b *ir.Builder, lhs, rhs *ir.Value) *ir.Value {
	if v := faulty(lhs, rhs); v != nil {
		return v
	}
	left, right := extentsOf(lhs), extentsOf(rhs)
	if len(left) < 2 || len(right) <= 2 {
		return DotGeneral(b, lhs, rhs, DotDimensions{LhsContracting: []int64{int64(len(left) - 1)}, RhsContracting: []int64{int64(max(len(right)-2, 0))}})
	}
	batch := make([]extent, max(len(left), len(right))-2)
	for _, own := range [][]extent{left[:len(left)-2], right[:len(right)-2]} {
		for i, e := range own {
			if at := &batch[len(batch)-len(own)+i]; at.of == nil || at.size == 1 {
				*at = e
			}
		}
	}
	n := len(batch)
	return DotGeneral(b, spreadLast(b, lhs, slices.Concat(batch, left[len(left)-2:])), spreadLast(b, rhs, slices.Concat(batch, right[len(right)-2:])),
		DotDimensions{count(0, n), count(0, n), []int64{int64(n + 1)}, []int64{int64(n)}})
}

// ReduceKeeping is like [ReduceWith], but each of the dimensions stays, with a size of 1.
// [BroadcastLike] then gives the result the input's shape again.
func ReduceKeeping(b *ir.Builder, combine func(b *ir.Builder, lhs, rhs *ir.Value) *ir.Value, input, initial *ir.Value, dimensions ...int64) *ir.Value {
	across := make([]int64, len(dimensions))
	for i, d := range dimensions {
		across[i] = fromEnd(input, d)
	}
	reduced := ReduceWith(b, combine, input, initial, across...)
	if faulty(reduced) != nil {
		return reduced
	}
	extents := extentsOf(input)
	for _, d := range across {
		extents[d].size = 1
	}
	return spread(b, reduced, extents, omit(count(0, len(extents)), across...))
}

// SumOver is a [ReduceKeeping] that adds.
func SumOver(b *ir.Builder, x *ir.Value, dimensions ...int64) *ir.Value {
	if faulty(x) != nil {
		return x
	}
	return ReduceKeeping(b, Add, x, scalarLike(b, x, 0), dimensions...)
}

// MeanOver is a [SumOver], divided by the number of terms.
func MeanOver(b *ir.Builder, x *ir.Value, dimensions ...int64) *ir.Value {
	sum := SumOver(b, x, dimensions...)
	if faulty(sum) != nil {
		return sum
	}
	static, shape := int64(1), ShapeOf(x)
	var dynamic []*ir.Value
	for _, d := range dimensions {
		if d = fromEnd(x, d); shape[d] == types.Dynamic {
			dynamic = append(dynamic, ConvertTo(b, GetDimensionSize(b, x, d), types.ElementOf(x.Type())))
		} else {
			static *= shape[d]
		}
	}
	terms := scalarLike(b, x, static)
	for _, size := range dynamic {
		terms = Multiply(b, terms, size)
	}
	return Divide(b, sum, BroadcastLike(b, terms, sum))
}

// MaxOver is a [ReduceKeeping] that takes the largest.
func MaxOver(b *ir.Builder, x *ir.Value, dimensions ...int64) *ir.Value {
	if faulty(x) != nil {
		return x
	}
	return ReduceKeeping(b, Maximum, x, lowestLike(b, x), dimensions...)
}

// lowestLike creates the least scalar of x's element type.
func lowestLike(b *ir.Builder, x *ir.Value) *ir.Value {
	switch element := types.ElementOf(x.Type()).(type) {
	case *types.Integer:
		if element.Signedness() == types.Unsigned || element.Width() == 1 {
			return scalarLike(b, x, 0)
		}
		return scalarLike(b, x, int64(-1)<<min(element.Width()-1, 63))
	case *types.Float:
		// A format with no infinity has a NaN in its place, or else its lowest number.
		least := attr.FloatOf(element, math.Inf(-1)).Float64()
		for size := math.MaxFloat32; math.IsNaN(least) && size > 1; size *= 0.99 {
			least = attr.FloatOf(element, -size).Float64()
		}
		return scalarLike(b, x, least)
	}
	return scalarLike(b, x, math.Inf(-1))
}

// Softmax creates exp(x) over its sum along the dimension, in a way that does not overflow.
func Softmax(b *ir.Builder, x *ir.Value, dimension int64) *ir.Value {
	powers := Exponential(b, Subtract(b, x, BroadcastLike(b, MaxOver(b, x, dimension), x)))
	return Divide(b, powers, BroadcastLike(b, SumOver(b, powers, dimension), x))
}

// ArgMax creates the i32 position of the largest element along the dimension, which the
// result lacks. Of several it takes the first, and a NaN counts as the largest.
func ArgMax(b *ir.Builder, x *ir.Value, dimension int64) *ir.Value {
	largest := MaxOver(b, x, dimension)
	if faulty(largest) != nil {
		return largest
	}
	dimension = fromEnd(x, dimension)
	i32, extents := types.I32(b.Context()), extentsOf(x)
	var positions *ir.Value
	if size := extents[dimension].size; size == types.Dynamic {
		positions = DynamicIota(b, types.TensorOf(i32, size), ReshapeTo(b, GetDimensionSize(b, x, dimension), 1), 0)
	} else {
		positions = Iota(b, types.TensorOf(i32, size), 0)
	}
	found := Or(b, Compare(b, x, BroadcastLike(b, largest, x), ComparisonEQ), Compare(b, x, x, ComparisonNE))
	none := ConstantOf(b, i32, []int32{math.MaxInt32})
	return ReduceWith(b, Minimum, Select(b, found, spread(b, positions, extents, []int64{dimension}), spread(b, none, extents, nil)), none, dimension)
}
