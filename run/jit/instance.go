package jit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/target/wasm"
)

// An instance is the module with a memory, for one goroutine at a time.
type instance struct {
	*engine
	module api.Module
	memory api.Memory

	fault, site, stack, depth, heap, limit, last, bins api.MutableGlobal

	isHome  bool
	top     uint32   // of the stack
	nesting int      // of the calls that are under way
	levels  []*level // for each of those
	// Unless the globals can keep part of the heap, it is empty between calls, and begins at floor.
	// The buffers then lie between base and that.
	base, floor uint32
	buffers     []*buffer // by address

	unused []run.Value // for the results of scalar functions, which are allocated for many calls at once
}

// A level has what one of several nested calls needs for itself.
type level struct {
	functions    []api.Function
	malloc, free api.Function
	words        []uint64
}

func (e *engine) instantiate(ctx context.Context) (*instance, error) {
	module, err := e.runtime.InstantiateModule(ctx, e.compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions())
	if err != nil {
		return nil, err
	}
	in := e.wrap(module)
	in.unwind()
	e.instances.Store(module, in)
	return in, nil
}

func (e *engine) wrap(module api.Module) *instance {
	global := func(name string) api.MutableGlobal {
		return module.ExportedGlobal("gomlir." + name).(api.MutableGlobal)
	}
	in := &instance{
		engine: e, module: module, memory: module.Memory(),
		fault: global("fault"), site: global("site"), stack: global("stack"), depth: global("depth"),
		heap: global("heap"), limit: global("limit"), last: global("last"), bins: global("bins"),
	}
	in.base = uint32(in.heap.Get())
	in.floor, in.top = in.base, uint32(in.stack.Get())
	return in
}

// instanceOf returns the one that has called a host function.
func (e *engine) instanceOf(module api.Module) *instance {
	if in, ok := e.instances.Load(module); ok {
		return in.(*instance)
	}
	return e.wrap(module) // it is running its constructors
}

func (in *instance) close(ctx context.Context) {
	in.instances.Delete(in.module)
	_ = in.module.Close(ctx) // it holds only memory
}

// unwind makes it so that no call is under way.
func (in *instance) unwind() {
	in.stack.Set(uint64(in.top))
	in.depth.Set(uint64(min(max(in.config.DepthLimit, 0), math.MaxInt32)))
}

// level returns that of the next call.
func (in *instance) level() *level {
	if in.nesting == len(in.levels) {
		in.levels = append(in.levels, &level{
			functions: make([]api.Function, len(in.functions)),
			malloc:    in.module.ExportedFunction("gomlir.malloc"), free: in.module.ExportedFunction("gomlir.free"),
		})
	}
	return in.levels[in.nesting]
}

// maxAddress is where the heap must end.
const maxAddress = 1<<32 - 1<<16

// allow lets the heap grow by so many bytes.
func (in *instance) allow(bytes int64) {
	in.limit.Set(uint64(min(int64(uint32(in.heap.Get()))+min(max(bytes, 0), maxAddress), maxAddress)))
}

// levelFor is level, with f ready to be called.
func (in *instance) levelFor(f *function) *level {
	l := in.level()
	if l.functions[f.number] == nil {
		l.functions[f.number] = in.module.ExportedFunction(f.name)
	}
	return l
}

func (in *instance) emptyHeap() {
	in.heap.Set(uint64(in.floor))
	in.last.Set(0)
	in.bins.Set(0)
}

// callScalars is call for a function that takes and returns only words, when no other is under way.
func (in *instance) callScalars(ctx context.Context, f *function, args []uint64) ([]run.Value, error) {
	if in.engine.module.Allocates {
		in.emptyHeap()
		in.allow(in.config.MemoryLimit)
	}
	l, n := in.levelFor(f), len(f.results)
	if len(l.words) < max(len(args), n) {
		l.words = make([]uint64, max(len(args), n))
	}
	copy(l.words, args)
	if err := in.enter(ctx, l.functions[f.number], l.words); err != nil || n == 0 {
		return nil, err
	}
	if len(in.unused) < n {
		in.unused = make([]run.Value, max(n, 16))
	}
	results := in.unused[:n:n]
	in.unused = in.unused[n:]
	for i := range results {
		results[i] = run.ScalarOfBits(f.results[i].element, l.words[i])
	}
	return results, nil
}

func (in *instance) call(ctx context.Context, f *function, args []run.Value) (results []run.Value, err error) {
	l := in.levelFor(f)
	x := exchange{instance: in, ctx: ctx, words: l.words[:0]}
	if in.engine.module.Allocates {
		if in.nesting == 0 && !in.engine.module.Pointers {
			in.emptyHeap()
		}
		if in.nesting > 0 {
			defer in.limit.Set(in.limit.Get())
		}
		in.allow(maxAddress)
		defer x.release()
	}
	if err := x.lend(f.inputs, args); err != nil {
		return nil, err
	}
	if in.engine.module.Allocates {
		in.allow(in.config.MemoryLimit)
	}
	for n := wordsOf(f.results); len(x.words) < n; {
		x.words = append(x.words, 0)
	}
	l.words = x.words
	if err = in.enter(ctx, l.functions[f.number], x.words); err == nil {
		results, err = x.takeResults(f.results)
	}
	x.takeBack()
	return results, err
}

