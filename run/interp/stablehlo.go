package interp

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp/internal/graph"
)

type suppliedKey struct{}

// SuppliedOp returns the op of StableHLO that a function from [run.Supply] is running
// for, given its context, or nil. So the function can read a custom_call's backend_config.
func SuppliedOp(ctx context.Context) *ir.Operation {
	op, _ := ctx.Value(suppliedKey{}).(*ir.Operation)
	return op
}

// addStableHLO has the ops that a plan hands back. Package graph has all the others.
func addStableHLO(t table) {
	t.share("stablehlo.custom_call stablehlo.infeed stablehlo.outfeed stablehlo.send stablehlo.recv", func(c *compiler, op *ir.Operation) step {
		name, _ := graph.HostFunction(op)
		body, args, results := c.config.Functions[name], c.list(op.Operands()), c.list(op.Results())
		if body == nil {
			refuse(op, "no function was supplied for %q", name)
		}
		inputs, outputs := op.OperandTypes(), op.ResultTypes()
		return func(f *frame) {
			f.callGo(name, changed, args, inputs, results, outputs, func(in []run.Value) ([]run.Value, error) {
				return body(context.WithValue(f.contextForHost(), suppliedKey{}, op), in)
			})
		}
	})
	on(t, func(c *compiler, op stablehlo.CompositeOp) step {
		callee, args, results := c.function(c.resolve(op.Decomposition()), c.op), c.list(op.Inputs()), c.list(op.Results())
		return func(f *frame) { f.call(callee, args, results) }
	})
}

// stretch returns the ops from first on that belong in one plan.
func (c *compiler) stretch(first *ir.Operation) (ops []*ir.Operation) {
	for op := first; op != nil && c.planner.Knows(op); op = op.Next() {
		ops = append(ops, op)
	}
	return ops
}

// planned prepares a stretch of ops as one step.
func (c *compiler) planned(ops []*ir.Operation) step {
	plan, err := c.planner.Plan(ops)
	if err != nil {
		panic(stop{err})
	}
	inputs, outputs := c.passage(plan.Inputs), c.passage(plan.Outputs)
	// An argument that Go has given up can be changed, if the plan is all that uses it.
	spare := make([]bool, len(plan.Inputs))
	for i, v := range plan.Inputs {
		spare[i] = c.depth == 1 && ops[0].Prev() == nil && slices.Contains(ops[0].Block().Args(), v) &&
			ops[0].Block() == ops[0].Block().Region().Entry() && !graph.UsedAfter(v, ops[len(ops)-1])
	}
	foreign := make([]func(*frame, []graph.Tensor) []graph.Tensor, len(plan.Foreign))
	for i, op := range plan.Foreign {
		foreign[i] = c.foreign(op)
	}
	return func(f *frame) {
		limit := f.program.config.MemoryLimit
		if f.values > limit/8 {
			f.values = f.countValues()
		}
		var inner error
		results, err := plan.Run(f.ctx, limit-f.values-f.heap.used, inputs.read(f, spare), func(i int, args []graph.Tensor, held int64) (results []graph.Tensor, err error) {
			f.heap.used += held
			defer func() { f.heap.used, inner = f.heap.used-held, err }()
			defer catch(&err)
			return foreign[i](f, args), nil
		})
		if inner != nil { // it has its stack of calls already
			panic(stop{err})
		} else if err != nil {
			f.raise(err.Cause, err.Diagnostic)
		}
		outputs.write(f, results)
	}
}

