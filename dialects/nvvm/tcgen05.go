package nvvm

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

func verifyTcgen05Cp(op Tcgen05CpOp) error {
	allowed := []Tcgen05CpMulticast{Tcgen05CpMulticastNone}
	switch op.Shape() {
	case Tcgen05CpSHAPE64x128b:
		allowed = []Tcgen05CpMulticast{Tcgen05CpMulticastWarpx2_02_13, Tcgen05CpMulticastWarpx2_01_23}
	case Tcgen05CpSHAPE32x128b:
		allowed = []Tcgen05CpMulticast{Tcgen05CpMulticastWARPX4}
	}
	return verifyCase(op.Op(), "the multicast", op.Multicast(), allowed...)
}

func verifyTcgen05Ld(op Tcgen05LdOp) error {
	if op.Offset() != nil && op.Shape() != Tcgen05LdStShape16x32bx2 {
		return op.Op().Errorf("expected an offset only with shape_16x32bx2, found %v", op.Shape())
	}
	return verifyTensorMemoryAccess(op.Op(), op.Shape(), op.Res(), op.Offset())
}

func verifyTcgen05St(op Tcgen05StOp) error {
	return verifyTensorMemoryAccess(op.Op(), op.Shape(), op.Val(), op.Offset())
}

func verifyTensorMemoryAccess(op *ir.Operation, shape Tcgen05LdStShape, data, offset *ir.Value) error {
	least := int64(1)
	switch shape {
	case Tcgen05LdStShape16x128b:
		least = 2
	case Tcgen05LdStShape16x256b:
		least = 4
	case Tcgen05LdStShape16x32bx2:
		if offset == nil {
			return op.Errorf("expected an offset with %v", shape)
		}
	}
	return device.VerifyNumber(op, "the number of elements", device.Count(data.Type()), is.AtLeast(least))
}

func verifyTcgen05MMA(op *ir.Operation) error   { return verifyTensorProduct(op) }
func verifyTcgen05MMASp(op *ir.Operation) error { return verifyTensorProduct(op) }

func verifyTensorProduct(op *ir.Operation) error {
	if mask := define.Operand(op, "disableOutputLane"); mask != nil {
		words := int64(4) << stored.Wrapped[CTAGroupKind](op.Property("ctaGroup"))
		if err := verifyCase(op, "the length of the mask of lanes", device.Count(mask.Type()), words); err != nil {
			return err
		}
	}
	if op.Property("aShift") == nil {
		return nil
	}
	if _, inMemory := define.Operand(op, "matrixA").Type().(*llvm.PtrType); !inMemory {
		return op.Errorf("expected aShift only on a matrix in tensor memory")
	}
	collector := stored.Wrapped[Tcgen05MMACollectorOp](define.PropertyOrDefault(op, "collectorOp"))
	return verifyCase(op, "collectorOp, with aShift,", collector, Tcgen05MMACollectorOpDiscard, Tcgen05MMACollectorOpLastuse)
}

func verifyTcgen05MMABlockScale(op Tcgen05MMABlockScaleOp) error {
	return verifyBlockSize(op.Op(), op.Kind(), op.BlockScale())
}

func verifyTcgen05MMASpBlockScale(op Tcgen05MMASpBlockScaleOp) error {
	return verifyBlockSize(op.Op(), op.Kind(), op.BlockScale())
}

func verifyBlockSize(op *ir.Operation, kind MMABlockScaleKind, size Tcgen05MMABlockScaleEnum) error {
	other := Tcgen05MMABlockScaleDefault
	if kind == MMABlockScaleMXF4NVF4 {
		other = Tcgen05MMABlockScaleBLOCK16
	}
	return verifyCase(op, "blockScale", size, other, Tcgen05MMABlockScaleBLOCK32)
}
