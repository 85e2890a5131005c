// Package slicing holds what ops on slices share: lists that mix constants with
// values, and the offsets, sizes and strides that are made of them.
//
// Such a list is stored as a dense array, with types.Dynamic in the place of each
// value, and the values as operands.
package slicing

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// CountDynamic returns how many of the numbers are types.Dynamic.
func CountDynamic(static []int64) (n int) {
	for _, v := range static {
		if v == types.Dynamic {
			n++
		}
	}
	return n
}

// VerifyList checks that the named list has n items, and a value for each dynamic one.
func VerifyList(op *ir.Operation, name string, n int, static []int64, values []*ir.Value) error {
	if len(static) != n {
		return op.Errorf("expected %d %s, found %d", n, name, len(static))
	}
	if dynamic := CountDynamic(static); dynamic != len(values) {
		return op.Errorf("expected a value for each of %d dynamic %s, found %d", dynamic, name, len(values))
	}
	return nil
}

// Static returns the constants among op's offsets, sizes and strides.
func Static(op *ir.Operation) (offsets, sizes, strides []int64) {
	list := func(name string) []int64 {
		a, _ := op.Property(name).(*attr.DenseArray)
		return a.Ints()
	}
	return list("static_offsets"), list("static_sizes"), list("static_strides")
}

// Verify checks op's fields offsets, sizes and strides, and their static parts: there
// are so many offsets, a size and a stride for each of rank dimensions, and no
// negative offset or size.
func Verify(op *ir.Operation, numOffsets, rank int) error {
	offsets, sizes, strides := Static(op)
	if err := cmp.Or(
		VerifyList(op, "offsets", numOffsets, offsets, define.Operands(op, "offsets")),
		VerifyList(op, "sizes", rank, sizes, define.Operands(op, "sizes")),
		VerifyList(op, "strides", rank, strides, define.Operands(op, "strides"))); err != nil {
		return err
	}
	for _, v := range slices.Concat(offsets, sizes) {
		if v < 0 && v != types.Dynamic {
			return op.Errorf("expected no negative offset or size, found %d", v)
		}
	}
	return nil
}

// VerifyBounds checks that the slice lies within the shape, as far as constants tell.
func VerifyBounds(op *ir.Operation, shape []int64) error {
	offsets, sizes, strides := Static(op)
	for i, size := range shape {
		if size == types.Dynamic || offsets[i] == types.Dynamic {
			continue
		}
		if offsets[i] >= size {
			return op.Errorf("expected the offset in dimension %d to be less than its size %d, found %d", i, size, offsets[i])
		}
		if sizes[i] == types.Dynamic || strides[i] == types.Dynamic {
			continue
		}
		if last := offsets[i] + (sizes[i]-1)*strides[i]; last >= size {
			return op.Errorf("expected the slice to end within dimension %d, of size %d, found the index %d", i, size, last)
		}
	}
	return nil
}

// Reduces reports whether reduced is full less some sizes of 1.
func Reduces(full, reduced []int64) bool {
	for _, size := range full {
		if len(reduced) > 0 && size == reduced[0] {
			reduced = reduced[1:]
		} else if size != 1 {
			return false
		}
	}
	return len(reduced) == 0
}

// Constant returns the value of v, if an integer constant defines it.
func Constant(v *ir.Value) (int64, bool) {
	if a, ok := define.ConstantOf(v).(*attr.Integer); ok {
		return a.Int64(), true
	}
	return 0, false
}

// Folded returns a list's numbers, with those of the values that constants define
// in their places.
func Folded(static []int64, values []*ir.Value) []int64 {
	folded := slices.Clone(static)
	for i, n := range static {
		if n == types.Dynamic && len(values) > 0 {
			if c, ok := Constant(values[0]); ok {
				folded[i] = c
			}
			values = values[1:]
		}
	}
	return folded
}

// VerifySizes checks that there is a value for each dynamic size of t.
func VerifySizes(op *ir.Operation, t ir.Type, sizes []*ir.Value) error {
	if n := CountDynamic(t.(types.Shaped).Shape()); n != len(sizes) {
		return op.Errorf("expected a size for each of the %d dynamic dimensions of %v, found %d", n, t, len(sizes))
	}
	return nil
}

// VerifyIndices checks that there are as many indices as v has dimensions.
func VerifyIndices(op *ir.Operation, v *ir.Value, indices int) error {
	if rank := v.Type().(types.Shaped).Rank(); rank != indices {
		return op.Errorf("expected %d indices for %v, found %d", rank, v.Type(), indices)
	}
	return nil
}
