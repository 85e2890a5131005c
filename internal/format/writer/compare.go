package writer

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A comparison pairs off an op with its twin, the op that was read back in a trial.
// What the syntax left out must have come back whole. Locations do not count.
type comparison struct {
	*trial
	labels map[*ir.Block]string
	naming Config

	ops    [][2]*ir.Operation // whose uses are compared last, since they may precede definitions
	values map[*ir.Value]*ir.Value
	blocks map[*ir.Block]*ir.Block

	argumentNames map[*ir.Value]string // as outside the trial; nil until they are needed
}

func (c *comparison) same(op, twin *ir.Operation) bool {
	c.values, c.blocks = core.Emptied(c.values), core.Emptied(c.blocks)
	return c.sameOp(op, twin) && !slices.ContainsFunc(c.ops, func(pair [2]*ir.Operation) bool {
		return !slices.EqualFunc(pair[0].Operands(), pair[1].Operands(), c.sameOperand) ||
			!slices.EqualFunc(pair[0].Successors(), pair[1].Successors(), c.sameSuccessor)
	})
}

func (c *comparison) sameOp(op, twin *ir.Operation) bool {
	if twin == nil || op.OpName() != twin.OpName() {
		return false
	}
	if syntax, ok := op.Definition().(OpSyntax); !ir.Alike(op, twin) && (!ok || !syntax.Alike(op, twin)) {
		return false
	}
	c.ops = append(c.ops, [2]*ir.Operation{op, twin})
	return slices.EqualFunc(op.Results(), twin.Results(), c.sameValue) && slices.EqualFunc(op.Regions(), twin.Regions(), c.sameRegion)
}

func (c *comparison) sameValue(v, twin *ir.Value) bool {
	c.values[v] = twin
	return v.Type() == twin.Type()
}

func (c *comparison) sameRegion(r, twin *ir.Region) bool {
	if style, ok := c.outlined[r]; ok {
		return slices.EqualFunc(outlines(r, style), slices.Collect(twin.Blocks()), c.sameOutline)
	}
	return slices.EqualFunc(slices.Collect(r.Blocks()), slices.Collect(twin.Blocks()), c.sameBlock)
}

func (c *comparison) sameBlock(b, twin *ir.Block) bool {
	c.blocks[b] = twin
	return slices.EqualFunc(b.Args(), twin.Args(), c.sameValue) &&
		slices.EqualFunc(slices.Collect(b.Ops()), slices.Collect(twin.Ops()), c.sameOp)
}

func (c *comparison) sameOutline(o outline, twin *ir.Block) bool {
	next := twin.First()
	if o.last != nil {
		if next == nil || next.OpName() != o.last.OpName() {
			return false
		}
		next = next.Next()
	}
	if !slices.EqualFunc(o.block.Args(), twin.Args(), c.sameArgument) {
		return false
	}
	if o.hidden != nil {
		return c.sameOp(o.hidden, next) && next.Next() == nil
	}
	return next == nil
}

// sameArgument is sameValue for an argument by whose name the ops of a region know it.
func (c *comparison) sameArgument(v, twin *ir.Value) bool {
	return c.sameValue(v, twin) && (!v.HasUses() || c.sameName(v, twin) || c.namedAsSibling(v, twin))
}

// namedAsSibling reports whether twin has the name of the argument that is in v's place
// in another region, and the two have one name outside the trial. A loop may declare
// the arguments of all its regions at once.
func (c *comparison) namedAsSibling(v, twin *ir.Value) bool {
	op := v.Block().Parent()
	for _, r := range op.Regions() {
		if entry := r.Entry(); v.Block().IsEntry() && entry != nil && v.Index() < entry.NumArgs() && c.sameName(entry.Arg(v.Index()), twin) {
			if _, known := c.argumentNames[v]; !known {
				c.argumentNames = nameArguments(op, c.naming)
			}
			return c.argumentNames[v] == c.argumentNames[entry.Arg(v.Index())]
		}
	}
	return false
}

func (c *comparison) sameName(v, twin *ir.Value) bool {
	return twin.Name() != "" && twin.Name() == c.nameOf(v)
}

func (c *comparison) sameOperand(v, twin *ir.Value) bool {
	if paired, ok := c.values[v]; ok {
		return paired == twin
	}
	return v.Type() == twin.Type() && c.sameName(v, twin)
}

func (c *comparison) sameSuccessor(b, twin *ir.Block) bool {
	if paired, ok := c.blocks[b]; ok {
		return paired == twin
	}
	return c.labels[twin] == "^bb"+strconv.Itoa(int(c.names.blockNumber(b)))
}
