package gpu

import (
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyAlloc(op AllocOp) error {
	t := op.Memref().Type().(*types.MemRef)
	if n := slicing.CountDynamic(t.Shape()); n != len(op.DynamicSizes()) {
		return op.Op().Errorf("expected %d sizes, one for each that is dynamic in %v, found %d", n, t, len(op.DynamicSizes()))
	}
	symbols := 0
	if !strided.IsIdentity(t) && t.LayoutMap() != nil {
		symbols = t.LayoutMap().NumSymbols()
	}
	if symbols != len(op.SymbolOperands()) {
		return op.Op().Errorf("expected %d symbols for the layout of %v, found %d", symbols, t, len(op.SymbolOperands()))
	}
	return nil
}

func verifyMemcpy(op MemcpyOp) error {
	if from, to := op.Src().Type(), op.Dst().Type(); types.ElementOf(from) != types.ElementOf(to) || !types.CompatibleShapes(from, to) {
		return op.Op().Errorf("expected memrefs of one shape and element type, found %v and %v", to, from)
	}
	return nil
}

func verifyDynamicSharedMemory(op *ir.Operation) error {
	t := op.Result(0).Type().(*types.MemRef)
	if space, ok := t.MemorySpace().(*AddressSpaceAttr); !ok || space.Value() != AddressSpaceWorkgroup || types.HasStaticShape(t) {
		return op.Errorf("expected a memref of dynamic size in #gpu.address_space<workgroup>, found %v", t)
	}
	return nil
}
