package xegpu

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// parseTensorDescType reads <8x16xf32, encoding?, layout?>.
func parseTensorDescType(p *asm.Parser) *TensorDescType {
	p.Expect("<")
	shape, element := p.Shape(), p.Type()
	var layout ir.Attribute
	var encoding ir.Attribute = plainBlock(p.Context())
	for p.Accept(",") {
		pos := p.Pos()
		switch a := p.Attribute().(type) {
		case *LayoutAttr:
			layout = a
		case *BlockTdescAttrAttr, *ScatterTdescAttrAttr:
			encoding = a
		default:
			p.Failf(pos, "expected an encoding or a layout, found %v", a)
		}
	}
	p.Expect(">")
	return TensorDescTypeOf(p.Context(), shape, element, encoding, layout)
}

// plainBlock is the encoding that is left out: a block in global memory, whose bounds are checked.
func plainBlock(ctx *ir.Context) *BlockTdescAttrAttr { return BlockTdescAttrAttrOf(ctx, nil, nil, nil) }

func printTensorDescType(p *asm.Printer, t *TensorDescType) {
	printShaped(p, t.Shape(), t.Element())
	if t.Encoding() != nil && t.Encoding() != ir.Attribute(plainBlock(t.Context())) {
		p.Print(", ", t.Encoding())
	}
	if t.Layout() != nil {
		p.Print(", ", t.Layout())
	}
	p.Print(">")
}

func printShaped(p *asm.Printer, shape []int64, element ir.Type) {
	p.Print("<")
	p.Dimensions(shape)
	if len(shape) > 0 {
		p.Print("x")
	}
	p.Print(element)
}

// chunk returns how many adjacent elements each lane of a scattered descriptor
// has, or false for a block.
func (t *TensorDescType) chunk() (size int64, scattered bool) {
	if encoding, ok := t.Encoding().(*ScatterTdescAttrAttr); ok {
		return encoding.ChunkSize().Int64(), true
	}
	return 0, false
}

// arrayLength returns how many blocks lie side by side.
func (t *TensorDescType) arrayLength() int64 {
	if encoding, ok := t.Encoding().(*BlockTdescAttrAttr); ok {
		return encoding.ArrayLength().Int64()
	}
	return 1
}

func (t *TensorDescType) memorySpace() MemorySpace {
	if encoding, ok := t.Encoding().(interface{ MemorySpace() *MemorySpaceAttr }); ok {
		return encoding.MemorySpace().Value()
	}
	return MemorySpaceGlobal
}

func verifyScatterTdescAttrAttr(a *ScatterTdescAttrAttr) error {
	if a.ChunkSize().Int64() <= 0 {
		return fmt.Errorf("expected a positive chunk_size, found %d", a.ChunkSize().Int64())
	}
	return nil
}

func verifyTensorDescType(t *TensorDescType) error {
	shape := t.Shape()
	bits, numeric := types.Width(t.Element())
	if len(shape) == 0 || !numeric || bits == 0 {
		return errors.New("expected at least one dimension, of integers or floats")
	}
	chunk, scattered := t.chunk()
	packed := int64(max(32/bits, 1))
	switch {
	case !scattered && len(shape) > 1 && t.memorySpace() == MemorySpaceSlm:
		return fmt.Errorf("expected one dimension for a block in shared memory, found %d", len(shape))
	case chunk > 1 && (len(shape) == 1 || shape[len(shape)-1] != chunk || chunk%packed != 0):
		return fmt.Errorf("expected a further, last dimension that is the chunk_size, %d, and a multiple of %d", chunk, packed)
	case t.Layout() == nil:
		return nil
	}
	tiling := tilingOf(t.Layout())
	if tiling.rank != len(shape) || !tiling.fits(shape) {
		return fmt.Errorf("expected a layout that shares out the shape %v evenly, found %v", shape, t.Layout())
	}
	if piece := tiling.lanes.piece; chunk > 1 && len(piece) > 0 && int64(piece[len(piece)-1])%packed != 0 {
		return fmt.Errorf("expected lane_data to end with a multiple of %d, found %v", packed, piece)
	}
	return nil
}

// descriptorOf returns the type of a descriptor, which op needs to be scattered or not.
func descriptorOf(op *ir.Operation, v *ir.Value, scattered bool) (*TensorDescType, error) {
	t := v.Type().(*TensorDescType)
	switch _, found := t.chunk(); {
	case scattered && !found:
		return t, op.Errorf("expected a scattered descriptor, found %v", t)
	case !scattered && found:
		return t, op.Errorf("expected the descriptor of a block, found %v", t)
	}
	return t, nil
}

// verifyMemorySpace checks that a descriptor is of the memory that its source is in.
func verifyMemorySpace(op *ir.Operation, source *ir.Value, t *TensorDescType) error {
	space := int64(MemorySpaceGlobal)
	if memref, ok := source.Type().(*types.MemRef); ok {
		switch a := memref.MemorySpace().(type) {
		case *attr.Integer:
			space = a.Int64()
		case *MemorySpaceAttr:
			space = int64(a.Value())
		}
	}
	if space != int64(t.memorySpace()) {
		return op.Errorf("expected a source in %v memory, as the descriptor is, found %v", t.memorySpace(), source.Type())
	}
	return nil
}

// verifyHints checks that op's hints to the caches suit a read, or a write.
func verifyHints(op *ir.Operation, writes bool) error {
	for _, name := range []string{"l1_hint", "l2_hint", "l3_hint"} {
		switch hint := stored.Wrapped[CachePolicy](op.Property(name)); hint {
		case CachePolicyStreaming, CachePolicyReadInvalidate:
			if writes {
				return op.Errorf("expected a policy for writing as %s, found %v", name, hint)
			}
		case CachePolicyWriteBack, CachePolicyWriteThrough:
			if !writes {
				return op.Errorf("expected a policy for reading as %s, found %v", name, hint)
			}
		}
	}
	return nil
}

// shapeOf returns the shape of a vector, and one element for a scalar.
func shapeOf(v *ir.Value) []int64 {
	if t, ok := v.Type().(*types.Vector); ok {
		return t.Shape()
	}
	return []int64{1}
}

func isVector(v *ir.Value) bool {
	_, ok := v.Type().(*types.Vector)
	return ok
}
