package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
)

// builtin returns the meaning of a target of custom_call that JAX uses for what needs no library, or nil.
func builtin(target string) meaning {
	switch target {
	case "Sharding", "LayoutConstraint", "annotate_device_placement", "SPMDFullToShardShape", "SPMDShardToFullShape", "xla.sdy.FuncResultSharding":
		return forward
	case "shape_assertion":
		return assertShape
	case "mhlo.erf", "mhlo.tan":
		return func(o *operation) []*value { return o.expect(1, 1).apply(strings.TrimPrefix(target, "mhlo.")) }
	case "stablehlo.dynamic_top_k":
		return func(o *operation) []*value {
			return o.expect(2, 2).node(o.args, o.types, func(c *call) []*array { return topK(c, kernel.Int(c.Starts(c.args[1:])[0])) })
		}
	case "stablehlo.dynamic_rng_bit_generator":
		return dynamicRandomBits
	case "stablehlo.dynamic_reduce_window":
		return reduceDynamicWindow
	}
	return nil
}

func dynamicRandomBits(o *operation) []*value {
	a, _ := o.expect(2, 2).op.Attribute("rng_algorithm").(*stablehlo.RngAlgorithmAttr)
	threefry, e := a != nil && a.Value() == stablehlo.RngThreeFry, elementOf(o.types[1])
	return o.node(o.args, o.types, func(c *call) []*array {
		next, z := c.RandomBits(c.args[0], threefry, e, sizes(c.machine, c.args[1]))
		return []*array{next, z}
	})
}

// expect faults unless the op has so many operands and results.
func (o *operation) expect(operands, results int) *operation {
	if len(o.args) != operands || len(o.types) != results {
		kernel.Fail(kernel.ErrRule, "expected %d operands and %d results, found %d and %d", operands, results, len(o.args), len(o.types))
	}
	return o
}

// assertShape checks what an export with symbolic shapes assumes. Its message has {0}
// for the operand after the condition, and so on.
func assertShape(o *operation) []*value {
	message := stored.String(o.expect(max(len(o.args), 1), 0).op.Attribute("error_message"))
	return o.node(o.args, nil, func(c *call) []*array {
		if values := c.Starts(c.args); values[0] == 0 {
			var pairs []string
			for i, v := range values[1:] {
				pairs = append(pairs, fmt.Sprintf("{%d}", i), fmt.Sprint(v))
			}
			kernel.Fail(run.ErrAssertion, "%s", strings.NewReplacer(pairs...).Replace(message))
		}
		return nil
	})
}

// reduceDynamicWindow is reduce_window with a function as its body. Its last operands are
// the sizes, the strides, the two dilations and the padding.
func reduceDynamicWindow(o *operation) []*value {
	op, _ := ir.As[stablehlo.CustomCallOp](o.op)
	n, names := len(o.types), op.CalledComputations()
	if o.expect(2*n+5, max(n, 1)); len(names) != 1 || !o.callee(o.op, names[0], 0).inlinable {
		refuse("expected one called computation, of StableHLO alone")
	}
	outer := o.values
	o.values = map[*ir.Value][]*value{}
	b := o.body(o.callee(o.op, names[0], 0).body.Region())
	o.values = outer
	return o.node(o.args, o.types, func(c *call) []*array {
		lists, padding := c.args[2*n:], [][2]int64{}
		lists[4].Expect([]int{lists[0].Len(), 2})
		for pair := range slices.Chunk(c.Indices(lists[4]), 2) {
			padding = append(padding, [2]int64(pair))
		}
		windows := windowsOf(len(padding), c.Indices(lists[0]), c.Indices(lists[1]), c.Indices(lists[2]), c.Indices(lists[3]), padding)
		return c.ReduceWindow(b.in(c.runner), c.args[:n], c.args[n:2*n], windows)
	}, b.block)
}