// enter runs a function, and leaves the instance fit for another however that ends.
func (in *instance) enter(ctx context.Context, f api.Function, words []uint64) error {
	if in.nesting == 0 {
		in.nesting++
		err := f.CallWithStack(ctx, words)
		if in.nesting--; err != nil {
			err = in.explain(err)
			in.unwind()
		}
		return err
	}
	// The calls that a host function makes count towards the depth, or they could go on for ever.
	stack, depth, site := in.stack.Get(), in.depth.Get(), in.site.Get()
	if int32(depth) <= 1 {
		return in.fail(run.ErrDepth, "calls are nested more than %d deep", in.config.DepthLimit)
	}
	in.depth.Set(depth - 1)
	in.nesting++
	err := f.CallWithStack(ctx, words)
	if in.nesting--; err != nil {
		err = in.explain(err)
	}
	in.stack.Set(stack)
	in.depth.Set(depth)
	in.site.Set(site)
	return err
}

// currentSite returns the op that last said where the program is.
func (in *instance) currentSite() wasm.Site { return in.engine.module.Sites[uint32(in.site.Get())] }

// fail returns an error at the current site.
func (in *instance) fail(cause error, format string, args ...any) *run.Error {
	return &run.Error{Cause: cause, Diagnostic: ir.Errorf(in.currentSite().Loc, format, args...)}
}

// A trap is a fault whose op is not known.
type trap struct {
	cause   error
	message string
}

func (t *trap) Error() string { return t.message }

// explain returns what an error of wazero means.
func (in *instance) explain(err error) error {
	fault := wasm.Fault(in.fault.Get())
	in.fault.Set(0)
	switch fault {
	case wasm.FaultAssertion:
		return in.fail(run.ErrAssertion, "%v: %s", run.ErrAssertion, in.currentSite().Message)
	case wasm.FaultDivision:
		return in.fail(run.ErrDivision, "%v", run.ErrDivision)
	case wasm.FaultMemory:
		return in.fail(run.ErrMemory, "%v: the limit is %d bytes", run.ErrMemory, min(in.config.MemoryLimit, maxAddress))
	case wasm.FaultStack:
		return in.fail(run.ErrMemory, "%v: the stack is full", run.ErrMemory)
	case wasm.FaultDepth:
		return in.fail(run.ErrDepth, "calls are nested more than %d deep", in.config.DepthLimit)
	case wasm.FaultFreed:
		return in.fail(run.ErrFreed, "the memory has been freed already")
	case wasm.FaultUnreachable:
		return in.fail(run.ErrUndefined, "the program has reached what it calls unreachable")
	}
	if stop, ok := errors.AsType[*stopError](err); ok {
		return stop.err
	}
	// wazero tells its traps apart only by their text.
	reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "wasm error: "), "\n")
	switch {
	case strings.Contains(reason, "out of bounds"):
		return &trap{run.ErrBounds, fmt.Sprintf("%v: the function reaches outside the program's memory", run.ErrBounds)}
	case strings.Contains(reason, "stack overflow"):
		return &trap{run.ErrDepth, fmt.Sprintf("%v: the machine's stack is full", run.ErrDepth)}
	}
	return &trap{run.ErrUndefined, "the function traps: " + reason}
}

// malloc returns the address of new memory on the heap.
func (in *instance) malloc(ctx context.Context, size int64) (uint32, error) {
	words := [1]uint64{uint64(size)}
	if err := in.level().malloc.CallWithStack(ctx, words[:]); err != nil {
		in.fault.Set(0)
		return 0, &trap{run.ErrMemory, fmt.Sprintf("%v: the program's memory has no room for an array of %d bytes", run.ErrMemory, size)}
	}
	return uint32(words[0]), nil
}

func (in *instance) free(ctx context.Context, address uint32) {
	words := [1]uint64{uint64(address)}
	if in.level().free.CallWithStack(ctx, words[:]) != nil { // the program has freed what was only lent to it
		in.fault.Set(0)
	}
}

// bytes returns part of the memory, which is good until that next grows.
func (in *instance) bytes(address, size int64) ([]byte, error) {
	if address >= 0 && size >= 0 && size <= math.MaxInt && address <= maxAddress-size {
		if data, ok := in.memory.Read(uint32(address), uint32(size)); ok {
			return data, nil
		}
	}
	return nil, &trap{run.ErrBounds, fmt.Sprintf("%v: an array lies outside the program's memory", run.ErrBounds)}
}
