package graph

import "github.com/gomlir/gomlir/internal/tensors/kernel"

// A runner is the state of one run of a plan. Each array in a slot is held, but for the constants.
type runner struct {
	*machine
	slots  []*array
	site   *site
	caller Caller
}

// A call is a node that is running.
type call struct {
	*runner
	node *node
	args []*array
	one  [1]*array
}

// run runs a block. It takes over a hold of each argument, and returns the results held.
func (r *runner) run(b *block, args []*array) []*array {
	at, c := r.site, &call{runner: r}
	for i, v := range b.args {
		v.check(args[i])
		r.slots[v.slot] = args[i]
	}
	r.release(b.unused)
	for _, n := range b.nodes {
		mark := r.Mark()
		r.site, c.node, c.args = n.site, n, c.args[:0]
		r.Poll()
		for _, v := range n.args {
			c.args = append(c.args, r.slots[v.slot])
		}
		for i, x := range n.run(c) {
			n.results[i].check(x)
			r.Hold(x)
			r.slots[n.results[i].slot] = x
		}
		r.release(n.dying)
		r.Unwind(mark)
	}
	results := make([]*array, len(b.results))
	for i, v := range b.results {
		results[i] = r.slots[v.slot]
	}
	r.holdAll(results)
	r.release(b.dying)
	r.site = at
	return results
}

func (r *runner) release(values []*value) {
	for _, v := range values {
		if x := r.slots[v.slot]; x != nil {
			r.slots[v.slot] = nil
			r.Drop(x)
		}
	}
}

func (r *runner) holdAll(arrays []*array) []*array {
	for _, x := range arrays {
		r.Hold(x)
	}
	return arrays
}

func (r *runner) dropAll(arrays []*array) {
	for _, x := range arrays {
		r.Drop(x)
	}
}

// temporary makes some held arrays last just until the machine next unwinds.
func (r *runner) temporary(arrays []*array) []*array {
	for _, x := range arrays {
		r.DropLater(x)
	}
	return arrays
}

// apply runs a block as a kernel runs: neither its arguments nor its results are held for it.
func (r *runner) apply(b *block, args []*array) []*array {
	return r.temporary(r.run(b, r.holdAll(args)))
}

// admit returns the arrays of some tensors, held.
func (r *runner) admit(tensors []Tensor, as []*value) []*array {
	arrays := make([]*array, len(tensors))
	for i, t := range tensors {
		if t.Shared {
			arrays[i] = kernel.Borrow(as[i].element, t.Data, kernel.Ints(t.Shape)...)
		} else {
			arrays[i] = r.Own(as[i].element, t.Data, kernel.Ints(t.Shape)...)
		}
	}
	return arrays
}

func (r *runner) export(arrays []*array, as []*value) []Tensor {
	tensors := make([]Tensor, len(arrays))
	for i, x := range arrays {
		as[i].check(x)
		t := &tensors[i]
		t.Data, t.Shared = r.Export(x)
		for _, size := range x.Shape {
			t.Shape = append(t.Shape, int64(size))
		}
	}
	return tensors
}

func (c *call) result(x *array) []*array {
	c.one[0] = x
	return c.one[:]
}

// owns reports whether the node may write to an argument.
func (c *call) owns(i int) bool { return c.node.lastUse[i] && c.args[i].Alone() }

// writable returns an argument, or a copy if it may not be written to.
func (c *call) writable(i int) *array {
	if c.owns(i) {
		return c.args[i]
	}
	return c.Copy(c.args[i])
}

// take returns the arguments from the i'th on, held, and empties the slots that nothing else needs.
func (c *call) take(i int) []*array {
	taken := c.holdAll(append([]*array(nil), c.args[i:]...))
	for ; i < len(c.args); i++ {
		if c.node.lastUse[i] {
			c.release(c.node.args[i : i+1])
		}
	}
	return taken
}

// sizes returns the elements of an array of integers.
func sizes(m *machine, x *array) []int { return kernel.Ints(m.Indices(x)) }
