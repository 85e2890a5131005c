package wasm

import (
	"context"
	"io"

	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/verify"
)

// A Module is WebAssembly, with what a host needs to know of it.
type Module struct {
	Binary []byte
	// Imports are in the order of the binary's.
	Imports []Import
	// Sites are the ops that can go wrong. The first stands for none.
	Sites []Site
	// Allocates is set if there is a heap.
	Allocates bool
	// Variables is set if there are globals that can change, so that one call can affect the
	// next. Pointers is set if those could keep part of the heap in use.
	Variables, Pointers bool
}

// An Import is a function that a [Module] needs.
type Import struct {
	// Module is "env", "llvm" or "gomlir".
	Module, Name string
	// Operation is Name less its types, where Module is "llvm".
	Operation string
	// Inputs and Results are types of the llvm dialect.
	Inputs, Results []ir.Type
}

// A Site is an op that can go wrong.
type Site struct {
	Loc ir.Location
	// Message is that of a cf.assert.
	Message string
}

// A Fault is a reason for which the code traps on purpose.
type Fault int32

// The faults.
const (
	FaultAssertion   Fault = iota + 1 // a cf.assert has failed, or abort was called
	FaultDivision                     // by zero, or with overflow
	FaultMemory                       // the heap is full
	FaultStack                        // the stack is full
	FaultDepth                        // calls are nested too deeply
	FaultFreed                        // memory is freed twice
	FaultUnreachable                  // llvm.unreachable is reached
)

// An Option changes how [Compile] works.
type Option func(*settings)

type settings struct{ interruptible bool }

// Interruptible has code that runs long call the import poll, about every few milliseconds at
// the longest. An innermost loop that counts its turns is no slower for that.
func Interruptible() Option { return func(s *settings) { s.interruptible = true } }

// Write verifies a module, and writes it as WebAssembly.
func Write(w io.Writer, module *ir.Operation) error {
	if err := verify.Op(module); err != nil {
		return err
	}
	compiled, err := Compile(context.Background(), module)
	if err == nil {
		_, err = w.Write(compiled.Binary)
	}
	return err
}

// Compile returns a module, which must be valid, as WebAssembly. It leaves the module as it was.
// The error is that of ctx, or an [*ir.Diagnostic] at the first op that cannot be compiled.
func Compile(ctx context.Context, module *ir.Operation, options ...Option) (*Module, error) {
	var s settings
	for _, option := range options {
		option(&s)
	}
	if !module.Has(ir.SymbolTable) || module.NumRegions() != 1 || !module.Region(0).HasOneBlock() {
		return nil, module.Errorf("expected a module to compile")
	}
	lowered := module.Clone(nil)
	prepare(lowered)
	if err := lower.ToLLVM(ctx, lowered, lower.IndexBits(64), lower.Optimize(128)); err != nil {
		return nil, err
	}
	return newCompiler(lowered, s).compile(ctx)
}

// The names by which a cf.assert, and its message, get through lowering whole.
const (
	assertIntrinsic  = "llvm.gomlir.assert"
	messageAttribute = "gomlir.message"
)

// prepare takes away what is meant for C: the twins of functions, and the way that an assertion fails.
func prepare(module *ir.Operation) {
	b := ir.NewBuilder(module.Context())
	for op := range module.Walk() {
		if assert, ok := ir.As[cf.AssertOp](op); ok {
			b.Before(op)
			b.SetLoc(op.Loc())
			llvm.BuildCallIntrinsic(b).Intrin(assertIntrinsic).Args(assert.Arg()).Build().Op().SetAttribute(messageAttribute, op.Property("msg"))
			op.Erase()
		} else if op.Name() == "func.func" {
			op.SetAttribute("llvm.emit_c_interface", nil)
		}
	}
}
