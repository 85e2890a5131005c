package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyLoad(op LoadOp) error {
	return verifyContiguous(op.Op(), op.Base(), op.Indices(), typeOf(op.Result()))
}

func verifyStore(op StoreOp) error {
	return verifyContiguous(op.Op(), op.Base(), op.Indices(), typeOf(op.ValueToStore()))
}

func verifyContiguous(op *ir.Operation, base *ir.Value, indices []*ir.Value, value *types.Vector) error {
	memory := base.Type().(*types.MemRef)
	if single := !value.IsScalable() && count(value) == 1; !single && !strided.HasUnitStride(memory) {
		return op.Errorf("expected the stride 1 in the last dimension, found %v", memory)
	}
	if element, ok := memory.Element().(*types.Vector); ok {
		if element != value {
			return op.Errorf("expected the vector type %v, as the memref has, found %v", element, value)
		}
		return verifyIndices(op, memory, indices)
	}
	if memory.Rank() < value.Rank() {
		return op.Errorf("expected a memref of at least the rank of %v, found %v", value, memory)
	}
	return verifyAccess(op, base, indices, value)
}

func verifyIndices(op *ir.Operation, memory types.Shaped, indices []*ir.Value) error {
	if len(indices) != memory.Rank() {
		return op.Errorf("expected %d indices into %v, found %d", memory.Rank(), memory, len(indices))
	}
	return nil
}

func verifyAccess(op *ir.Operation, base *ir.Value, indices []*ir.Value, value *types.Vector) error {
	memory := base.Type().(types.Shaped)
	if memory.Element() != value.Element() {
		return op.Errorf("expected a vector of %v, as in %v, found %v", memory.Element(), memory, value)
	}
	return verifyIndices(op, memory, indices)
}

// verifyMasked checks an access whose masks and index vectors have the value's
// shape, or for a packed one its first size. The passThru may be nil.
func verifyMasked(op *ir.Operation, indices []*ir.Value, value, passThru *ir.Value, packed bool, lanes ...*ir.Value) error {
	t := typeOf(value)
	for _, v := range lanes {
		if other := typeOf(v); packed && other.Dim(0) != t.Dim(0) || !packed && !slices.Equal(other.Shape(), t.Shape()) {
			return op.Errorf("expected masks and indices in the shape of %v, found %v", t, other)
		}
	}
	if passThru != nil && passThru.Type() != value.Type() {
		return op.Errorf("expected values of type %v to pass through, found %v", t, passThru.Type())
	}
	return verifyAccess(op, op.Operand(0), indices, t)
}

// impliedResult is the type that a masked access gives.
func impliedResult(passThru *ir.Value) ir.Type { return passThru.Type() }

func verifyMaskedLoad(op MaskedLoadOp) error {
	return verifyMasked(op.Op(), op.Indices(), op.Result(), op.PassThru(), false, op.Mask())
}

func verifyMaskedStore(op MaskedStoreOp) error {
	return verifyMasked(op.Op(), op.Indices(), op.ValueToStore(), nil, false, op.Mask())
}

func verifyExpandLoad(op ExpandLoadOp) error {
	return verifyMasked(op.Op(), op.Indices(), op.Result(), op.PassThru(), true, op.Mask())
}

func verifyCompressStore(op CompressStoreOp) error {
	return verifyMasked(op.Op(), op.Indices(), op.ValueToStore(), nil, true, op.Mask())
}

func verifyGather(op GatherOp) error {
	return verifyMasked(op.Op(), op.Offsets(), op.Result(), op.PassThru(), false, op.Indices(), op.Mask())
}

func impliedScatterResult(base *ir.Value) ir.Type { return destination.Result(base) }

func verifyScatter(op ScatterOp) error {
	return verifyMasked(op.Op(), op.Offsets(), op.ValueToStore(), nil, false, op.Indices(), op.Mask())
}
