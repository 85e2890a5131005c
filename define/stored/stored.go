// Package stored converts between Go values and the attributes in which ops,
// types and attributes store them. Generated accessors and builders are written
// with it, and hand-written ones may be.
//
// A function named for a Go type reads an attribute. It gives the zero value for
// one that is nil or of the wrong kind, so that a view of invalid IR does not
// panic. A function whose name begins with Of makes one, and gives nil for a
// value that stands for absence.
package stored

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Integer is a Go type that an integer attribute can be read as, enums included.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// As returns a as an attribute of kind A.
//
//go:noinline
func As[A ir.Attribute](a ir.Attribute) A {
	kind, _ := a.(A)
	return kind
}

// Of returns a as an ir.Attribute, which is nil if a is a nil pointer.
func Of[A interface {
	comparable
	ir.Attribute
}](a A) ir.Attribute {
	var absent A
	if a == absent {
		return nil
	}
	return a
}

// Int returns the value of an integer.
//
//go:noinline
func Int[T Integer](a ir.Attribute) T {
	if i, ok := a.(*attr.Integer); ok {
		return T(i.Int64())
	}
	return 0
}

// Wrapped returns the enum that is the only parameter of a dialect's attribute.
//
//go:noinline
func Wrapped[T Integer](a ir.Attribute) T {
	if wrapper, ok := a.(define.Instance); ok {
		return Int[T](define.ParameterOf(wrapper, 0))
	}
	return 0
}

// Value returns what a's method Value does, if that is a T.
//
//go:noinline
func Value[T any](a ir.Attribute) (v T) {
	if holder, ok := a.(interface{ Value() T }); ok {
		return holder.Value()
	}
	return v
}

// Bool reports whether a is unit, or an integer other than zero.
//
//go:noinline
func Bool(a ir.Attribute) bool {
	if i, ok := a.(*attr.Integer); ok {
		return i.Bool()
	}
	_, ok := a.(*attr.UnitAttr)
	return ok
}

// OfFlag returns unit if set is true.
func OfFlag(ctx *ir.Context, set bool) ir.Attribute {
	if !set {
		return nil
	}
	return attr.Unit(ctx)
}

// Float returns the value of a float.
//
//go:noinline
func Float(a ir.Attribute) float64 {
	if f, ok := a.(*attr.Float); ok {
		return f.Float64()
	}
	return 0
}

// String returns the value of a string, or the first name of a symbol reference.
//
//go:noinline
func String(a ir.Attribute) string {
	switch a := a.(type) {
	case *attr.String:
		return a.Value()
	case *attr.SymbolRef:
		return a.Root()
	}
	return ""
}

// Type returns the type that a holds.
//
//go:noinline
func Type[T ir.Type](a ir.Attribute) (t T) {
	if holder, ok := a.(*attr.Type); ok {
		t, _ = holder.Value().(T)
	}
	return t
}

// OfType returns t as an attribute.
//
//go:noinline
func OfType[T interface {
	comparable
	ir.Type
}](t T) ir.Attribute {
	var absent T
	if t == absent {
		return nil
	}
	return attr.TypeOf(t)
}

// Numbers returns the elements of a dense array or of dense elements. The result
// is nil only if a is neither.
//
//go:noinline
func Numbers[T attr.Scalar](a ir.Attribute) []T {
	if a == nil {
		return nil
	}
	values, err := attr.Values[T](a)
	if err == nil && values == nil {
		return []T{}
	}
	return values
}

// OfTensor returns the dense elements of a tensor of one dimension.
//
//go:noinline
func OfTensor[T attr.Scalar](element ir.Type, values []T) ir.Attribute {
	return attr.DenseOf(types.TensorOf(element, int64(len(values))), values)
}

// List returns the elements of an array, each converted by read. The result is
// nil only if a is not an array.
//
//go:noinline
func List[T any](a ir.Attribute, read func(ir.Attribute) T) []T {
	array, ok := a.(*attr.Array)
	if !ok {
		return nil
	}
	values := make([]T, array.Len())
	for i := range values {
		values[i] = read(array.At(i))
	}
	return values
}

// OfList returns the array of the values, each converted by write.
//
//go:noinline
func OfList[T any](ctx *ir.Context, values []T, write func(T) ir.Attribute) ir.Attribute {
	elements := make([]ir.Attribute, len(values))
	for i, v := range values {
		elements[i] = write(v)
	}
	return attr.ArrayOf(ctx, elements...)
}

// Optional returns a's value as converted by read, and whether a is other than nil.
//
//go:noinline
func Optional[T any](a ir.Attribute, read func(ir.Attribute) T) (T, bool) { return read(a), a != nil }

// Pointer returns the address of a's value as converted by read, or nil if a is nil.
//
//go:noinline
func Pointer[T any](a ir.Attribute, read func(ir.Attribute) T) *T {
	if a == nil {
		return nil
	}
	return new(read(a))
}

// OfPointer returns the value that p points to, converted by write.
//
//go:noinline
func OfPointer[T any](p *T, write func(T) ir.Attribute) ir.Attribute {
	if p == nil {
		return nil
	}
	return write(*p)
}

// Only returns the element of an array of one, which is how MLIR stores an
// optional native value, and otherwise nil.
func Only(a ir.Attribute) ir.Attribute {
	if array, ok := a.(*attr.Array); ok && array.Len() == 1 {
		return array.At(0)
	}
	return nil
}

// OfSizes returns the length of each group, as an array<i32>.
//
//go:noinline
func OfSizes(ctx *ir.Context, groups [][]*ir.Value) ir.Attribute {
	sizes := make([]int32, len(groups))
	for i, group := range groups {
		sizes[i] = int32(len(group))
	}
	return attr.I32Array(ctx, sizes...)
}

// OfOnly returns the array of just a.
func OfOnly(a ir.Attribute) ir.Attribute {
	if a == nil {
		return nil
	}
	return attr.ArrayOf(a.Context(), a)
}

// Count returns the size of the segment for an optional operand or result type:
// 0 if v is nil, and otherwise 1.
func Count[T comparable](v T) int32 {
	var absent T
	if v == absent {
		return 0
	}
	return 1
}

// AppendOptional appends an optional operand or result type, unless it is nil.
func AppendOptional[T comparable](list []T, v T) []T {
	if Count(v) == 0 {
		return list
	}
	return append(list, v)
}
