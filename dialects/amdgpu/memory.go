package amdgpu

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// complete gives the ops on raw buffers their one rule.
func complete(d *define.Dialect) {
	for _, name := range []string{"load", "store", "atomic_cmpswap", "atomic_fadd", "atomic_fmax", "atomic_smax", "atomic_umin"} {
		d.Op("raw_buffer_" + name).Verify = func(op *ir.Operation) error {
			t := device.MemRef(define.Operand(op, "memref"))
			return cmp.Or(verifyGlobal(op, t), device.VerifyIndices(op, t, define.Operands(op, "indices")))
		}
	}
}

func verifyGlobal(op *ir.Operation, t *types.MemRef) error {
	if !device.IsGlobal(t.MemorySpace()) {
		return op.Errorf("expected a memref in global memory, found %v", t)
	}
	return nil
}

// inferFatRawBufferCast gives the source's type in the memory space of fat pointers.
func inferFatRawBufferCast(op FatRawBufferCastOp) ([]ir.Type, error) {
	t := device.MemRef(op.Source())
	if op.ResetOffset() && !strided.IsIdentity(t) {
		layout, ok := t.Layout().(*attr.Strided)
		if !ok {
			return nil, op.Op().Errorf("expected a strided layout whose offset can be reset, found %v", t)
		}
		t = t.WithLayout(attr.StridedOf(t.Context(), 0, layout.Strides()...))
		if (types.HasStaticShape(t) || t.Rank() <= 1) && slices.Equal(layout.Strides(), strided.Contiguous(t.Shape())) {
			t = t.WithLayout(nil)
		}
	}
	return []ir.Type{t.WithMemorySpace(AddressSpaceAttrOf(t.Context(), AddressSpaceFatRawBuffer))}, nil
}

func isFatRawBuffer(space ir.Attribute) bool {
	switch space := space.(type) {
	case *attr.Integer:
		return space.Int64() == 7
	case *AddressSpaceAttr:
		return space.Value() == AddressSpaceFatRawBuffer
	}
	return false
}

func verifyGatherToLDS(view GatherToLDSOp) error {
	op, from, to := view.Op(), device.MemRef(view.Src()), device.MemRef(view.Dst())
	switch {
	case !strided.HasUnitStride(to) && to.Rank() > 0 && to.Dim(to.Rank()-1) != 1:
		return op.Errorf("expected a destination whose last stride is 1, found %v", to)
	case from.Element() != to.Element():
		return op.Errorf("expected memrefs of one element type, found %v and %v", from, to)
	case !device.IsGlobal(from.MemorySpace()) && !isFatRawBuffer(from.MemorySpace()):
		return op.Errorf("expected a source in global memory or a fat raw buffer, found %v", from)
	}
	bits := device.Count(view.TransferType()) * device.Bits(view.TransferType())
	return cmp.Or(device.VerifyNumber(op, "the bits to transfer", bits, is.Equal(8, 16, 32, 96, 128)), device.VerifyShared(op, to))
}

func verifyTransposeLoad(view TransposeLoadOp) error {
	op, t := view.Op(), view.Result().Type()
	count := int64(16)
	if device.Bits(t) >= 8 {
		count = 64 / device.Bits(t)
	}
	return cmp.Or(
		device.VerifyShared(op, device.MemRef(view.Src())),
		device.VerifyNumber(op, "the width of an element", device.Bits(t), is.Equal(4, 6, 8, 16)),
		device.VerifyNumber(op, "the number of elements", device.Count(t), is.Equal(count)))
}

func wholeBytes() is.Number { return is.Equal(8, 16, 32, 64) }

func verifyTDMGatherBaseType(t *TDMGatherBaseType) error {
	if !wholeBytes().Holds(device.Bits(t.Element())) || !is.SignlessInteger(16, 32).Holds(t.IndexType()) {
		return fmt.Errorf("expected elements of 1, 2, 4 or 8 bytes and indices of i16 or i32, found %v and %v", t.Element(), t.IndexType())
	}
	return nil
}

func verifyMakeDmaBase(op *ir.Operation) error       { return verifyBase(op) }
func verifyMakeGatherDmaBase(op *ir.Operation) error { return verifyBase(op) }

func verifyBase(op *ir.Operation) error {
	shared := device.MemRef(define.Operand(op, "lds"))
	return cmp.Or(
		device.VerifyShared(op, shared),
		verifyGlobal(op, device.MemRef(define.Operand(op, "global"))),
		device.VerifyNumber(op, "the width of an element", device.Bits(shared), wholeBytes()))
}

func verifyMakeDmaDescriptor(op MakeDmaDescriptorOp) error {
	return verifyDescriptor(op.Op(), op.Base().Type().(*TDMBaseType).Element(), 5)
}

func verifyMakeGatherDmaDescriptor(op MakeGatherDmaDescriptorOp) error {
	base := op.Base().Type().(*TDMGatherBaseType)
	if found := types.ElementOf(op.Indices().Type()); found != base.IndexType() {
		return op.Op().Errorf("expected indices of %v, as the base has, found %v", base.IndexType(), found)
	}
	return verifyDescriptor(op.Op(), base.Element(), 2)
}

func verifyDescriptor(op *ir.Operation, element ir.Type, maxRank int64) error {
	rank := len(stored.Numbers[int64](op.Property("global_static_sizes")))
	for _, list := range [][2]string{{"global", "sizes"}, {"global", "strides"}, {"shared", "sizes"}} {
		static, dynamic := op.Property(list[0]+"_static_"+list[1]), define.Operands(op, list[0]+"_dynamic_"+list[1])
		if err := device.VerifyList(op, list[0]+" "+list[1], rank, stored.Numbers[int64](static), dynamic); err != nil {
			return err
		}
	}
	if strides := stored.Numbers[int64](op.Property("global_static_strides")); rank == 0 || strides[rank-1] != 1 {
		return op.Errorf("expected strides that end with 1")
	}
	if barrier := define.Operand(op, "atomic_barrier_address"); barrier != nil {
		if err := device.VerifyShared(op, device.MemRef(barrier)); err != nil {
			return err
		}
	}
	if define.Operand(op, "early_timeout") != nil && define.Operand(op, "workgroup_mask") == nil {
		return op.Errorf("expected a workgroup mask beside an early timeout")
	}
	return cmp.Or(
		device.VerifyNumber(op, "the rank", int64(rank), is.AtMost(maxRank)),
		device.VerifyNumber(op, "the width of an element", device.Bits(element), wholeBytes()))
}
