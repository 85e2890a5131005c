package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A BoundsAttr is the encoding of a tensor whose dynamic dimensions have limits:
// tensor<?x4xf32, #stablehlo.bounds<16, ?>> has at most 16 rows.
type BoundsAttr struct{ define.AttributeBase }

// BoundsAttrOf returns the encoding with a bound for each dimension. That is
// types.Dynamic for one that is static or has no limit.
func BoundsAttrOf(ctx *ir.Context, bounds []int64) *BoundsAttr {
	return newAttribute[*BoundsAttr](ctx, "bounds", attr.I64Array(ctx, bounds...))
}

// Value returns the bound of each dimension.
func (a *BoundsAttr) Value() []int64 { return listAt(a, 0) }

// CheckTensor implements [types.Encoding].
func (a *BoundsAttr) CheckTensor(_ ir.Type, shape []int64) error {
	bounds := a.Value()
	if len(bounds) != len(shape) {
		return fmt.Errorf("expected a bound or ? for each of %d dimensions, found %d", len(shape), len(bounds))
	}
	for i, bound := range bounds {
		if bound != types.Dynamic && shape[i] != types.Dynamic {
			return fmt.Errorf("expected no bound for dimension %d, which is static, found %d", i, bound)
		}
	}
	return nil
}

func boundsAttributes() []define.Attribute {
	parseBounds := func(p *asm.Parser, brackets string) ir.Attribute {
		var bounds []int64
		p.List(brackets, func() {
			if p.Accept("?") {
				bounds = append(bounds, types.Dynamic)
			} else {
				bounds = append(bounds, p.Int())
			}
		})
		return BoundsAttrOf(p.Context(), bounds)
	}
	bounds := define.Attribute{
		Name:       "bounds",
		Parameters: []define.Parameter{{Name: "bounds"}},
		New:        func() ir.Attribute { return new(BoundsAttr) },
		Parse:      func(p *asm.Parser, _ ir.Type) ir.Attribute { return parseBounds(p, "<>") },
		Print: func(p *asm.Printer, a ir.Attribute) {
			p.Print("<")
			asm.Each(p, a.(*BoundsAttr).Value(), func(bound int64) { p.Dimensions([]int64{bound}) })
			p.Print(">")
		},
	}
	older := bounds // another spelling, which is only read
	older.Name, older.Parse = "type_extensions", func(p *asm.Parser, _ ir.Type) ir.Attribute {
		p.Expect("<", "bounds", "=")
		a := parseBounds(p, "[]")
		p.Expect(">")
		return a
	}
	return []define.Attribute{bounds, older}
}

// A dim is a dimension of a tensor. Its bound is types.Dynamic unless its size is.
type dim struct{ size, bound int64 }

func sized(size int64) dim { return dim{size, types.Dynamic} }

func sizedDims(sizes []int64) []dim {
	dims := make([]dim, len(sizes))
	for i, size := range sizes {
		dims[i] = sized(size)
	}
	return dims
}

func dynamicDims(rank int) []dim { return slices.Repeat([]dim{sized(types.Dynamic)}, rank) }

func dimsOf(t *types.Tensor) []dim {
	dims := sizedDims(t.Shape())
	if bounds, ok := t.Encoding().(*BoundsAttr); ok {
		for i, bound := range bounds.Value() {
			if i < len(dims) && !dims[i].static() {
				dims[i].bound = bound
			}
		}
	}
	return dims
}

func tensorOf(element ir.Type, dims []dim) *types.Tensor {
	sizes, bounds, bounded := make([]int64, len(dims)), make([]int64, len(dims)), false
	for i, d := range dims {
		sizes[i], bounds[i], bounded = d.size, d.bound, bounded || d.bound != types.Dynamic
	}
	t := types.TensorOf(element, sizes...)
	if bounded {
		return t.WithEncoding(BoundsAttrOf(t.Context(), bounds))
	}
	return t
}

// withDims returns t with other dimensions. It keeps an encoding other than bounds,
// such as a sparse one, while the rank is the same.
func withDims(t *types.Tensor, dims []dim) *types.Tensor {
	changed := tensorOf(t.Element(), dims)
	if _, bounds := t.Encoding().(*BoundsAttr); t.Encoding() != nil && !bounds && changed.Encoding() == nil && len(dims) == t.Rank() {
		return changed.WithEncoding(t.Encoding())
	}
	return changed
}

func (d dim) static() bool { return d.size != types.Dynamic }

// most returns the greatest size that d can have, or types.Dynamic.
func (d dim) most() int64 {
	if d.static() {
		return d.size
	}
	return d.bound
}

// exceededBy reports whether n is more than d can be.
func (d dim) exceededBy(n int64) bool { return d.most() != types.Dynamic && n > d.most() }

