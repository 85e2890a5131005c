package bufferization

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func isTensorLikeType(t ir.Type) bool { return destination.IsTensor(t) }

func isBufferLikeType(t ir.Type) bool { return destination.IsMemRef(t) }

func relationTensorAndBufferMatch() define.Trait {
	return define.Holds("a tensor and a buffer of the very same shape", func(op *ir.Operation) bool {
		return slices.Equal(op.Operand(0).Type().(types.Shaped).Shape(), op.Result(0).Type().(types.Shaped).Shape())
	})
}

func relationTensorAndBufferMatch2() define.Trait { return relationTensorAndBufferMatch() }

func traitDestinationStyle() define.Trait { return destination.Trait("dest") }

func impliedMaterializeInDestinationResult(dest *ir.Value) ir.Type { return destination.Result(dest) }

func impliedCloneOutput(input *ir.Value) ir.Type { return input.Type() }

func impliedToTensorResult(buffer *ir.Value) ir.Type {
	if t, ok := buffer.Type().(*types.MemRef); ok {
		return types.TensorOf(t.Element(), t.Shape()...)
	}
	return types.UnrankedTensorOf(types.ElementOf(buffer.Type()))
}

func verifyMaterializeInDestination(op MaterializeInDestinationOp) error {
	source, dest := op.Source().Type().(types.Shaped), op.Dest().Type().(types.Shaped)
	switch buffer := destination.IsMemRef(dest); {
	case op.Restrict() && !buffer:
		return op.Op().Errorf("expected restrict only on a memref, found it on %v", dest)
	case op.Writable() != buffer:
		return op.Op().Errorf("expected writable on a memref and only there, found the destination %v", dest)
	case source.HasRank() != dest.HasRank() || !types.CompatibleShapes(source, dest):
		return op.Op().Errorf("expected a destination with the shape of %v, found %v", source, dest)
	}
	return nil
}

func accessesMaterializeInDestination(op MaterializeInDestinationOp) []define.Access {
	if destination.IsMemRef(op.Dest().Type()) {
		return []define.Access{{Effect: define.Write, Value: op.Dest()}}
	}
	return nil
}
