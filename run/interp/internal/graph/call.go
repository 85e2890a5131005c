package graph

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
)

const (
	maxDepth = 64 // of the calls that are inlined within each other
	// So many ops are inlined in all: some, and more for each op of the module.
	baseBudget, budgetPerOp = 1 << 16, 16
	maxSize                 = 1 << 29 // at which the counting of a function's ops stops
)

// A callee is a function that is called. It is inlinable if it has only ops that belong
// in a plan, and is not recursive.
type callee struct {
	body      *ir.Block
	size      int
	depth     int
	inlinable bool
}

// calleeName returns the function that an op calls, or "".
func calleeName(op *ir.Operation) string {
	if call, ok := ir.As[fn.CallOp](op); ok {
		return call.Callee()
	}
	if composite, ok := ir.As[stablehlo.CompositeOp](op); ok {
		return composite.Decomposition()
	}
	return ""
}

// callee returns the function of a name, as an op that is so many calls deep sees it.
func (p *Planner) callee(user *ir.Operation, name string, depth int) *callee {
	op := p.symbols.Resolve(user, attr.SymbolRefOf(user.Context(), name))
	if c := p.callees[op]; c != nil {
		return c
	}
	c := new(callee)
	p.callees[op] = c
	if _, ok := ir.As[fn.FuncOp](op); op == nil || !ok || depth > maxDepth || op.Region(0).Empty() {
		return c
	}
	c.body = op.Region(0).Entry()
	if !slices.ContainsFunc(slices.Concat(c.body.ArgTypes(), c.body.Last().OperandTypes()), func(t ir.Type) bool { return !Carries(t) }) {
		c.inlinable = c.body.Last().NumSuccessors() == 0 && p.measure(c, op, depth) && c.size > 0 && c.depth <= maxDepth
	}
	return c
}

// measure counts the ops of a function, and reports whether each can be inlined.
func (p *Planner) measure(c *callee, function *ir.Operation, depth int) bool {
	for op := range function.Walk() {
		if name := calleeName(op); name != "" {
			inner := p.callee(op, name, depth+1)
			if !inner.inlinable && !inner.forwards() {
				return false
			}
			c.size, c.depth = min(c.size+inner.size, maxSize), max(c.depth, inner.depth+1)
		} else if p.Knows(op) {
			c.size++
		} else if op != function && !op.Has(ir.Terminator) {
			return false
		}
	}
	return true
}

// forwards reports whether the function only returns its arguments. Such a one may be
// any dialect's, so it does not begin a plan.
func (c *callee) forwards() bool {
	return c.body != nil && c.body.First() == c.body.Last() && c.body.Last().NumSuccessors() == 0
}

func addCalls(t table) {
	inline := func(o *operation) []*value {
		c, outer := o.callee(o.op, calleeName(o.op), 0), o.values
		o.values = map[*ir.Value][]*value{}
		results := o.read(c.body, o.args, o.site)
		o.values = outer
		return results
	}
	t["func.call"], t["stablehlo.composite"] = inline, inline
	on(t, asStored, func(o *operation, op stablehlo.CustomCallOp) []*value { return builtin(op.CallTargetName())(o) })
}

// isForeign reports whether the caller must run an op.
func (b *builder) isForeign(op *ir.Operation) bool {
	if name := calleeName(op); name != "" {
		c := b.callee(op, name, 0)
		if b.site.caller != nil { // the outermost call has paid for it
			return false
		}
		if c.inlinable && c.size <= b.budget {
			b.budget -= c.size
			return false
		}
		return true
	}
	name, hosted := HostFunction(op)
	return !b.Knows(op) || hosted && (b.supplied(name) || op.Name() != (stablehlo.CustomCallOp{}).OpName() || builtin(name) == nil)
}

// HostFunction returns the name under which Go supplies an op, and false if it does not.
func HostFunction(op *ir.Operation) (string, bool) {
	if call, ok := ir.As[stablehlo.CustomCallOp](op); ok {
		return call.CallTargetName(), true
	}
	return op.Name(), slices.Contains([]string{"stablehlo.infeed", "stablehlo.outfeed", "stablehlo.send", "stablehlo.recv"}, op.Name())
}

// foreign adds the node that hands an op to the caller.
func (b *builder) foreign(op *ir.Operation) {
	f, inside := Foreign{Op: op}, map[*ir.Value]bool{}
	for inner := range op.Walk() {
		for _, r := range inner.Regions() {
			for bl := range r.Blocks() {
				for _, v := range bl.Args() {
					inside[v] = true
				}
			}
		}
		for _, v := range inner.Results() {
			inside[v] = true
		}
	}
	for inner := range op.Walk() {
		for _, v := range inner.Operands() {
			if !inside[v] && Carries(v.Type()) {
				f.Inputs, inside[v] = append(f.Inputs, v), true
			}
		}
	}
	f.Outputs = slices.DeleteFunc(slices.Clone(op.Results()), func(v *ir.Value) bool { return !Carries(v.Type()) })
	i := len(b.plan.Foreign)
	b.plan.Foreign = append(b.plan.Foreign, f)
	b.define(f.Outputs, b.node(b.leaves(f.Inputs...), Leaves(ir.TypesOf(f.Outputs)...), func(c *call) []*array {
		inputs := c.export(c.args, c.node.args)
		for j := range inputs {
			inputs[j].Shared = true
		}
		outputs, err := c.caller(i, inputs, c.Used())
		if err != nil {
			kernel.Fail(err, "")
		}
		return c.temporary(c.admit(outputs, c.node.results))
	}))
}
