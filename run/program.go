package run

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync/atomic"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/verify"
)

// A Program is a module that an engine has loaded. Its methods may be called from
// many goroutines at once.
type Program struct {
	engine    Engine
	loc       ir.Location
	functions map[string]*signature
	allocates bool // the engine is an Allocator
	closed    atomic.Bool
	first     atomic.Pointer[signature] // that was called; most programs have one entry, and it saves a search
}

type signature struct {
	name            string
	loc             ir.Location
	inputs, results []ir.Type
	// quick, unless it is nil, takes scalars of the elements.
	quick    ScalarFunction
	elements []Element
}

// A Loader is an engine's Load function.
type Loader func(ctx context.Context, module *ir.Operation, options ...Option) (*Program, error)

// An Engine is what executes a [Program].
type Engine interface {
	// Call runs a function that the module defines. The arguments have passed
	// [Value.Check] for its inputs.
	Call(ctx context.Context, name string, args []Value) ([]Value, error)
	// Close gives back what the engine holds. It is called once.
	Close() error
}

// NewProgram is for the authors of engines. It verifies a module, and returns its
// program with the Engine that load makes.
func NewProgram(module *ir.Operation, load func() (Engine, error)) (*Program, error) {
	switch {
	case module == nil:
		return nil, errors.New("run: expected a module, found nil")
	case !module.Has(ir.SymbolTable):
		return nil, &Error{ErrUnsupported, module.Errorf("expected a module to load")}
	case binary.NativeEndian.Uint16([]byte{1, 0}) != 1:
		return nil, &Error{ErrUnsupported, module.Errorf("programs run only on little-endian machines")}
	}
	if err := verify.Op(module); err != nil {
		return nil, err
	}
	p := &Program{loc: module.Loc(), functions: map[string]*signature{}}
	for block := range module.Region(0).Blocks() {
		for op := range block.Ops() {
			if f, ok := define.As[define.Function](op); ok && !op.Region(0).Empty() {
				name, _ := symbol.Name(op)
				inputs, results := f.Signature()
				p.functions[name] = &signature{name: name, loc: op.Loc(), inputs: inputs, results: results}
			}
		}
	}
	var err error
	if p.engine, err = load(); err != nil {
		return nil, err
	}
	_, p.allocates = p.engine.(Allocator)
	if caller, ok := p.engine.(ScalarCaller); ok {
		for _, f := range p.functions {
			f.findQuickWay(caller)
		}
	}
	return p, nil
}

// Signature returns the types of the arguments and results of a function that the
// module defines, and false if it has none of that name.
func (p *Program) Signature(name string) (inputs, results []ir.Type, ok bool) {
	f, ok := p.functions[name]
	if !ok {
		return nil, nil, false
	}
	return slices.Clone(f.inputs), slices.Clone(f.results), true
}

// Call runs the function with the name until it returns or fails, or ctx is done.
// The arrays that it returns are the caller's to keep. Its error is an [*Error].
func (p *Program) Call(ctx context.Context, name string, args ...Value) ([]Value, error) {
	f := p.first.Load()
	if f == nil {
		f = p.functions[name]
		p.first.Store(f)
	} else if f.name != name {
		f = p.functions[name]
	}
	switch {
	case p.closed.Load():
		return nil, &Error{ErrClosed, ir.Errorf(p.loc, "%v", ErrClosed)}
	case f == nil:
		return nil, &Error{ErrArguments, ir.Errorf(p.loc, "the module defines no function @%s", name)}
	case len(args) != len(f.inputs):
		return nil, &Error{ErrArguments, ir.Errorf(f.loc, "expected %d arguments for @%s, found %d", len(f.inputs), name, len(args))}
	}
	var bits Scalars
	if f.quick != nil && bits.take(args, f.elements) {
		return f.quick(ctx, bits)
	}
	for i, arg := range args {
		if arg.Memory() != nil && !p.allocates {
			return nil, &Error{ErrArguments, ir.Errorf(f.loc, "argument %d of @%s is a buffer of another program", i, name)}
		}
		if err := arg.Check(f.inputs[i]); err != nil {
			return nil, &Error{ErrArguments, ir.Errorf(f.loc, "argument %d of @%s: %v", i, name, err)}
		}
	}
	return p.engine.Call(ctx, name, slices.Clone(args)) // the copy lets the caller's stay on its stack
}

// Close gives back what the program holds. It cannot be called afterwards.
func (p *Program) Close() error {
	if p.closed.Swap(true) {
		return nil
	}
	return p.engine.Close()
}

// An Evaluator is an op that says what it means, for the interpreter. A dialect needs
// none for its functions, calls and constants, nor for terminators that are
// [define.ReturnLike].
type Evaluator interface {
	define.View
	// Evaluate returns the op's results. Of its operands, which are never poison, it
	// may change only the arrays that stand for memrefs. An error stops the program.
	Evaluate(m Machine, operands []Value) ([]Value, error)
}

// A Machine is the running program, as an [Evaluator] sees it until it returns.
type Machine interface {
	// Context returns the context of the call.
	Context() context.Context
	// Output returns where the program prints.
	Output() io.Writer
	// Run runs one of the op's regions, and returns the operands of the terminator that leaves it.
	Run(region *ir.Region, args ...Value) ([]Value, error)
}
