package jit

import (
	"context"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/internal/library"
	"github.com/gomlir/gomlir/target/wasm"
	"github.com/gomlir/gomlir/types"
)

// A stopError is the panic with which a host function ends the program. wazero recovers it.
type stopError struct{ err error }

func (s *stopError) Error() string { return s.err.Error() }

// A hostFunction finds its arguments in words, and leaves its results there.
type hostFunction = api.GoModuleFunc

// supply gives the runtime what the module imports.
func (e *engine) supply(ctx context.Context, loc ir.Location) error {
	builders := make(map[string]wazero.HostModuleBuilder)
	for i, definition := range e.compiled.ImportedFunctions() {
		imported := e.module.Imports[i]
		f, err := e.hostFunction(imported, loc)
		if err != nil {
			return err
		}
		if builders[imported.Module] == nil {
			builders[imported.Module] = e.runtime.NewHostModuleBuilder(imported.Module)
		}
		builders[imported.Module].NewFunctionBuilder().WithGoModuleFunction(f, definition.ParamTypes(), definition.ResultTypes()).Export(imported.Name)
	}
	for _, b := range builders {
		if _, err := b.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}

func poll(ctx context.Context, _ api.Module, _ []uint64) {
	if ctx.Err() != nil {
		panic(&stopError{context.Cause(ctx)})
	}
}

func (e *engine) hostFunction(i wasm.Import, loc ir.Location) (hostFunction, error) {
	if i.Module == "gomlir" {
		return poll, nil
	}
	f := &function{name: i.Name, loc: loc, inputs: passingsOf(i.Inputs), results: passingsOf(i.Results)}
	if i.Module == "llvm" {
		if body := arithmetic(i.Operation, f.results[0].element); body != nil {
			return e.bridge(f, body), nil
		}
		return nil, ir.Errorf(loc, "%s cannot be compiled", i.Name)
	}
	if declared := e.functions[i.Name]; declared != nil && declared.declared {
		f = declared
	}
	body := e.config.Functions[i.Name]
	if body != nil && f.declared {
		return e.bridge(f, body), nil
	}
	if quick := floatFunction(f); quick != nil {
		return quick, nil
	}
	switch body = library.Lookup(i.Name, e.config.Output); {
	case i.Name == "fflush":
		return func(_ context.Context, _ api.Module, words []uint64) { clear(words) }, nil
	case body == nil:
		return nil, ir.Errorf(f.loc, "@%s is called, but nothing defines it: give it a body with run.Supply", i.Name)
	}
	return e.printer(f, body), nil
}

// printer is bridge for a function of the library. One that prints a memref may be declared as
// lowering leaves it: with a rank and a pointer, or with a pointer to those.
func (e *engine) printer(f *function, body run.Function) hostFunction {
	element := library.PrintedElement(f.name)
	if n := len(f.inputs); element == nil || n == 0 || f.inputs[n-1].form != pointerForm {
		return e.bridge(f, body)
	}
	direct := e.bridge(&function{name: f.name, loc: f.loc, inputs: []passing{passingOf(types.UnrankedMemRefOf(element, nil))}}, body)
	if !strings.HasPrefix(f.name, "_mlir_ciface_") && len(f.inputs) == 2 {
		return direct
	}
	return func(ctx context.Context, module api.Module, words []uint64) {
		pair, err := e.instanceOf(module).bytes(int64(uint32(words[0])), 16)
		if err != nil {
			panic(&stopError{err})
		}
		direct(ctx, module, []uint64{binary.LittleEndian.Uint64(pair), binary.LittleEndian.Uint64(pair[8:])})
	}
}

// bridge returns the host function that calls body, with values as f is declared.
func (e *engine) bridge(f *function, body run.Function) hostFunction {
	return func(ctx context.Context, module api.Module, words []uint64) {
		x := exchange{instance: e.instanceOf(module), ctx: ctx}
		if err := x.serve(f, body, words); err != nil {
			cause := err
			if t, ok := err.(*trap); ok { //nolint:errorlint // a trap within the error of a user's function is not ours
				cause = t.cause
			}
			panic(&stopError{x.fail(cause, "@%s: %v", f.name, err)})
		}
	}
}

func (x *exchange) serve(f *function, body run.Function, words []uint64) error {
	args, rest := make([]run.Value, len(f.inputs)), words
	for i := range f.inputs {
		p := &f.inputs[i]
		if p.form == pointerForm { // it stands for the bytes from there on
			address := int64(uint32(rest[0]))
			data, err := x.bytes(address, int64(x.memory.Size())-address)
			if err != nil {
				return err
			}
			args[i], rest = run.Array(data, int64(len(data))), rest[1:]
			continue
		}
		v, w, err := x.take(p, rest[:p.words])
		if err != nil {
			return err
		}
		if args[i], rest = v, rest[p.words:]; p.isMemRef() {
			x.loans = append(x.loans, loan{p, w, v.Bytes()})
		}
	}
	results, err := x.visit(body, args)
	for _, l := range x.loans {
		_ = x.runs(l.passing, l.view, l.data, copyIn) // it has just been read from there
	}
	if err != nil {
		return err
	}
	if len(results) != len(f.results) {
		return &trap{run.ErrArguments, fmt.Sprintf("expected %d results, found %d", len(f.results), len(results))}
	}
	for i, v := range results {
		if err := v.Check(f.results[i].t); err != nil {
			return &trap{run.ErrArguments, fmt.Sprintf("result %d: %v", i, err)}
		}
		if err := x.put(&f.results[i], v, 0); err != nil { // the program owns its memory from here on
			return err
		}
	}
	copy(words, x.words)
	return nil
}

// visit calls a function of the host, which may call back.
func (x *exchange) visit(body run.Function, args []run.Value) ([]run.Value, error) {
	if !x.isHome {
		return body(x.ctx, args)
	}
	v := &visit{turn: make(chan struct{}, 1)}
	defer func() {
		v.over.Store(true)
		v.turn <- struct{}{} // any call that it has left running ends first
	}()
	return body(context.WithValue(x.ctx, homeKey{x.engine}, v), args)
}
