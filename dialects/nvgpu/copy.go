package nvgpu

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyDeviceAsyncCopy(view DeviceAsyncCopyOp) error {
	op, from, to := view.Op(), device.MemRef(view.Src()), device.MemRef(view.Dst())
	if !strided.HasUnitStride(from) || !strided.HasUnitStride(to) || from.Element() != to.Element() {
		return op.Errorf("expected memrefs of one element type whose last strides are 1, found %v and %v", from, to)
	}
	sizes := is.Equal(4, 8, 16)
	if view.BypassL1() {
		sizes = is.Equal(16)
	}
	return cmp.Or(
		device.VerifyShared(op, to),
		device.VerifyIndices(op, from, view.SrcIndices()),
		device.VerifyIndices(op, to, view.DstIndices()),
		device.VerifyNumber(op, "the number of bytes to copy", device.Bits(to)*view.DstElements()/8, sizes))
}

// maxRank is the most dimensions that the tensor memory accelerator handles.
const maxRank = 5

// verifyTensorMap checks the descriptor of a box of a tensor, and returns the box.
func verifyTensorMap(op *ir.Operation, descriptor *ir.Value) (*types.MemRef, error) {
	t := descriptor.Type().(*TensorMapDescriptorType)
	box := t.Tensor()
	if t.Interleave() != TensorMapInterleaveNone {
		return box, op.Errorf("expected a descriptor with no interleaving, found %v", t.Interleave())
	}
	if !is.EachDim(device.Between(1, 256)).Holds(box) || !types.HasStaticShape(box) {
		return box, op.Errorf("expected a box with static sizes from 1 to 256, found %v", box)
	}
	if box.Rank() > 1 && t.Swizzle() != TensorMapSwizzleNone {
		if row, swizzled := box.Dim(box.Rank()-1)*device.Bits(box)/8, int64(16)<<t.Swizzle(); row != swizzled {
			return box, op.Errorf("expected rows of %d bytes for %v, found %d", swizzled, t.Swizzle(), row)
		}
	}
	return box, device.VerifyShared(op, box)
}

func verifyTransfer(op *ir.Operation, descriptor, buffer *ir.Value, coordinates []*ir.Value) error {
	box, err := verifyTensorMap(op, descriptor)
	t := device.MemRef(buffer)
	if err == nil && (t.Element() != box.Element() || !slices.Equal(t.Shape(), box.Shape())) {
		return op.Errorf("expected a memref with the shape and the elements of %v, found %v", box, t)
	}
	return cmp.Or(err, device.VerifyShared(op, t), device.VerifyIndices(op, box, coordinates),
		device.VerifyNumber(op, "the number of coordinates", int64(len(coordinates)), is.AtMost(maxRank)))
}

func verifyTmaAsyncLoad(op TmaAsyncLoadOp) error {
	return verifyTransfer(op.Op(), op.TensorMapDescriptor(), op.Dst(), op.Coordinates())
}

func verifyTmaAsyncStore(op TmaAsyncStoreOp) error {
	return verifyTransfer(op.Op(), op.TensorMapDescriptor(), op.Src(), op.Coordinates())
}

func verifyTmaCreateDescriptor(op TmaCreateDescriptorOp) error {
	_, err := verifyTensorMap(op.Op(), op.TensorMap())
	return cmp.Or(err, device.VerifyNumber(op.Op(), "the number of sizes", int64(len(op.BoxDimensions())), is.AtMost(maxRank)))
}

func verifyWarpgroupGenerateDescriptor(op WarpgroupGenerateDescriptorOp) error {
	_, err := verifyTensorMap(op.Op(), op.TensorMap())
	if swizzle := op.TensorMap().Type().(*TensorMapDescriptorType).Swizzle(); err == nil && swizzle != TensorMapSwizzle128b {
		return op.Op().Errorf("expected a descriptor with swizzle_128b, found %v", swizzle)
	}
	return err
}
