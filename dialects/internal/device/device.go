// Package device holds what the dialects of particular GPUs share: the kinds of
// memory, and checks of sizes.
package device

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// IsShared reports whether a memory space is that which the threads of a workgroup share.
func IsShared(space ir.Attribute) bool { return isSpace(space, gpu.AddressSpaceWorkgroup, 3) }

// IsGlobal reports whether a memory space is the device's main memory.
func IsGlobal(space ir.Attribute) bool {
	return space == nil || isSpace(space, gpu.AddressSpaceGlobal, 1)
}

func isSpace(space ir.Attribute, named gpu.AddressSpace, number int64) bool {
	switch space := space.(type) {
	case *attr.Integer:
		return space.Int64() == number
	case *gpu.AddressSpaceAttr:
		return space.Value() == named
	}
	return false
}

// MemRef returns the type of a value that is known to be a ranked memref.
func MemRef(v *ir.Value) *types.MemRef { return v.Type().(*types.MemRef) }

// VerifyShared checks that a memref of op's is in shared memory.
func VerifyShared(op *ir.Operation, t *types.MemRef) error {
	if !IsShared(t.MemorySpace()) {
		return op.Errorf("expected a memref in workgroup memory, found %v", t)
	}
	return nil
}

// VerifyIndices checks that op has an index for each dimension of a memref.
func VerifyIndices(op *ir.Operation, t *types.MemRef, indices []*ir.Value) error {
	if len(indices) != t.Rank() {
		return op.Errorf("expected %d indices into %v, found %d", t.Rank(), t, len(indices))
	}
	return nil
}

// Bits returns the width of a scalar type, or of a shaped one's elements. It is 0 if that has none.
func Bits(t ir.Type) int64 {
	bits, _ := types.Width(types.ElementOf(t))
	return int64(bits)
}

// Count returns the number of elements in a vector, and 1 for any other type.
func Count(t ir.Type) int64 {
	if v, ok := t.(*types.Vector); ok {
		n, _ := types.NumElements(v)
		return n
	}
	return 1
}

// VerifyNumber checks a number of op's, which what names.
func VerifyNumber(op *ir.Operation, what string, n int64, expected is.Number) error {
	if !expected.Holds(n) {
		return op.Errorf("expected %s to be %v, found %d", what, expected, n)
	}
	return nil
}

// VerifyList checks that the named list of numbers and values has n items, and
// that no value is missing.
func VerifyList(op *ir.Operation, name string, n int, static []int64, values []*ir.Value) error {
	return slicing.VerifyList(op, name, n, static, values[:min(len(values), slicing.CountDynamic(static))])
}

// Between holds for the numbers from least to most.
func Between(least, most int64) is.Number { return is.AllOf(is.AtLeast(least), is.AtMost(most)) }
