package graph

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/types"
)

func addControl(t table) {
	t.share("stablehlo", "tuple optimization_barrier create_token after_all async_done", forward)
	t["stablehlo.async_start"] = inlineRegion
	on(t, asStored, func(o *operation, op stablehlo.GetTupleElementOp) []*value {
		members, _ := Members(o.op.Operand(0).Type())
		return o.args[len(Leaves(members[:op.Index()]...)):][:len(o.types)]
	})
	t["stablehlo.if"] = func(o *operation) []*value { return o.branch(func(holds int64) int64 { return 1 - holds }) }
	t["stablehlo.case"] = func(o *operation) []*value { return o.branch(func(i int64) int64 { return i }) }
	on(t, asStored, loop)
	on(t, asStored, scan)
}

// inlineRegion is the meaning of an op that runs its one region on its operands.
func inlineRegion(o *operation) []*value {
	return o.read(o.op.Region(0).Entry(), o.args, o.site.caller)
}

// branch adds the node that runs one of the op's regions, or the last if there is none of that number.
func (o *operation) branch(number func(operand int64) int64) []*value {
	var branches []*block
	for _, r := range o.op.Regions() {
		branches = append(branches, o.finish(o.region(r)))
	}
	return o.node(o.args, o.types, func(c *call) []*array {
		i := min(uint64(number(c.Starts(c.args)[0])), uint64(len(branches)-1))
		return c.apply(branches[i], nil)
	}, branches...)
}

func loop(o *operation, op stablehlo.WhileOp) []*value {
	condition, body := o.finish(o.region(op.Cond())), o.finish(o.region(op.Body()))
	return o.node(o.args, o.types, func(c *call) []*array {
		for carried, mark := c.take(0), c.Mark(); ; carried = c.run(body, carried) {
			holds := c.Starts(c.apply(condition, carried))[0] != 0
			if c.Unwind(mark); !holds {
				return c.temporary(carried)
			}
			c.Poll()
		}
	}, condition, body)
}

func scan(o *operation, op chlo.ScanOp) []*value {
	body, d, inputs, outputs := o.finish(o.region(op.Body())), kernel.Int(op.Dimension()), len(op.Inputs()), len(op.Outputs())
	backward, _ := op.IsReverse()
	stated, isStated := op.ScanDimSize()
	if !isStated && inputs == 0 {
		kernel.Fail(kernel.ErrRule, "expected an input or a scan_dim_size")
	}
	return o.node(o.args, o.types, func(c *call) []*array {
		n := kernel.Int(stated)
		for i, x := range c.args[:inputs] {
			if kernel.Others(x.Rank(), []int{d}); i == 0 && !isStated {
				n = x.Shape[d]
			} else if x.Shape[d] != n {
				kernel.Fail(kernel.ErrRule, "expected %d steps in dimension %d, found %s", n, d, kernel.ShapeText(x.Shape))
			}
		}
		carried, stacks := c.take(inputs), make([]*array, outputs)
		for step := range n {
			if backward {
				step = n - 1 - step
			}
			args := make([]*array, inputs)
			for i := range args {
				args[i] = c.args[i].At(d, step)
			}
			results := c.run(body, append(c.holdAll(args), carried...))
			for i, x := range results[:outputs] {
				if stacks[i] == nil {
					stacks[i] = c.New(x.Element, slices.Insert(slices.Clone(x.Shape), d, n))
				}
				c.Assign(stacks[i].At(d, step), x)
			}
			c.dropAll(results[:outputs])
			carried = results[outputs:]
			c.Poll()
		}
		for i, v := range c.node.results[:outputs] {
			if n <= 0 {
				stacks[i] = c.New(v.element, emptyShape(v.t))
			}
		}
		return slices.Concat(stacks, c.temporary(carried))
	}, body)
}

// emptyShape returns the shape of t, with 0 for each size that it leaves open.
func emptyShape(t types.Shaped) []int {
	shape := make([]int, len(t.Shape()))
	for d, size := range t.Shape() {
		shape[d] = kernel.Int(max(size, 0))
	}
	return shape
}
