package jit

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tetratelabs/wazero"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/internal/library"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/target/wasm"
)

// Load compiles a module, and leaves it as it was. It is an error if the module is not valid, or
// if it has an op that cannot be lowered or calls a function that nothing defines.
func Load(ctx context.Context, module *ir.Operation, options ...run.Option) (*run.Program, error) {
	return run.NewProgram(module, func() (run.Engine, error) {
		e := &engine{config: run.NewConfig(options...), functions: make(map[string]*function), turn: make(chan struct{}, 1)}
		e.config.Output = library.Synchronized(e.config.Output)
		if err := e.load(ctx, module); err != nil {
			_ = e.Close() // the first error says more
			return nil, placed(ctx, err, module.Loc(), run.ErrUnsupported)
		}
		return e, nil
	})
}

// An engine is a compiled module, with its instances.
type engine struct {
	config    *run.Config
	module    *wasm.Module
	runtime   wazero.Runtime
	compiled  wazero.CompiledModule
	functions map[string]*function
	instances sync.Map // by their api.Module

	// The home has the buffers and the globals that change. It is for whoever holds the turn.
	home *instance
	turn chan struct{}

	// The instances that nothing uses are one that is quick to take, and the rest.
	spare atomic.Pointer[instance]
	mu    sync.Mutex
	idle  []*instance
}

// A function is one that the module defines or declares, as it was before it was lowered.
type function struct {
	name            string
	number          int
	declared        bool // it has no body
	loc             ir.Location
	inputs, results []passing
}

func (e *engine) load(ctx context.Context, module *ir.Operation) (err error) {
	if e.config.CheckLeaks {
		return module.Errorf("only the interpreter can check for leaks")
	}
	if e.module, err = wasm.Compile(ctx, module, wasm.Interruptible()); err != nil {
		return err
	}
	for op := range module.Region(0).Entry().Ops() {
		if f, ok := define.As[define.Function](op); ok {
			name, _ := symbol.Name(op)
			inputs, results := f.Signature()
			e.functions[name] = &function{name, len(e.functions), op.Region(0).Empty(), op.Loc(), passingsOf(inputs), passingsOf(results)}
		}
	}
	e.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithDebugInfoEnabled(false))
	if e.compiled, err = e.runtime.CompileModule(ctx, e.module.Binary); err != nil {
		return err
	}
	if err := e.supply(ctx, module.Loc()); err != nil {
		return err
	}
	e.module.Binary = nil
	if e.module.Variables {
		return e.makeHome(ctx)
	}
	first, err := e.instantiate(ctx)
	e.spare.Store(first)
	return err
}

func (e *engine) makeHome(ctx context.Context) (err error) {
	if e.home, err = e.instantiate(ctx); err == nil {
		e.home.isHome = true
	}
	return err
}

// placed returns err as a [run.Error], with a place and a cause if it has none.
func placed(ctx context.Context, err error, loc ir.Location, cause error) *run.Error {
	if fault, ok := errors.AsType[*run.Error](err); ok {
		return fault
	}
	if t, ok := errors.AsType[*trap](err); ok {
		cause = t.cause
	} else if stopped := context.Cause(ctx); stopped != nil && errors.Is(err, stopped) {
		cause = stopped
	}
	d, ok := errors.AsType[*ir.Diagnostic](err)
	if !ok {
		d = ir.Errorf(loc, "%v", err)
	}
	return &run.Error{Cause: cause, Diagnostic: d}
}

func (e *engine) Close() error {
	if e.runtime == nil {
		return nil
	}
	return e.runtime.Close(context.Background())
}

// A homeKey finds, in the context that a host function is given, the turn that its calls must take.
type homeKey struct{ e *engine }

// A visit is a call of a host function from the home, which it may call back into.
type visit struct {
	turn chan struct{}
	over atomic.Bool
}

// takeTurn waits for the home, and returns the function that gives it back. A call from within a
// host function has it already, but for others from there.
func (e *engine) takeTurn(ctx context.Context) (release func(), err error) {
	turn := e.turn
	if v, ok := ctx.Value(homeKey{e}).(*visit); ok && !v.over.Load() {
		turn = v.turn
	}
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if e.home == nil {
		if err := e.makeHome(ctx); err != nil {
			<-turn
			return nil, err
		}
	}
	return func() { <-turn }, nil
}

// maxIdleMemory is the most memory that an instance may have and still be kept for another call.
const maxIdleMemory = 256 << 20

func (e *engine) Call(ctx context.Context, name string, args []run.Value) ([]run.Value, error) {
	f := e.functions[name]
	results, err := e.call(ctx, f, args)
	if err != nil {
		return nil, placed(ctx, err, f.loc, run.ErrUndefined)
	}
	return results, nil
}

func (e *engine) call(ctx context.Context, f *function, args []run.Value) ([]run.Value, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if e.module.Variables || slices.ContainsFunc(args, func(v run.Value) bool { return v.Memory() != nil }) {
		release, err := e.takeTurn(ctx)
		if err != nil {
			return nil, err
		}
		defer release()
		return e.home.call(ctx, f, args)
	}
	in, err := e.take(ctx)
	if err != nil {
		return nil, err
	}
	results, err := in.call(ctx, f, args)
	e.putBack(ctx, in, err)
	return results, err
}

// Scalars implements [run.ScalarCaller].
func (e *engine) Scalars(name string) run.ScalarFunction {
	f := e.functions[name]
	if e.module.Variables || slices.ContainsFunc(f.results, func(p passing) bool { return p.form != wordForm }) {
		return nil
	}
	return func(ctx context.Context, args run.Scalars) ([]run.Value, error) {
		if ctx.Err() != nil {
			return nil, placed(ctx, context.Cause(ctx), f.loc, run.ErrUndefined)
		}
		var results []run.Value
		in, err := e.take(ctx)
		if err == nil {
			results, err = in.callScalars(ctx, f, args[:len(f.inputs)])
			e.putBack(ctx, in, err)
		}
		if err != nil {
			return nil, placed(ctx, err, f.loc, run.ErrUndefined)
		}
		return results, nil
	}
}

// putBack keeps an instance for another call, unless the last has failed: that may have overwritten its constants.
func (e *engine) putBack(ctx context.Context, in *instance, err error) {
	if err != nil || e.module.Allocates && in.memory.Size() > maxIdleMemory || !e.spare.CompareAndSwap(nil, in) && !e.keep(in) {
		in.close(ctx)
	}
}

// take returns an instance that nothing else uses.
func (e *engine) take(ctx context.Context) (*instance, error) {
	if in := e.spare.Swap(nil); in != nil {
		return in, nil
	}
	e.mu.Lock()
	if n := len(e.idle) - 1; n >= 0 {
		in := e.idle[n]
		e.idle = e.idle[:n]
		e.mu.Unlock()
		return in, nil
	}
	e.mu.Unlock()
	return e.instantiate(ctx)
}

// keep puts an instance by, unless there are enough.
func (e *engine) keep(in *instance) bool {
	e.mu.Lock()
	kept := len(e.idle) < 2*runtime.GOMAXPROCS(0)
	if kept {
		e.idle = append(e.idle, in)
	}
	e.mu.Unlock()
	return kept
}
