package amx

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The size of a tile register.
const (
	maxRows    = 16
	maxRowBits = 512
)

// <16x32xbf16>
func parseTileType(p *asm.Parser) *TileType {
	p.Expect("<")
	pos, shape := p.Pos(), p.Shape()
	if slices.Contains(shape, types.Dynamic) {
		p.Failf(pos, "expected a static shape")
	}
	t := TileTypeOf(p.Context(), shape, p.Type())
	p.Expect(">")
	return t
}

func printTileType(p *asm.Printer, t *TileType) {
	p.Print("<")
	p.Dimensions(t.Shape())
	p.Print("x", t.Element(), ">")
}

func tileOf(v *ir.Value) *TileType { return v.Type().(*TileType) }

func rowBits(t *TileType) int64 {
	width, _ := types.Width(t.Element())
	return t.Dim(1) * int64(width)
}

func verifyTiles(op *ir.Operation, tiles ...*ir.Value) error {
	for _, v := range tiles {
		if t := tileOf(v); t.Dim(0) > maxRows || rowBits(t) > maxRowBits || rowBits(t)%32 != 0 {
			return op.Errorf("expected at most %d rows, each a multiple of 32 bits up to %d, found %v", maxRows, maxRowBits, t)
		}
	}
	return nil
}

func verifyTileZero(op TileZeroOp) error { return verifyTiles(op.Op(), op.Res()) }

func verifyTileLoad(op TileLoadOp) error {
	return verifyAccess(op.Op(), op.Indices(), op.Stride(), op.Res())
}

func verifyTileStore(op TileStoreOp) error {
	return verifyAccess(op.Op(), op.Indices(), op.Stride(), op.Val())
}

func verifyAccess(op *ir.Operation, indices []*ir.Value, stride, tile *ir.Value) error {
	memory := op.Operand(0).Type().(*types.MemRef)
	if len(indices) != memory.Rank() {
		return op.Errorf("expected %d indices into %v, found %d", memory.Rank(), memory, len(indices))
	}
	if stride == nil && (memory.Rank() < 2 || !strided.HasUnitStride(memory)) {
		return op.Errorf("expected a stride, or a memref of contiguous rows to give one, found %v", memory)
	}
	return verifyTiles(op, tile)
}

var verifyTileMulF, verifyTileMulI = verifyProduct, verifyProduct

// verifyProduct checks c += a × b, where each 32 bits of a row are one element.
func verifyProduct(op *ir.Operation) error {
	a, b, c := tileOf(op.Operand(0)), tileOf(op.Operand(1)), tileOf(op.Operand(2))
	if a.Element() != b.Element() || c.Dim(0) != a.Dim(0) || c.Dim(1) != rowBits(b)/32 || b.Dim(0) != rowBits(a)/32 {
		return op.Errorf("expected tiles that can be multiplied and added, found %v, %v and %v", a, b, c)
	}
	return verifyTiles(op, op.Operands()...)
}
