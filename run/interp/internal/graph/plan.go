package graph

import (
	"context"
	"errors"
	"runtime"
	"strings"

	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/symbol"
)

// A Planner makes the plans of one module, which share their memory.
type Planner struct {
	supplied func(name string) bool
	symbols  symbol.Tables
	callees  map[*ir.Operation]*callee
	budget   int // of ops that may still be inlined
	machines chan *kernel.Machine
}

// NewPlanner returns the Planner of a module, given what says whether Go supplies a function.
func NewPlanner(module *ir.Operation, supplied func(name string) bool) *Planner {
	budget := baseBudget
	for range module.Walk() {
		budget = min(budget+budgetPerOp, maxSize-1)
	}
	return &Planner{
		supplied: supplied, callees: map[*ir.Operation]*callee{}, budget: budget,
		machines: make(chan *kernel.Machine, runtime.GOMAXPROCS(0)),
	}
}

// Close gives back the memory that is kept for the next run.
func (p *Planner) Close() {
	for {
		select {
		case <-p.machines:
		default:
			return
		}
	}
}

// Knows reports whether an op belongs in a plan.
func (p *Planner) Knows(op *ir.Operation) bool {
	if call, ok := ir.As[fn.CallOp](op); ok {
		return p.callee(op, call.Callee(), 0).inlinable
	}
	dialect, _, _ := strings.Cut(op.Name(), ".")
	return (dialect == "stablehlo" || dialect == "chlo" || dialect == "sdy") && op.Definition() != nil && !op.Has(ir.Terminator)
}

// A Plan computes some values from others. Many goroutines may run it at once.
type Plan struct {
	Inputs, Outputs []*ir.Value
	Foreign         []Foreign

	body     *block
	site     *site           // of the last op
	initial  []*kernel.Array // the slots, with the constants in them
	machines chan *kernel.Machine
}

// A Foreign is an op that the caller runs, with the values that it and its regions
// need from the plan, and those of its results that the plan takes.
type Foreign struct {
	Op              *ir.Operation
	Inputs, Outputs []*ir.Value
}

// A Tensor is the elements of one of the [Leaves] of a value, in row-major order.
type Tensor struct {
	Data  []byte
	Shape []int64
	// Shared says that whoever is given the tensor must not change it.
	Shared bool
	// Reused says that a result lies in the memory of an input.
	Reused bool
}

// Plan prepares some neighbouring ops that it knows.
func (p *Planner) Plan(ops []*ir.Operation) (*Plan, *run.Error) {
	plan := &Plan{body: new(block), machines: p.machines}
	b := &builder{Planner: p, meanings: meanings(), plan: plan, block: plan.body, values: map[*ir.Value][]*value{}}
	fault := kernel.Catch(func() {
		for _, op := range ops {
			b.add(op, nil)
		}
		last := ops[len(ops)-1]
		for _, op := range ops {
			for _, v := range op.Results() {
				if Carries(v.Type()) && UsedAfter(v, last) {
					plan.Outputs, plan.body.results = append(plan.Outputs, v), append(plan.body.results, b.leaves(v)...)
				}
			}
		}
		plan.site = b.site
		b.finish(plan.body)
	})
	if fault != nil {
		return nil, b.site.explain(fault)
	}
	return plan, nil
}

// UsedAfter reports whether v has a use that is not in the block of an op, up to and within that op.
func UsedAfter(v *ir.Value, op *ir.Operation) bool {
	for use := range v.Uses() {
		user := use.Owner()
		for user != nil && user.Block() != op.Block() {
			user = user.Parent()
		}
		if user == nil || op.IsBefore(user) {
			return true
		}
	}
	return false
}

// A Caller runs the i'th [Foreign] of a plan, which meanwhile holds so many bytes.
// Its error is a [*run.Error].
type Caller func(i int, inputs []Tensor, held int64) ([]Tensor, error)

// Run returns the leaves of the outputs, given those of the inputs. It holds no more bytes than the limit.
func (p *Plan) Run(ctx context.Context, limit int64, inputs []Tensor, caller Caller) (outputs []Tensor, err *run.Error) {
	r := &runner{caller: caller, slots: append([]*kernel.Array(nil), p.initial...), site: p.site}
	select {
	case r.machine = <-p.machines:
	default:
		r.machine = new(kernel.Machine)
	}
	r.Start(ctx, limit)
	if fault := kernel.Catch(func() {
		results := r.run(p.body, r.admit(inputs, p.body.args))
		r.site = p.site
		outputs = r.export(results, p.body.results)
		r.dropAll(results)
	}); fault != nil {
		return nil, r.site.explain(fault)
	}
	given := map[*byte]bool{}
	for _, t := range inputs {
		if !t.Shared && len(t.Data) > 0 {
			given[&t.Data[0]] = true
		}
	}
	for i, t := range outputs {
		outputs[i].Reused = len(t.Data) > 0 && given[&t.Data[0]]
	}
	r.Finish()
	select {
	case p.machines <- r.machine:
	default:
	}
	return outputs, nil
}

// A site is an op, with the calls that were inlined to bring it there.
type site struct {
	op     *ir.Operation
	caller *site
}

func (s *site) explain(fault *kernel.Error) *run.Error {
	if own, ok := fault.Cause.(*run.Error); ok { //nolint:errorlint // it is just what a Caller gave
		return own
	}
	cause := fault.Cause
	switch {
	case errors.Is(cause, kernel.ErrUnsupported):
		cause = run.ErrUnsupported
	case errors.Is(cause, kernel.ErrRule):
		cause = run.ErrUndefined
	case errors.Is(cause, kernel.ErrMemory):
		cause = run.ErrMemory
	}
	d := ir.Errorf(s.op.Loc(), "%s: %s", s.op.Name(), fault.Text)
	for ; s.caller != nil; s = s.caller {
		d = d.Notef(s.caller.op.Loc(), "in @%s, which @%s calls here", functionName(s.op), functionName(s.caller.op))
	}
	return &run.Error{Cause: cause, Diagnostic: d}
}

func functionName(op *ir.Operation) string {
	for op.Parent() != nil && !op.Parent().Has(ir.SymbolTable) {
		op = op.Parent()
	}
	name, _ := symbol.Name(op)
	return name
}
