package graph

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A builder makes the graph of a plan.
type builder struct {
	*Planner
	meanings table
	plan     *Plan
	block    *block
	values   map[*ir.Value][]*value // the leaves of each, in the function that is being read
	site     *site
}

// An operation is an op that is being added to the graph.
type operation struct {
	*builder
	op    *ir.Operation
	args  []*value       // the leaves of the operands
	types []types.Shaped // of the leaves of the results
}

// A meaning adds the nodes of an op, and returns the leaves of its results.
type meaning func(o *operation) []*value

// A table holds the meanings, by the names of their ops.
type table map[string]meaning

// on adds a meaning that takes a typed view, within a wrapper such as [expressed].
func on[V ir.Viewer](t table, wrap func(meaning) meaning, m func(o *operation, op V) []*value) {
	var view V
	t[view.OpName()] = wrap(func(o *operation) []*value {
		view, _ := ir.As[V](o.op)
		return m(o, view)
	})
}

// share gives several ops of a dialect one meaning. Their names are separated by spaces.
func (t table) share(dialect, names string, m meaning) {
	for name := range strings.FieldsSeq(names) {
		t[dialect+"."+name] = m
	}
}

var meanings = sync.OnceValue(func() table {
	t := table{}
	for _, add := range []func(table){addElementwise, addShapes, addSlices, addProducts, addBodies, addControl, addCalls, addDevices} {
		add(t)
	}
	return t
})

func refuse(format string, args ...any) { kernel.Fail(kernel.ErrUnsupported, format, args...) }

// add reads an op, which some calls may have led to.
func (b *builder) add(op *ir.Operation, caller *site) {
	at := &site{op, caller}
	b.site = at
	m := b.meanings[op.Name()]
	switch {
	case b.isForeign(op):
		b.foreign(op)
		return
	case m == nil || op.HasUnknownProperties():
		refuse("the interpreter has no meaning for this op")
	}
	for _, t := range slices.Concat(op.OperandTypes(), op.ResultTypes()) {
		if !Carries(t) {
			refuse("the interpreter has no tensors of type %v", t)
		}
	}
	o := &operation{b, op, b.leaves(op.Operands()...), Leaves(op.ResultTypes()...)}
	results := m(o)
	b.site = at
	b.define(op.Results(), results)
}

// define gives some values their leaves.
func (b *builder) define(values []*ir.Value, leaves []*value) {
	want := Leaves(ir.TypesOf(values)...)
	if len(want) != len(leaves) {
		kernel.Fail(kernel.ErrRule, "expected %d tensors, found %d", len(want), len(leaves))
	}
	leaves = slices.Clone(leaves)
	for i, t := range want {
		leaves[i] = b.cast(leaves[i], t)
	}
	for _, v := range values {
		n := len(Leaves(v.Type()))
		b.values[v], leaves = leaves[:n:n], leaves[n:]
	}
}

// cast returns v as a value of a type that says more or less of its shape.
func (b *builder) cast(v *value, t types.Shaped) *value {
	if v.t == t {
		return v
	}
	return b.node([]*value{v}, []types.Shaped{t}, func(c *call) []*array { return c.args })[0]
}

// leaves returns those of some values. One that is not yet known is an input of the plan.
func (b *builder) leaves(values ...*ir.Value) (leaves []*value) {
	for _, v := range values {
		if _, known := b.values[v]; !known {
			b.values[v] = b.newValues(b.plan.body, Leaves(v.Type()))
			b.plan.Inputs, b.plan.body.args = append(b.plan.Inputs, v), append(b.plan.body.args, b.values[v]...)
		}
		leaves = append(leaves, b.values[v]...)
	}
	return leaves
}

func (b *builder) newValues(home *block, list []types.Shaped) []*value {
	values := make([]*value, len(list))
	for i, t := range list {
		values[i] = &value{t: t, element: elementOf(t), slot: len(b.plan.initial), block: home}
		b.plan.initial = append(b.plan.initial, nil)
	}
	return values
}

func elementOf(t types.Shaped) kernel.Element {
	e, ok := storedAs(t.Element())
	if !ok {
		refuse("the interpreter has no tensors of %v", t.Element())
	}
	return e
}

// constant returns the value that is always x, whose memory is borrowed.
func (b *builder) constant(x *array, t types.Shaped) *value {
	v := b.newValues(nil, []types.Shaped{t})[0]
	v.check(x)
	v.constant, b.plan.initial[v.slot] = x, x
	return v
}

// node adds a node, which may run some blocks, and returns its results.
func (b *builder) node(args []*value, results []types.Shaped, run func(c *call) []*array, regions ...*block) []*value {
	n := &node{site: b.site, args: args, results: b.newValues(b.block, results), run: run}
	for _, region := range regions {
		n.captured = append(n.captured, region.captured...)
	}
	b.block.nodes = append(b.block.nodes, n)
	return n.results
}

// each adds an elementwise node. Any of its arguments may be a scalar.
func (b *builder) each(t types.Shaped, term func(f *kernel.Formula, x []kernel.Term) kernel.Term, args ...*value) *value {
	v := b.node(args, []types.Shaped{t}, nil)[0]
	b.block.nodes[len(b.block.nodes)-1].term = term
	return v
}

// read adds the ops of a block, with some arguments, and returns what it yields.
func (b *builder) read(source *ir.Block, args []*value, caller *site) []*value {
	for _, t := range slices.Concat(source.ArgTypes(), source.Last().OperandTypes()) {
		if !Carries(t) {
			refuse("the interpreter has no tensors of type %v", t)
		}
	}
	at := b.site
	b.define(source.Args(), args)
	for op := source.First(); op != source.Last(); op = op.Next() {
		b.add(op, caller)
	}
	b.site = at
	return b.leaves(source.Last().Operands()...)
}

// region returns the graph of a region, which is yet to be finished.
func (b *builder) region(r *ir.Region) *block {
	outer, inner := b.block, new(block)
	for _, t := range r.Entry().ArgTypes() {
		if Carries(t) { // or else read refuses it
			inner.args = append(inner.args, b.newValues(inner, Leaves(t))...)
		}
	}
	b.block = inner
	inner.results = b.read(r.Entry(), inner.args, b.site.caller)
	b.block = outer
	return inner
}

// whole adds the node that computes the op's one result from all its operands.
func (o *operation) whole(compute func(m *machine, x []*array) *array) []*value {
	return o.node(o.args, o.types, func(c *call) []*array { return c.result(compute(c.machine, c.args)) })
}

// view is like whole for a view of the one operand, which is taken at once of a constant.
func (o *operation) view(of func(x *array) *array) []*value {
	if x := o.args[0].constant; x != nil {
		return []*value{o.constant(of(x), o.types[0])}
	}
	return o.whole(func(_ *machine, x []*array) *array { return of(x[0]) })
}

// element returns that of the first result.
func (o *operation) element() kernel.Element { return elementOf(o.types[0]) }

// shape returns that of the last result, which must be static.
func (o *operation) shape() []int {
	t := o.types[len(o.types)-1]
	if !types.HasStaticShape(t) {
		kernel.Fail(kernel.ErrRule, "expected a result of a static shape, found %v", t)
	}
	return kernel.Ints(t.Shape())
}

// forward is the meaning of an op whose results are its operands.
func forward(o *operation) []*value { return o.args }
