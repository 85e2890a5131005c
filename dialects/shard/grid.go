package shard

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// 2x?x4, or [] for no dimensions
func directiveDimensionList() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			sizes := p.Dimensions()
			if sizes == nil {
				p.Expect("[", "]")
			}
			s[0].Attribute = attr.I64Array(p.Context(), sizes...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Dimensions(stored.Numbers[int64](s[0].Attribute))
		},
	}
}

func verifyGrid(op GridOp) error {
	if shape := op.Shape(); len(shape) == 0 || slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != types.Dynamic }) {
		return op.Op().Errorf("expected one or more sizes, none negative, found %v", shape)
	}
	return nil
}

// resultNames gives the names that differ from the op's own.
var resultNames = map[string][]string{
	"shard":                    {"sharding_annotated"},
	"process_linear_index":     {"proc_linear_idx"},
	"process_multi_index":      {"proc_linear_idx"},
	"neighbors_linear_indices": {"down_linear_idx", "up_linear_idx"},
	"get_sharding":             nil,
	"update_halo":              nil,
	"grid":                     nil,
}

func complete(d *define.Dialect) {
	for i := range d.Ops {
		op := &d.Ops[i]
		names, special := resultNames[op.Name]
		if !special {
			names = []string{op.Name}
		}
		slicing.RequireValues(op)
		op.NameResults = define.ResultNames(names...)
		if slices.ContainsFunc(op.Properties, func(p define.Property) bool { return p.Name == "grid" }) {
			op.VerifySymbolUses = verifyOnGrid
		}
	}
}

func traitDestinationStyle() define.Trait { return destination.Trait("destination") }

func verifySharding(op ShardingOp) error {
	o, offsets, halos, split := op.Op(), op.StaticShardedDimsOffsets(), op.StaticHaloSizes(), op.SplitAxes().Axes()
	if len(offsets) > 0 && len(halos) > 0 {
		return o.Errorf("expected offsets of shards or sizes of halos, found both")
	}
	if n := len(slices.DeleteFunc(slices.Clone(split), func(axes []int16) bool { return len(axes) == 0 })); len(halos) > 0 && len(halos) != 2*n {
		return o.Errorf("expected two halo sizes for each of %d split dimensions, found %d", n, len(halos))
	}
	return verifyAxes(o, slices.Concat(split...), math.MaxInt16)
}

func verifyAxes(op *ir.Operation, axes []int16, rank int) error {
	for i, axis := range axes {
		if axis < 0 || int(axis) >= rank || slices.Contains(axes[:i], axis) {
			return op.Errorf("expected different axes of the grid, found %v", axes)
		}
	}
	return nil
}

// verifyOnGrid checks any op that names a grid. The ops share the names of their
// properties, so one rule serves for each sort of property.
func verifyOnGrid(op *ir.Operation, tables *symbol.Tables) error {
	found, err := call.Callee(op, tables, op.Property("grid").(*attr.SymbolRef), "shard.grid")
	if err != nil {
		return err
	}
	grid := define.MustView[GridOp](found).Shape()
	axes := stored.Numbers[int16](cmp.Or(op.Property("grid_axes"), op.Property("axes")))
	if err := verifyAxes(op, axes, len(grid)); err != nil {
		return err
	}
	if want := cmp.Or(len(axes), len(grid)); op.OpName().HasProperty("axes") && op.NumResults() != want {
		return op.Errorf("expected %d results, one for each axis, found %d", want, op.NumResults())
	}
	if along, ok := op.Property("shift_axis").(*attr.Integer); ok && !slices.Contains(axes, int16(along.Int64())) {
		return op.Errorf("expected to shift along one of the axes %v, found %d", axes, along.Int64())
	}
	if sharding, ok := ir.As[ShardingOp](op); ok {
		return verifyOffsets(sharding, grid)
	}
	group, size := make([]int64, len(axes)), int64(1)
	for i, axis := range axes {
		group[i], size = grid[axis], strided.Mul(size, grid[axis])
	}
	return cmp.Or(verifyDevice(op, group), verifyCollective(op, size))
}

func verifyOffsets(op ShardingOp, grid []int64) error {
	offsets := op.StaticShardedDimsOffsets()
	if len(offsets) > 0 && slices.Contains(grid, types.Dynamic) {
		return op.Op().Errorf("expected a grid of static shape for the offsets of shards")
	}
	for _, axes := range op.SplitAxes().Axes() {
		if len(axes) == 0 || len(op.StaticShardedDimsOffsets()) == 0 {
			continue
		}
		if err := verifyAxes(op.Op(), axes, len(grid)); err != nil {
			return err
		}
		var shards int64
		for _, axis := range axes {
			shards += grid[axis]
		}
		if int64(len(offsets)) <= shards || !slices.IsSorted(slices.DeleteFunc(slices.Clone(offsets[:shards+1]), func(o int64) bool { return o == types.Dynamic })) {
			return op.Op().Errorf("expected %d rising offsets for the axes %v, found %v", shards+1, axes, offsets)
		}
		offsets = offsets[shards+1:]
	}
	return nil
}

func verifyDevice(op *ir.Operation, group []int64) error {
	for _, name := range []string{"root", "source", "destination"} {
		if op.Property(name) == nil {
			continue
		}
		device := stored.Numbers[int64](op.Property(name))
		if !slices.EqualFunc(device, group, func(at, size int64) bool { return at == types.Dynamic || size == types.Dynamic || at >= 0 && at < size }) {
			return op.Errorf("expected %s to be a device of a group of the shape %v, found %v", name, group, device)
		}
	}
	return nil
}

// verifyCollective checks the shape of the result of an op that joins or splits a
// tensor among so many devices.
func verifyCollective(op *ir.Operation, devices int64) error {
	joined := cmp.Or(op.Property("gather_axis"), op.Property("concat_axis"))
	split := cmp.Or(op.Property("scatter_axis"), op.Property("split_axis"), op.Property("slice_axis"))
	if joined == nil && split == nil {
		return nil
	}
	input, result := op.Operand(0).Type().(types.Shaped), op.Result(0).Type().(types.Shaped)
	want := input.Shape()
	for i, a := range []ir.Attribute{joined, split} {
		switch axis := stored.Int[int64](a); {
		case a == nil || joined == split:
		case axis < 0 || axis >= int64(len(want)):
			return op.Errorf("expected an axis of %v, found %d", input, axis)
		case i == 0:
			want[axis] = strided.Mul(want[axis], devices)
		case want[axis] == types.Dynamic || devices <= 0:
			want[axis] = types.Dynamic
		case want[axis]%devices != 0:
			return op.Errorf("expected a size that %d devices divide, found %d", devices, want[axis])
		default:
			want[axis] /= devices
		}
	}
	if !slices.EqualFunc(result.Shape(), want, func(found, want int64) bool { return found == want || found == types.Dynamic }) {
		return op.Errorf("expected a result like %v, found %v", types.TensorOf(result.Element(), want...), result)
	}
	return nil
}
