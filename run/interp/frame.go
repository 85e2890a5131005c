package interp

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
)

// A machine is the state of one call from Go.
type machine struct {
	program *program
	ctx     context.Context
	heap    *heap
	frames  []*frame // the first stands for Go; those past the length are for reuse

	fuel     int       // the work left until the context is looked at
	stack    []*buffer // the allocations that end with a function
	borrowed []*buffer // the memory of Go's arguments
	values   int64     // at least the bytes of the frames, tensors and vectors in use
	goStack  int       // about how much of this goroutine's stack is in use
	scratch  []value

	// These serve a host function that calls the program again.
	hostContext context.Context
	outerDepth  int
	innerTurn   chan struct{}
	done        atomic.Bool
}

// A frame is the state of one running function.
type frame struct {
	slots []value
	at    siteID
	next  *block // to run; after a call, the callee's last
	*machine
	fn        *function
	stackBase int // how many allocations on the stack are its callers'
}

// run runs a region from its entry, and returns the block that leaves it.
func (f *frame) run(b *block) *block {
	at := f.at
	for {
		f.spend(len(b.steps) + 1)
		for i := range b.steps {
			s := &b.steps[i]
			f.at = s.site
			s.run(f)
		}
		if !b.branches {
			f.at = at
			return b
		}
		b = f.next
	}
}

// move copies slots, all at once.
func (f *frame) move(to, from []slot) {
	switch len(to) {
	case 0:
	case 1:
		f.slots[to[0]].set(&f.slots[from[0]])
	default:
		f.scratch = f.scratch[:0]
		for _, s := range from {
			f.scratch = append(f.scratch, f.slots[s])
		}
		for i, s := range to {
			f.slots[s] = f.scratch[i]
		}
	}
}

// spend notes some work, and now and then stops the program if its context is done.
func (f *frame) spend(work int) {
	if f.fuel -= work; f.fuel < 0 {
		f.poll()
	}
}

func (f *frame) poll() {
	f.fuel = 1 << 12
	if err := f.ctx.Err(); err != nil {
		f.fault(err, "%v", context.Cause(f.ctx))
	}
}

const (
	regionStack  = 1 << 10  // at most the bytes of Go's stack that a running region takes
	goStackLimit = 32 << 20 // far below the size at which Go ends the process
)

// call runs fn on the values in some slots, and puts its results in others.
func (f *frame) call(fn *function, args, results []slot) {
	if fn.host != nil {
		fn.host(f, args, results)
		return
	}
	depth, allocations, cost := len(f.frames), len(f.stack), fn.nesting*regionStack
	if depth+f.outerDepth > f.program.config.DepthLimit {
		f.fault(run.ErrDepth, "calls are nested more than %d deep", f.program.config.DepthLimit)
	}
	f.reserve(fn.size())
	if f.frames = slices.Grow(f.frames, 1)[:depth+1]; f.frames[depth] == nil {
		f.frames[depth] = &frame{machine: f.machine}
	}
	g := f.frames[depth]
	g.fn, g.at, g.stackBase = fn, fn.site, allocations
	g.slots = slices.Grow(g.slots[:0], fn.slots)[:fn.slots]
	for i, s := range fn.entry.args {
		g.slots[s] = f.slots[args[i]]
	}
	if f.goStack += cost; f.goStack < goStackLimit {
		f.next = g.run(fn.entry)
	} else {
		f.next = g.runOnNewStack(fn.entry)
	}
	f.goStack -= cost
	for i, s := range results {
		f.slots[s] = g.slots[f.next.results[i]]
	}
	clear(g.slots)
	f.popStack(allocations, f.next.site)
	f.frames, f.values = f.frames[:depth], f.values-fn.size()
}

// size returns the bytes that a call of fn takes.
func (fn *function) size() int64 { return int64(fn.slots)*valueSize + int64(fn.nesting)*regionStack }

// runOnNewStack lets calls nest as deeply as the limits allow, whatever Go allows one goroutine.
func (f *frame) runOnNewStack(entry *block) (last *block) {
	used := f.goStack
	f.goStack = 0
	ended := make(chan any)
	go func() {
		defer func() { ended <- recover() }()
		last = f.run(entry)
	}()
	if r := <-ended; r != nil {
		panic(r)
	}
	f.goStack = used
	return last
}

// fault ends the call with an error at the op that is running.
func (f *frame) fault(cause error, format string, args ...any) {
	f.raise(cause, f.diagnostic(format, args...))
}

func (f *frame) diagnostic(format string, args ...any) *ir.Diagnostic {
	at := f.program.sites[f.at]
	return ir.Errorf(at.loc, "%s: %s", at.name, fmt.Sprintf(format, args...))
}

// note adds to d a note at another op.
func (f *frame) note(d *ir.Diagnostic, at siteID, text string) *ir.Diagnostic {
	return d.Notef(f.program.sites[at].loc, "%s: %s", f.program.sites[at].name, text)
}

// raise adds the stack of calls to d, less the middle of a deep one, and ends the call.
func (f *frame) raise(cause error, d *ir.Diagnostic) {
	const ends = 10
	for i := len(f.frames) - 1; i > 1; i-- {
		loc := f.program.sites[f.frames[i-1].at].loc
		if i == len(f.frames)-1-ends && i > ends+2 {
			d = d.Notef(loc, "in %d more calls", i-ends-1)
			i = ends + 2
			continue
		}
		d = d.Notef(loc, "in @%s, which @%s calls here", f.frames[i].fn.name, f.frames[i-1].fn.name)
	}
	panic(stop{&run.Error{Cause: cause, Diagnostic: d}})
}
