package match

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Index is an entry in a list of offsets or sizes: a number, or else a value, and N is
// then [types.Dynamic].
type Index struct {
	N     int64
	Value *ir.Value
}

// Number returns the Index that is n.
func Number(n int64) Index { return Index{N: n} }

// IndexOf returns the Index for v, which is a number if v is a constant.
func IndexOf(v *ir.Value) Index { return Index{types.Dynamic, v}.Folded() }

// Folded returns x as a number if its value is a constant.
func (x Index) Folded() Index {
	if x.Value != nil {
		if n, ok := Int(x.Value); ok && n != types.Dynamic {
			return Index{N: n}
		}
	}
	return x
}

// Is reports whether x is known to be n.
func (x Index) Is(n int64) bool { return x.Folded().N == n }

// Equal reports whether x and y are known to be the same.
func (x Index) Equal(y Index) bool { return x.Folded() == y.Folded() }

// Fold returns x as the result of a fold.
func (x Index) Fold(ctx *ir.Context) define.Folded {
	if x.Value != nil {
		return define.Folded{Value: x.Value}
	}
	return define.Folded{Constant: attr.Index(ctx, x.N)}
}

// Create returns x as a value, and creates a constant if it is a number.
func (x Index) Create(b *ir.Builder) *ir.Value {
	if x.Value != nil {
		return x.Value
	}
	return arith.ConstantIndex(b, x.N)
}

// A List is offsets, sizes or the like, as an op holds them in a property and a field of operands.
type List []Index

// ListOf takes a value for each number that is dynamic.
func ListOf(static []int64, values []*ir.Value) List {
	list := make(List, len(static))
	for i, n := range static {
		list[i].N = n
		if n == types.Dynamic && len(values) > 0 {
			list[i].Value, values = values[0], values[1:]
		}
	}
	return list
}

// Read returns the list that op has in a property and a field.
func Read(op *ir.Operation, property, field string) List {
	return ListOf(op.Property(property).(*attr.DenseArray).Ints(), define.Operands(op, field))
}

// Write is the inverse of [Read].
func (l List) Write(op *ir.Operation, property, field string) {
	op.SetProperty(property, attr.I64Array(op.Context(), l.Static()...))
	define.SetOperands(op, field, l.Values()...)
}

// Static returns the numbers, of which those of values are dynamic.
func (l List) Static() []int64 { return Map(l, func(x Index) int64 { return x.N }) }

// Values returns the values.
func (l List) Values() (values []*ir.Value) {
	for _, x := range l {
		if x.Value != nil {
			values = append(values, x.Value)
		}
	}
	return values
}

// Folded returns l with a number for each constant that is at least least.
func (l List) Folded(least int64) List {
	return Map(l, func(x Index) Index {
		if folded := x.Folded(); folded.N >= least {
			return folded
		}
		return x
	})
}

// Equal reports whether two lists are known to be the same.
func (l List) Equal(other List) bool { return slices.EqualFunc(l, other, Index.Equal) }

// Are reports whether each entry is known to be n.
func (l List) Are(n int64) bool {
	return !slices.ContainsFunc(l, func(x Index) bool { return !x.Is(n) })
}

// A Slice is the lists of an op that takes a part of a tensor or a memref.
type Slice struct{ Offsets, Sizes, Strides List }

// SliceOf returns op's lists.
func SliceOf(op *ir.Operation) Slice {
	return Slice{Read(op, "static_offsets", "offsets"), Read(op, "static_sizes", "sizes"), Read(op, "static_strides", "strides")}
}

// Write gives op the lists.
func (s Slice) Write(op *ir.Operation) {
	s.Offsets.Write(op, "static_offsets", "offsets")
	s.Sizes.Write(op, "static_sizes", "sizes")
	s.Strides.Write(op, "static_strides", "strides")
}

// Folded returns s with numbers for the constants that may be so written, and whether there were any.
func (s Slice) Folded() (Slice, bool) {
	t := Slice{s.Offsets.Folded(0), s.Sizes.Folded(0), s.Strides.Folded(math.MinInt64)}
	return t, !slices.Equal(s.Offsets, t.Offsets) || !slices.Equal(s.Sizes, t.Sizes) || !slices.Equal(s.Strides, t.Strides)
}

// Equal reports whether two slices are known to be the same.
func (s Slice) Equal(t Slice) bool {
	return s.Offsets.Equal(t.Offsets) && s.Sizes.Equal(t.Sizes) && s.Strides.Equal(t.Strides)
}

// IsWhole reports whether s is all of what has the shape, which must then be static.
func (s Slice) IsWhole(shape []int64) bool {
	return s.Offsets.Are(0) && s.Strides.Are(1) && !slices.Contains(shape, types.Dynamic) && slices.Equal(s.Sizes.Folded(0).Static(), shape)
}

// Dropped reports which of the sizes of 1 in full are missing from reduced. Where there is
// a choice, it keeps the last.
func Dropped(full, reduced []int64) []bool {
	dropped := make([]bool, len(full))
	for i, n := range slices.Backward(full) {
		if last := len(reduced) - 1; last >= 0 && (n != 1 || reduced[last] == 1) {
			reduced = reduced[:last]
		} else {
			dropped[i] = true
		}
	}
	return dropped
}

// SharperSizes returns the sizes of an op that makes a shaped value from a field of
// operands, with numbers for the constants, and whether there were any.
func SharperSizes(op *ir.Operation, field string) (List, bool) {
	sizes := ListOf(Shape(op.Result(0)), define.Operands(op, field))
	folded := sizes.Folded(0)
	return folded, !slices.Equal(sizes, folded)
}

// DimOf returns the dimension that a dim op asks for, if that is a constant within the rank.
func DimOf(op *ir.Operation) (int, bool) {
	i, ok := Int(op.Operand(1))
	return int(i), ok && i >= 0 && i < int64(len(Shape(op.Operand(0))))
}

// FoldRank folds an op that gives the rank of its operand.
func FoldRank(op *ir.Operation) []define.Folded {
	if t, ok := op.Operand(0).Type().(types.Shaped); ok && t.HasRank() {
		return ToIndex(op, int64(t.Rank()))
	}
	return nil
}
