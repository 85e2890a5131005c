package memref

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/speculate"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func complete(d *define.Dialect) {
	for op, name := range map[string]string{
		"alloc": "alloc", "alloca": "alloca", "assume_alignment": "assume_align", "cast": "cast",
		"collapse_shape": "collapse_shape", "dim": "dim", "expand_shape": "expand_shape",
		"extract_aligned_pointer_as_index": "intptr", "memory_space_cast": "memspacecast",
		"reinterpret_cast": "reinterpret_cast", "reshape": "reshape", "subview": "subview",
		"transpose": "transpose", "view": "view",
	} {
		d.Op(op).NameResults = define.ResultNames(name)
	}
	d.Op("extract_strided_metadata").NameResults = define.ResultNames("base_buffer", "offset", "sizes", "strides")
}

// ranked returns the type of a value that is declared to be a ranked memref.
func ranked(v *ir.Value) *types.MemRef { return v.Type().(*types.MemRef) }

// spaceOf returns the memory space of a memref, with a rank or without.
func spaceOf(t ir.Type) ir.Attribute {
	return t.(interface{ MemorySpace() ir.Attribute }).MemorySpace()
}

// verifySpace checks that op's result is in the memory space of its first operand.
func verifySpace(op *ir.Operation) error {
	if in, out := op.Operand(0).Type(), op.Result(0).Type(); spaceOf(in) != spaceOf(out) {
		return op.Errorf("expected a result in the memory space of %v, found %v", in, out)
	}
	return nil
}

// verifyElement checks that op's result has the element type of its first operand.
func verifyElement(op *ir.Operation) error {
	if in, out := op.Operand(0).Type(), op.Result(0).Type(); types.ElementOf(in) != types.ElementOf(out) {
		return op.Errorf("expected a result with the element type of %v, found %v", in, out)
	}
	return nil
}

// verifyIdentity checks that op's result and first operand have no layout of their own.
func verifyIdentity(op *ir.Operation) error {
	for _, v := range [...]*ir.Value{op.Operand(0), op.Result(0)} {
		if t, ok := v.Type().(*types.MemRef); ok && !strided.IsIdentity(t) {
			return op.Errorf("expected the identity layout, found %v", t)
		}
	}
	return nil
}

var speculatableDim = speculate.Dim