// foreign prepares an op that a plan hands back. Its tensors are in their slots only while it runs.
func (c *compiler) foreign(op graph.Foreign) func(*frame, []graph.Tensor) []graph.Tensor {
	const frames = 4 // of a plan, in units of regionStack
	c.op, c.depth = op.Op, c.depth+frames
	c.fn.nesting = max(c.fn.nesting, c.depth)
	defer func() { c.depth -= frames }()
	inputs, outputs, site, s := c.passage(op.Inputs), c.passage(op.Outputs), c.siteOf(op.Op), c.prepare(op.Op)
	used := slices.Concat(inputs.slots, outputs.slots)
	return func(f *frame, args []graph.Tensor) []graph.Tensor {
		at, before := f.at, make([]value, len(used))
		for i, s := range used {
			before[i] = f.slots[s]
		}
		f.at = site
		if inputs.write(f, args); s != nil {
			s(f)
		}
		results := outputs.read(f, nil)
		for i, s := range used {
			f.slots[s] = before[i]
		}
		f.at = at
		return results
	}
}

// A passage takes values to a plan or from it, as their leaves.
type passage struct {
	slots   []slot
	types   []ir.Type
	layouts []*layout // of the leaves
}

func (c *compiler) passage(values []*ir.Value) *passage {
	p := &passage{slots: c.list(values), types: ir.TypesOf(values)}
	for _, t := range graph.Leaves(p.types...) {
		p.layouts = append(p.layouts, c.layout(t.Element()))
	}
	return p
}

// read observes the values. Spare says which of them the plan may change if Go has given them.
func (p *passage) read(f *frame, spare []bool) []graph.Tensor {
	tensors := make([]graph.Tensor, 0, len(p.layouts))
	var add func(v *value, t ir.Type, spare bool)
	add = func(v *value, t ir.Type, spare bool) {
		members, _ := graph.Members(t)
		for i, member := range members {
			add(&v.parts()[i], member, spare)
		}
		if !isTensor(t) {
			return
		}
		elements := f.viewOf(v)
		f.observeAll(elements)
		tensor := v.ref.(*version)
		if !tensor.shared { // a result may be a view of it
			tensor.shared = true
		}
		size := int(f.count(elements.sizes)) * elements.layout.size
		tensors = append(tensors, graph.Tensor{Data: elements.data[elements.start():][:size], Shape: elements.sizes, Shared: !spare || !tensor.given})
	}
	for i, s := range p.slots {
		add(&f.slots[s], p.types[i], spare != nil && spare[i] && len(f.frames) == 2)
	}
	return tensors
}

func (p *passage) write(f *frame, tensors []graph.Tensor) {
	next := 0
	var assemble func(t ir.Type) value
	assemble = func(t ir.Type) value {
		if members, ok := graph.Members(t); ok {
			parts := make([]value, len(members))
			for i, member := range members {
				parts[i] = assemble(member)
			}
			return aggregateOf(parts)
		} else if graph.IsToken(t) {
			return value{}
		}
		tensor, l := tensors[next], p.layouts[next]
		next++
		b := &buffer{data: tensor.Data, kind: hostStorage, origin: f.at}
		if !tensor.Shared && !tensor.Reused {
			b.kind = valueStorage
			f.reserve(int64(len(b.data)))
		}
		return value{ref: &version{view: *dense(b, l, tensor.Shape), shared: tensor.Shared}}
	}
	for i, s := range p.slots {
		f.slots[s] = assemble(p.types[i])
	}
}

// admitTuple is like admit for a tuple, which Go holds as an opaque []run.Value.
func (f *frame) admitTuple(v run.Value, members []ir.Type, lent bool) value {
	given, ok := v.Opaque().([]run.Value)
	if !ok || len(given) != len(members) {
		f.fault(run.ErrArguments, "expected an opaque []run.Value of %d for a tuple", len(members))
	}
	parts := make([]value, len(members))
	for i, t := range members {
		if err := given[i].Check(t); err != nil {
			f.fault(run.ErrArguments, "member %d of a tuple: %v", i, err)
		}
		parts[i] = f.admit(given[i], t, lent)
	}
	return aggregateOf(parts)
}

func (f *frame) exportTuple(v value, members []ir.Type, u use) run.Value {
	parts := make([]run.Value, len(members))
	for i, t := range members {
		parts[i] = f.export(v.parts()[i], t, u)
	}
	return run.Opaque(parts)
}
