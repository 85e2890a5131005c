package interp

import (
	"context"
	"math"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/internal/library"
	"github.com/gomlir/gomlir/run/interp/internal/graph"
)

// Load prepares a module to be run. It is an error if the module is not valid, or if
// a function has an op with no meaning here or calls one that nothing defines. The
// module must not change while the program is in use.
func Load(ctx context.Context, module *ir.Operation, options ...run.Option) (*run.Program, error) {
	return run.NewProgram(module, func() (engine run.Engine, err error) {
		defer catch(&err)
		p := &program{config: run.NewConfig(options...), entries: map[string]*function{}}
		p.config.Output = library.Synchronized(p.config.Output)
		p.config.MemoryLimit = min(p.config.MemoryLimit, math.MaxInt/4)
		p.planner = graph.NewPlanner(module, func(name string) bool { return p.config.Functions[name] != nil })
		newLoader(ctx, p).load(module)
		if p.changesGlobals {
			p.turn, p.heap = make(chan struct{}, 1), &heap{}
		}
		return p, nil
	})
}

// A stop is the panic with which a fault ends a load or a call.
type stop struct{ err *run.Error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case stop:
		*err = r.err
	default:
		panic(r)
	}
}

// A program is a loaded module. Only its heap ever changes.
type program struct {
	config    *run.Config
	entries   map[string]*function
	functions []*function // in the order of their addresses
	sites     []*site
	planner   *graph.Planner

	// If changesGlobals, all calls have one heap, which they use while they hold the turn.
	changesGlobals bool
	heap           *heap
	turn           chan struct{}
}

// A site is an op, as a message names it.
type site struct {
	name string
	loc  ir.Location
}

func (p *program) Close() error {
	p.planner.Close()
	return nil
}

// A callerKey finds, in the context that a host function is given, the machine that called it.
type callerKey struct{ p *program }

func (p *program) Call(ctx context.Context, name string, args []run.Value) (results []run.Value, err error) {
	defer catch(&err)
	fn := p.entries[name]
	m := &machine{program: p, ctx: ctx, heap: p.heap}
	f := &frame{machine: m, at: fn.site}
	turn := p.turn
	outer, nested := ctx.Value(callerKey{p}).(*machine)
	if nested = nested && !outer.done.Load(); nested {
		m.outerDepth, turn = outer.outerDepth+len(outer.frames), outer.innerTurn
	}
	if p.heap == nil {
		m.heap = &heap{}
	} else {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
		case <-ctx.Done():
			f.poll()
		}
	}
	first := m.heap.serial
	defer m.finish(first)
	f.poll()

	f.slots = make([]value, len(args)+len(fn.results))
	all := make([]slot, len(f.slots))
	for i := range all {
		all[i] = slot(i)
	}
	m.frames = append(m.frames, f)
	for i, arg := range args {
		f.slots[i] = f.admit(arg, fn.inputs[i], true)
	}
	f.call(fn, all[:len(args)], all[len(args):])

	f.at = f.next.site
	for i, arg := range args {
		f.giveBack(arg, f.slots[i])
	}
	for i, t := range fn.results {
		results = append(results, f.export(f.slots[len(args)+i], t, kept))
	}
	if p.config.CheckLeaks {
		if leaked := m.heap.unreachable(first, f.slots[len(args):]); len(leaked) > 0 {
			f.at = leaked[0].origin
			f.fault(run.ErrLeak, "%d bytes that are allocated here are never freed", len(leaked[0].data))
		}
	}
	return results, nil
}

// finish gives back what a call has allocated since the serial number first, in
// whatever way it has ended.
func (m *machine) finish(first int64) {
	m.done.Store(true)
	if m.program.heap == nil {
		return
	}
	for _, b := range slices.Concat(m.stack, m.borrowed) {
		m.heap.release(b, b.origin)
	}
	for _, b := range m.heap.unreachable(first, nil) {
		m.heap.release(b, b.origin)
	}
}
