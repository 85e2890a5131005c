package is

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// VectorOf holds for the vector types, of any rank and whether scalable or not,
// whose elements satisfy element.
//
//go:noinline
func VectorOf(element Type) Type {
	return container[ir.Type]("a vector", (*types.Vector).Element, element)
}

// TensorOf holds for the ranked tensor types whose elements satisfy element.
//
//go:noinline
func TensorOf(element Type) Type {
	return container[ir.Type]("a ranked tensor", (*types.Tensor).Element, element)
}

// UnrankedTensorOf is [TensorOf] for unranked tensors.
//
//go:noinline
func UnrankedTensorOf(element Type) Type {
	return container[ir.Type]("an unranked tensor", (*types.UnrankedTensor).Element, element)
}

// MemRefOf holds for the ranked memref types whose elements satisfy element.
//
//go:noinline
func MemRefOf(element Type) Type {
	return container[ir.Type]("a ranked memref", (*types.MemRef).Element, element)
}

// UnrankedMemRefOf is [MemRefOf] for unranked memrefs.
//
//go:noinline
func UnrankedMemRefOf(element Type) Type {
	return container[ir.Type]("an unranked memref", (*types.UnrankedMemRef).Element, element)
}

// ValueSemantics holds for the shaped types whose values are their elements, not
// a reference to them: vectors, tensors, and the types of dialects that have a
// method IsValueSemantics().
var ValueSemantics = Type{&rule[ir.Type]{form: alternative, text: "a vector or a tensor", holds: hasValueSemantics}}

func hasValueSemantics(t ir.Type) bool {
	switch t.(type) {
	case *types.Vector, *types.Tensor, *types.UnrankedTensor, interface{ IsValueSemantics() }:
		return true
	}
	return false
}

// Like holds for the types that satisfy scalar, and for those with
// [ValueSemantics] whose elements do: what an elementwise op takes.
//
//go:noinline
func Like(scalar Type) Type {
	return Type{&rule[ir.Type]{
		form: alternative,
		holds: func(t ir.Type) bool {
			return scalar.Holds(t) || hasValueSemantics(t) && (isUnparsed(t) || scalar.Holds(types.ElementOf(t)))
		},
		describe: func() string { return scalar.String() + ", or a vector or tensor of such" },
	}}
}

// Element holds for the types that have an Element method, as shaped and
// complex types do, if what it returns satisfies element.
//
//go:noinline
func Element(element Type) Type {
	return part[ir.Type]("element type", hasElement.Element, element)
}

type hasElement interface{ Element() ir.Type }

// ranked returns a constraint on a part of the shape, which no type without a
// rank satisfies.
func ranked[P any](name string, c Constraint[P], holds func(types.Shaped) bool) Type {
	return qualify(name, c, func(t ir.Type) bool {
		s, ok := t.(types.Shaped)
		return ok && (s.HasRank() && holds(s) || isUnparsed(t))
	})
}

// Rank holds for the shaped types that have a rank, and one that satisfies rank.
//
//go:noinline
func Rank(rank Number) Type {
	return ranked("rank", rank, func(s types.Shaped) bool { return rank.Holds(int64(s.Rank())) })
}

// Shape holds for the shaped types with just these dimensions.
//
//go:noinline
func Shape(dims ...int64) Type {
	dims = slices.Clone(dims)
	return ranked("shape", Number{&rule[int64]{describe: func() string { return fmt.Sprint(dims) }}}, func(s types.Shaped) bool {
		if s.Rank() != len(dims) {
			return false
		}
		for i, size := range dims {
			if s.Dim(i) != size {
				return false
			}
		}
		return true
	})
}

// Dim holds for the shaped types whose i'th dimension satisfies size. A negative
// i counts from the end, so that -1 is the last.
//
//go:noinline
func Dim(i int, size Number) Type {
	return ranked(fmt.Sprintf("dimension %d of size", i), size, func(s types.Shaped) bool {
		index := i
		if i < 0 {
			index += s.Rank()
		}
		return 0 <= index && index < s.Rank() && size.Holds(s.Dim(index))
	})
}

// EachDim holds for the ranked types whose dimensions all satisfy size.
//
//go:noinline
func EachDim(size Number) Type {
	return ranked("each dimension of size", size, func(s types.Shaped) bool {
		for i := range s.Rank() {
			if !size.Holds(s.Dim(i)) {
				return false
			}
		}
		return true
	})
}

// Count holds for the types of static shape whose number of elements satisfies count.
//
//go:noinline
func Count(count Number) Type {
	return ranked("element count", count, func(s types.Shaped) bool {
		n, static := types.NumElements(s)
		return static && count.Holds(n)
	})
}

// Static holds for the shaped types that have a rank and no dynamic dimension.
var Static = Type{&rule[ir.Type]{form: qualifier, text: "with a static shape", holds: func(t ir.Type) bool {
	s, ok := t.(types.Shaped)
	return ok && types.HasStaticShape(s)
}}}

// Scalable holds for the vectors that have a scalable dimension.
var Scalable = Type{&rule[ir.Type]{form: qualifier, text: "with a scalable dimension", holds: func(t ir.Type) bool {
	v, ok := t.(*types.Vector)
	return ok && v.IsScalable()
}}}

// Fixed holds for the vectors that have no scalable dimension.
var Fixed = Type{&rule[ir.Type]{form: qualifier, text: "with no scalable dimension", holds: func(t ir.Type) bool {
	v, ok := t.(*types.Vector)
	return ok && !v.IsScalable()
}}}

// Strided holds for the ranked memrefs whose layout is an offset and a stride
// for each dimension, in whatever way it is written.
var Strided = Type{&rule[ir.Type]{form: qualifier, text: "with a strided layout", holds: func(t ir.Type) bool {
	m, ok := t.(*types.MemRef)
	if !ok {
		return false
	}
	switch m.Layout().(type) {
	case nil, *attr.Strided:
		return true
	}
	layout := m.LayoutMap()
	return layout != nil && layout.NumResults() == 1 && (linear(layout.Result(0)) || linear(layout.Result(0).Simplify()))
}}}

// linear reports whether e neither divides nor takes a remainder.
func linear(e *affinemap.Expr) bool {
	if kind := e.Kind(); kind == affinemap.KindAdd || kind == affinemap.KindMul {
		return linear(e.LHS()) && linear(e.RHS())
	}
	return !e.Kind().IsBinary()
}
