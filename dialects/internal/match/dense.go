package match

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Dense returns the value of v if that is a constant of dense elements, or nil.
func Dense(v *ir.Value) *attr.Dense {
	dense, _ := fold.ValueOf(v).(*attr.Dense)
	return dense
}

// Splat returns the one number of which a constant consists, or nil.
func Splat(v *ir.Value) ir.Attribute {
	switch value := fold.ValueOf(v).(type) {
	case *attr.Dense:
		if value.IsSplat() && value.Len() > 0 {
			return value.At(0)
		}
	case *attr.Integer, *attr.Float:
		return value
	case *attr.Array:
		if _, isComplex := v.Type().(*types.Complex); isComplex {
			return value
		}
	}
	return nil
}

// Filled folds to the constant of type t whose elements are all the number, which may be nil.
func Filled(t ir.Type, element ir.Attribute) []define.Folded {
	shaped, ok := t.(types.Shaped)
	switch {
	case element == nil || ok && (!types.HasStaticShape(shaped) || !holdsNumbers(shaped)):
		return nil
	case ok:
		return define.FoldToConstant(attr.DenseOfAttributes(shaped, element))
	}
	return define.FoldToConstant(element)
}

func holdsNumbers(t ir.Type) bool {
	_, ok := scalar.Of(types.ElementOf(t))
	return ok
}

// Assembled folds to the constant of type t whose elements are the scalars, if those are constants.
func Assembled(t ir.Type, scalars []*ir.Value) []define.Folded {
	if len(scalars) == 0 || !holdsNumbers(t) || slices.ContainsFunc(scalars, func(v *ir.Value) bool { return Splat(v) == nil }) {
		return nil
	}
	return define.FoldToConstant(attr.DenseOfAttributes(t.(types.Shaped), Map(scalars, Splat)...))
}

// Reshaped folds to the constant of type t with the elements of v, if that is one.
func Reshaped(t ir.Type, v *ir.Value) []define.Folded {
	dense, shaped := Dense(v), t.(types.Shaped)
	if n, static := types.NumElements(shaped); dense == nil || !static || !dense.IsSplat() && n != dense.Len() || n == 0 && dense.Len() > 0 {
		return nil
	}
	return define.FoldToConstant(attr.DenseOfRaw(shaped, dense.Raw()))
}

// mostGathered bounds the bytes of a constant that is made an element at a time.
const mostGathered = 1 << 20

// Gathered folds to the constant of type t whose element at each position is the one that
// from names, by its place in row-major order. It gives up if that would be large.
func Gathered(t ir.Type, from func(position []int64) (*attr.Dense, int64)) []define.Folded {
	shaped := t.(types.Shaped)
	layout, _ := scalar.Of(shaped.Element())
	n, static := types.NumElements(shaped)
	size := int64(layout.Stride())
	if v, ok := t.(*types.Vector); !static || size == 0 || n > mostGathered/size || ok && v.IsScalable() {
		return nil
	}
	data, shape := make([]byte, 0, n*size), shaped.Shape()
	for i := range n {
		source, at := from(Position(i, shape))
		if source.IsSplat() {
			at = 0
		}
		data = append(data, source.Raw()[at*size:(at+1)*size]...)
	}
	return define.FoldToConstant(attr.DenseOfRaw(shaped, string(data)))
}

// Place returns the place in row-major order of the first element at a position, which may
// have fewer indices than the shape. It returns false if that is out of bounds.
func Place(position, shape []int64) (place int64, ok bool) {
	for i, size := range shape {
		place *= size
		if i < len(position) {
			place += position[i]
			if position[i] < 0 || position[i] >= size {
				return 0, false
			}
		}
	}
	return place, true
}

// Position is the inverse of [Place].
func Position(place int64, shape []int64) []int64 {
	position := make([]int64, len(shape))
	for i, size := range slices.Backward(shape) {
		position[i], place = place%size, place/size
	}
	return position
}

// Poison folds an op of one result to poison.
func Poison(op *ir.Operation) []define.Folded {
	if !CanCreate(op.Context(), "ub") {
		return nil
	}
	return define.FoldToConstant(ub.PoisonAttrOf(op.Context()))
}
