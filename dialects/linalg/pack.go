package linalg

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A tiling is what linalg.pack and linalg.unpack share. The packed tensor has the
// number of tiles along each dimension of the plain one, in some order, and then
// the sizes of a tile.
type tiling struct {
	op            *ir.Operation
	plain, packed []int64
	order, tiled  []int64
	static        []int64
	values        []*ir.Value
}

func (t tiling) verify() error {
	op, rank := t.op, len(t.plain)
	if !areDimensions(t.tiled, rank) {
		return op.Errorf("expected distinct dimensions of %d as inner_dims_pos, found %v", rank, t.tiled)
	}
	if len(t.order) > 0 && (len(t.order) != rank || !areDimensions(t.order, rank)) {
		return op.Errorf("expected a permutation of %d dimensions as outer_dims_perm, found %v", rank, t.order)
	}
	if err := slicing.VerifyList(op, "tile sizes", len(t.tiled), t.static, t.values); err != nil {
		return err
	}
	if slices.Contains(slicing.Folded(t.static, t.values), 0) {
		return op.Errorf("expected no tile size of 0, found one")
	}
	outer := slices.Clone(t.plain)
	for i, dim := range t.tiled {
		if size := t.static[i]; size == types.Dynamic || outer[dim] == types.Dynamic {
			outer[dim] = types.Dynamic
		} else {
			outer[dim] = (outer[dim] + size - 1) / size
		}
	}
	if len(t.order) > 0 {
		outer = permute(outer, t.order)
	}
	if len(t.packed) != rank+len(t.tiled) || !types.CompatibleDims(outer, t.packed[:rank]) || !slices.Equal(t.static, t.packed[rank:]) {
		return op.Errorf("expected the packed shape %s, found %s", formatShape(append(outer, t.static...)), formatShape(t.packed))
	}
	return nil
}

func formatShape(shape []int64) string {
	return strings.ReplaceAll(fmt.Sprint(shape), strconv.FormatInt(types.Dynamic, 10), "?")
}

func verifyUnPack(op UnPackOp) error {
	return tiling{op.Op(), shapeOf(op.Dest()), shapeOf(op.Source()), op.OuterDimsPerm(), op.InnerDimsPos(), op.StaticInnerTiles(), op.InnerTiles()}.verify()
}

func verifyPack(op PackOp) error {
	t := tiling{op.Op(), shapeOf(op.Source()), shapeOf(op.Dest()), op.OuterDimsPerm(), op.InnerDimsPos(), op.StaticInnerTiles(), op.InnerTiles()}
	if err := t.verify(); err != nil {
		return err
	}
	if padding := op.PaddingValue(); padding != nil {
		if element := elementOf(op.Source()); padding.Type() != element {
			return op.Op().Errorf("expected a padding value of type %v, found %v", element, padding.Type())
		}
		return nil
	}
	for i, divisor := range slicing.Folded(t.static, t.values) {
		dim := t.tiled[i]
		if divisor == types.Dynamic { // the number of tiles must divide the size too
			divisor = t.packed[dim]
			if len(t.order) > 0 {
				divisor = t.packed[slices.Index(t.order, dim)]
			}
		}
		if size := t.plain[dim]; size != types.Dynamic && divisor != types.Dynamic && divisor != 0 && size%divisor != 0 {
			return op.Op().Errorf("expected a padding value, since whole tiles do not cover dimension %d, found none", dim)
		}
	}
	return nil
}

// speculatablePack is true where no tile can be incomplete, or it would be padded.
func speculatablePack(op PackOp) bool { return op.PaddingValue() != nil || hasStaticShapes(op.Op()) }

var speculatableUnPack = hasStaticShapes

func hasStaticShapes(op *ir.Operation) bool {
	return !slices.Contains(shapeOf(op.Operand(0)), types.Dynamic) && !slices.Contains(shapeOf(op.Operand(1)), types.Dynamic)
}
