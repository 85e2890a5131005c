// Package device holds what the dialects of particular GPUs share: the kinds of
// memory, and the description of a target.
package device

import (
	"fmt"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/gpu"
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

// CheckTarget checks the parameters that every target has. Link may be nil.
func CheckTarget(level int32, triple, chip string, link *attr.Array) error {
	switch {
	case level < 0 || level > 3:
		return fmt.Errorf("expected an optimization level from 0 to 3, found %d", level)
	case triple == "" || chip == "":
		return fmt.Errorf("expected a triple and a chip, found %q and %q", triple, chip)
	case link != nil && !is.ArrayAttr(is.StringAttr).Holds(link):
		return fmt.Errorf("expected the names of files to link, found %v", link)
	}
	return nil
}

// VerifyNumber checks a number of op's, which what names.
func VerifyNumber(op *ir.Operation, what string, n int64, expected is.Number) error {
	if !expected.Holds(n) {
		return op.Errorf("expected %s to be %v, found %d", what, expected, n)
	}
	return nil
}

// Between holds for the numbers from least to most.
func Between(least, most int64) is.Number { return is.AllOf(is.AtLeast(least), is.AtMost(most)) }
