package xegpu

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// lanesOf returns the shape of a scattered descriptor less its chunks: that of its offsets and its mask.
func lanesOf(t *TensorDescType) []int64 {
	if chunk, _ := t.chunk(); chunk > 1 {
		return t.Shape()[:t.Rank()-1]
	}
	return t.Shape()
}

func verifyPerLane(op *ir.Operation, what string, v *ir.Value, lanes []int64) error {
	if !slices.Equal(shapeOf(v), lanes) {
		return op.Errorf("expected %s to have the shape %v, with an element for each lane, found %v", what, lanes, v.Type())
	}
	return nil
}

func verifyCreateTdesc(op CreateTdescOp) error {
	t, err := descriptorOf(op.Op(), op.TensorDesc(), true)
	return cmp.Or(err, verifyMemorySpace(op.Op(), op.Source(), t), verifyPerLane(op.Op(), "the offsets", op.Offsets(), lanesOf(t)))
}

func verifyUpdateOffset(op UpdateOffsetOp) error {
	t, err := descriptorOf(op.Op(), op.TensorDesc(), true)
	return cmp.Or(err, verifyPerLane(op.Op(), "the offsets", op.Offsets(), lanesOf(t)))
}

// verifyPlace checks that op has a scattered descriptor, or else a buffer and offsets.
func verifyPlace(op *ir.Operation, place *ir.Value, writes bool) error {
	_, described := place.Type().(*TensorDescType)
	if described == (define.Operand(op, "offsets") != nil) {
		return op.Errorf("expected offsets with a memref or an address, and none with a descriptor")
	}
	if described {
		if _, err := descriptorOf(op, place, true); err != nil {
			return err
		}
	}
	return verifyHints(op, writes)
}

func verifyPrefetch(op PrefetchOp) error {
	if _, aligned := op.OffsetAlignByte(); aligned != is.Integer().Holds(op.Source().Type()) {
		return op.Op().Errorf("expected offset_align_byte with an address, and only with that")
	}
	return verifyPlace(op.Op(), op.Source(), false)
}

func verifyLoad(op LoadOp) error   { return verifyScattered(op.Op(), op.Source(), op.Value(), false) }
func verifyStore(op StoreOp) error { return verifyScattered(op.Op(), op.Dest(), op.Value(), true) }

func verifyScattered(op *ir.Operation, place, value *ir.Value, writes bool) error {
	if err := verifyPlace(op, place, writes); err != nil {
		return err
	}
	t, described := place.Type().(*TensorDescType)
	mask, offsets, chunk := define.Operand(op, "mask"), define.Operand(op, "offsets"), int64(1)
	if described {
		chunk, _ = t.chunk()
	} else if size, ok := op.Property("chunk_size").(*attr.Integer); ok {
		chunk = size.Int64()
	}
	if !isVector(value) {
		if chunk > 1 || isVector(mask) || offsets != nil && isVector(offsets) {
			return op.Errorf("expected one lane with one element for a scalar")
		}
		return nil
	}
	if holder, ok := place.Type().(interface{ Element() ir.Type }); ok && holder.Element() != types.ElementOf(value.Type()) {
		return op.Errorf("expected a vector of %v, found %v", holder.Element(), value.Type())
	}
	if described {
		return cmp.Or(verifyPerLane(op, "the mask", mask, lanesOf(t)), verifyDescribed(op, t, value, chunk))
	}
	return verifyChunks(op, mask, offsets, value, chunk)
}

// verifyDescribed checks that a value is all that a descriptor covers, or one lane's chunk.
func verifyDescribed(op *ir.Operation, t *TensorDescType, value *ir.Value, chunk int64) error {
	switch share := slices.Equal(shapeOf(value), []int64{chunk}); {
	case share && t.Layout() != nil:
		return op.Errorf("expected no layout where the value is one lane's share, found %v", t.Layout())
	case !share && !slices.Equal(shapeOf(value), t.Shape()):
		return op.Errorf("expected a vector of the shape %v, or one chunk, found %v", t.Shape(), value.Type())
	}
	return nil
}

// verifyChunks checks that a value has a chunk for each lane of the mask.
func verifyChunks(op *ir.Operation, mask, offsets, value *ir.Value, chunk int64) error {
	shape, count, lanes := shapeOf(value), device.Count(value.Type()), device.Count(mask.Type())
	switch {
	case !isVector(mask) && isVector(offsets):
		return op.Errorf("expected a vector as the mask, as the offsets are, found %v", mask.Type())
	case !isVector(mask) || chunk > 1 && len(shape) == 1:
		if count != chunk {
			return op.Errorf("expected one chunk of %d elements, found %v", chunk, value.Type())
		}
	case chunk <= 1 && count != lanes:
		return op.Errorf("expected an element for each of %d lanes, found %v", lanes, value.Type())
	}
	if lanes == 1 {
		return nil
	}
	if chunk > 1 && len(shape) > 0 {
		shape = shape[:len(shape)-1]
	}
	return verifyPerLane(op, "the mask", mask, shape)
}
