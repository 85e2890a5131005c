package nvvm

import (
	"cmp"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// spaceOf returns the memory that a pointer is into.
func spaceOf(pointer *ir.Value) NVVMMemorySpace {
	return NVVMMemorySpace(pointer.Type().(*llvm.PtrType).AddressSpace())
}

func verifySpace(op *ir.Operation, pointer *ir.Value, allowed ...NVVMMemorySpace) error {
	return verifyCase(op, "the pointer's memory", spaceOf(pointer), allowed...)
}

// AllowsAccess reports whether op, of dialect ptr, may load or store a t in the memory space.
func (a *MemorySpaceAttr) AllowsAccess(op *ir.Operation, t ir.Type, atomic bool) bool {
	return llvm.AddressSpaceAttrOf(a.Context(), uint32(a.Value())).AllowsAccess(op, t, atomic)
}

func relationInputAddressIsCombinationOf() define.Trait {
	return define.Holds("a generic pointer from a generic one, or one into the cluster from a shared one", func(op *ir.Operation) bool {
		return (spaceOf(op.Operand(0)) == NVVMMemorySpaceGeneric) == (spaceOf(op.Result(0)) == NVVMMemorySpaceGeneric)
	})
}

func verifyStBulk(op StBulkOp) error { return verifyCase(op.Op(), "initVal", op.InitVal(), 0) }

func verifyPrefetch(view PrefetchOp) error {
	op, address := view.Op(), view.Addr()
	level, cached := view.CacheLevel()
	priority, evicts := view.EvictPriority()
	switch {
	case cached == view.Tensormap():
		return op.Errorf("expected either a cache level or tensormap")
	case !cached && evicts, cached && view.Predicate() != nil:
		return op.Errorf("expected a priority only with a cache level, and a predicate only with tensormap")
	case !cached && view.InParamSpace():
		return verifySpace(op, address, NVVMMemorySpaceGeneric)
	case !cached:
		return verifySpace(op, address, NVVMMemorySpaceGeneric, NVVMMemorySpaceConstant)
	case view.Uniform() && evicts:
		return op.Errorf("expected no priority for the uniform cache")
	case view.Uniform():
		return cmp.Or(verifyCase(op, "the level of the uniform cache", level, PrefetchCacheLevelL1), verifySpace(op, address, NVVMMemorySpaceGeneric))
	case evicts:
		return cmp.Or(verifyCase(op, "the level of a cache with priorities", level, PrefetchCacheLevelL2), verifySpace(op, address, NVVMMemorySpaceGlobal),
			verifyCase(op, "the priority", priority, CacheEvictionPriorityEvictNormal, CacheEvictionPriorityEvictLast))
	}
	return verifySpace(op, address, NVVMMemorySpaceGeneric, NVVMMemorySpaceGlobal, NVVMMemorySpaceLocal)
}

func verifyCpAsyncSharedGlobal(op CpAsyncSharedGlobalOp) error {
	sizes := []int32{4, 8, 16}
	if op.Modifier() == LoadCacheModifierCg {
		sizes = []int32{16}
	}
	return cmp.Or(verifyCase(op.Op(), "the cache modifier", op.Modifier(), LoadCacheModifierCa, LoadCacheModifierCg),
		verifyCase(op.Op(), "the size", op.Size(), sizes...))
}

func verifyCpAsyncBulkSharedClusterGlobal(op CpAsyncBulkSharedClusterGlobalOp) error {
	if op.MulticastMask() != nil {
		return verifySpace(op.Op(), op.DstMem(), NVVMMemorySpaceSharedCluster)
	}
	return nil
}

// verifyCoordinates checks that op has from least to five coordinates.
func verifyCoordinates(op *ir.Operation, least int64) error {
	return device.VerifyNumber(op, "the number of coordinates", int64(len(define.Operands(op, "coordinates"))), device.Between(least, 5))
}

func verifyTensorLoad(op *ir.Operation, mode TMALoadMode) error {
	least, offsets := int64(1), 0
	switch mode {
	case TMALoadModeIM2COL:
		least, offsets = 3, len(define.Operands(op, "coordinates"))-2
	case TMALoadModeIm2colW, TMALoadModeIm2colW128:
		least, offsets = 3, 2
	case TMALoadModeTileGather4:
		least = 5
	}
	return cmp.Or(verifyCoordinates(op, least), verifyCase(op, "the number of offsets", len(define.Operands(op, "im2colOffsets")), offsets))
}

func verifyCpAsyncBulkTensorPrefetch(op CpAsyncBulkTensorPrefetchOp) error {
	return verifyTensorLoad(op.Op(), op.Mode())
}

func verifyCpAsyncBulkTensorSharedClusterGlobal(view CpAsyncBulkTensorSharedClusterGlobalOp) error {
	op := view.Op()
	if err := verifyTensorLoad(op, view.Mode()); err != nil {
		return err
	}
	switch _, grouped := view.Group(); {
	case view.Predicate() != nil:
		return cmp.Or(verifyCase(op, "isCTAOnly, with a predicate,", view.IsCTAOnly(), false),
			verifyCase(op, "the mode, with a predicate,", view.Mode(), TMALoadModeTile, TMALoadModeIM2COL))
	case !view.IsCTAOnly():
		return verifySpace(op, view.DstMem(), NVVMMemorySpaceSharedCluster)
	case grouped || view.MulticastMask() != nil:
		return op.Errorf("expected neither a group nor a multicast mask in a copy to one CTA")
	}
	return verifySpace(op, view.DstMem(), NVVMMemorySpaceShared)
}

func verifyTensorStore(op *ir.Operation, mode TMAStoreMode) error {
	switch mode {
	case TMAStoreModeIM2COL:
		return verifyCoordinates(op, 3)
	case TMAStoreModeTileScatter4:
		return verifyCoordinates(op, 5)
	}
	return verifyCoordinates(op, 1)
}

func verifyCpAsyncBulkTensorGlobalSharedCTA(op CpAsyncBulkTensorGlobalSharedCTAOp) error {
	if op.Predicate() != nil && (op.Mode() != TMAStoreModeTile || op.L2CacheHint() != nil) {
		return op.Op().Errorf("expected a predicate only in the mode tile, with no hint to the cache")
	}
	return verifyTensorStore(op.Op(), op.Mode())
}

func verifyCpAsyncBulkTensorReduce(op CpAsyncBulkTensorReduceOp) error {
	return cmp.Or(verifyCase(op.Op(), "the mode", op.Mode(), TMAStoreModeTile, TMAStoreModeIM2COL), verifyTensorStore(op.Op(), op.Mode()))
}

func verifyLdMatrix(view LdMatrixOp) error {
	op, count := view.Op(), view.Num()
	packed := []LdStMatrixEltType{LdStMatrixEltTypeB8x16B6x16P32, LdStMatrixEltTypeB8x16B4x16P64}
	var err error
	switch shape := [2]int32{view.Shape().M(), view.Shape().N()}; shape {
	case [2]int32{8, 8}:
		err = verifyCase(op, "eltType", view.EltType(), LdStMatrixEltTypeB16)
	case [2]int32{8, 16}:
		err = cmp.Or(verifyCase(op, "the layout", view.Layout(), MMALayoutRow), verifyCase(op, "eltType", view.EltType(), packed...))
	case [2]int32{16, 16}:
		err = cmp.Or(verifyCase(op, "num", count, 1, 2), verifyCase(op, "the layout", view.Layout(), MMALayoutCol),
			verifyCase(op, "eltType", view.EltType(), append(packed, LdStMatrixEltTypeB8)...))
		count *= 2
	default:
		err = op.Errorf("expected the shape 8x8, 8x16 or 16x16, found %dx%d", shape[0], shape[1])
	}
	if err := cmp.Or(err, verifyCase(op, "num", count, 1, 2, 4)); err != nil {
		return err
	}
	if count == 1 {
		return verifyResult(op, types.I32(op.Context()))
	}
	return verifyResult(op, fragment{int(count), types.I32(op.Context())}.asStruct())
}

func verifyStMatrix(view StMatrixOp) error {
	op := view.Op()
	err := verifyCase(op, "the number of sources", len(view.Sources()), 1, 2, 4)
	switch shape := [2]int32{view.Shape().M(), view.Shape().N()}; shape {
	case [2]int32{8, 8}:
		return cmp.Or(err, verifyCase(op, "eltType", view.EltType(), LdStMatrixEltTypeB16))
	case [2]int32{16, 8}:
		return cmp.Or(err, verifyCase(op, "eltType", view.EltType(), LdStMatrixEltTypeB8), verifyCase(op, "the layout", view.Layout(), MMALayoutCol))
	default:
		return op.Errorf("expected the shape 8x8 or 16x8, found %dx%d", shape[0], shape[1])
	}
}