func (d dim) compatible(other dim) bool {
	return compatibleSizes(d.size, other.size) && !d.exceededBy(other.size) && !other.exceededBy(d.size)
}

// narrow returns what is known of a dimension that is both d and other.
func (d dim) narrow(other dim) dim {
	if !d.static() && (other.static() || d.bound == types.Dynamic || other.bound != types.Dynamic && other.bound < d.bound) {
		return other
	}
	return d
}

// widen returns what is known of a dimension that is either d or other.
func (d dim) widen(other dim) dim {
	switch {
	case d == other:
		return d
	case d.most() == types.Dynamic || other.most() == types.Dynamic:
		return sized(types.Dynamic)
	}
	return dim{types.Dynamic, max(d.most(), other.most())}
}

// apply returns the dimension whose size is f of d's. F must not decrease.
func (d dim) apply(f func(int64) int64) dim {
	if d.static() {
		d.size = f(d.size)
	} else if d.bound != types.Dynamic {
		d.bound = f(d.bound)
	}
	return d
}

// pick returns the items at the indices, in their order.
func pick[T any](items []T, indices []int64) []T {
	picked := make([]T, len(indices))
	for i, at := range indices {
		picked[i] = items[at]
	}
	return picked
}

// omit returns the items but for those at the indices.
func omit[T any](items []T, indices ...int64) []T {
	kept := make([]T, 0, len(items))
	for i, item := range items {
		if !slices.Contains(indices, int64(i)) {
			kept = append(kept, item)
		}
	}
	return kept
}

// checkDimensions checks that the lists name dimensions of a tensor of the rank,
// and between them none twice.
func checkDimensions(what string, rank int, lists ...[]int64) error {
	seen := make([]bool, max(rank, 0))
	for _, d := range slices.Concat(lists...) {
		if d < 0 || d >= int64(rank) {
			return fmt.Errorf("expected dimensions from 0 and below %d as %s, found %d", rank, what, d)
		}
		if seen[d] {
			return fmt.Errorf("expected different dimensions as %s, found %d twice", what, d)
		}
		seen[d] = true
	}
	return nil
}

func checkSorted(what string, dimensions []int64) error {
	if !slices.IsSorted(dimensions) {
		return fmt.Errorf("expected %s in rising order, found %v", what, dimensions)
	}
	return nil
}

// checkLength checks that a list has an item for each of n dimensions.
func checkLength(what string, found, n int) error {
	if found != n {
		return fmt.Errorf("expected an entry in %s for each of %d dimensions, found %d", what, n, found)
	}
	return nil
}

// first returns the first of the errors that is not nil, as a diagnostic on op.
func first(op *ir.Operation, errs ...error) error {
	if err := cmp.Or(errs...); err != nil {
		return op.Errorf("%v", err)
	}
	return nil
}

// verifyDimension checks that the named property is a dimension of t.
func verifyDimension(op *ir.Operation, name string, t *types.Tensor) error {
	return first(op, checkDimensions(name, t.Rank(), []int64{number(op, name)}))
}

// constantAt returns the integers of an operand that is a small constant.
func constantAt(op *ir.Operation, i int) (numbers []int64, ok bool) {
	value, ok := define.ConstantOf(op.Operand(i)).(*attr.Dense)
	if !ok || value.Len() > 2*maxRank || value.Type() != op.Operand(i).Type() {
		return nil, false
	}
	numbers, err := attr.Values[int64](value)
	return numbers, err == nil
}

// shapeAt returns the dimensions that an operand gives: its numbers if it is a
// constant, and otherwise dynamic ones.
func shapeAt(op *ir.Operation, i int) ([]dim, error) {
	sizes, ok := constantAt(op, i)
	if !ok {
		return dynamicDims(int(tensorAt(op, i).Dim(0))), nil
	}
	return sizedDims(sizes), verifySizes(op, "the shape", sizes)
}

// verifyStatedShape checks the result's shape against an operand that gives it, if
// that is a constant. Otherwise jaxlib does not compare even the rank.
func verifyStatedShape(op *ir.Operation, i int) error {
	sizes, known := constantAt(op, i)
	if t := resultTensor(op); known && !slices.EqualFunc(sizedDims(sizes), dimsOf(t), dim.compatible) {
		return op.Errorf("expected a result of the shape %v, found %v", sizes, t)
	}
	return verifySizes(op, "the shape", sizes)
}

func verifySizes(op *ir.Operation, what string, sizes []int64) error {
	if len(sizes) > 0 && slices.Min(sizes) < 0 {
		return op.Errorf("expected no negative number in %s, found %v", what, sizes)
	}
	return nil
}
