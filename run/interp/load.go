package interp

import (
	"context"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/symbol"
)

// A step is an op, made ready to run.
type step func(f *frame)

// A preparer makes the step of an op, or nil if there is nothing to do.
type preparer func(c *compiler, op *ir.Operation) step

// A table holds the preparers, by the names of their ops.
type table map[string]preparer

// on adds a preparer that takes a typed view.
func on[V ir.Viewer](t table, prepare func(c *compiler, op V) step) {
	var view V
	t[view.OpName()] = func(c *compiler, op *ir.Operation) step {
		view, _ := ir.As[V](op)
		return prepare(c, view)
	}
}

// share gives several ops one preparer. Their names are separated by spaces.
func (t table) share(names string, prepare preparer) {
	for name := range strings.FieldsSeq(names) {
		t[name] = prepare
	}
}

func nothing(*compiler, *ir.Operation) step { return nil }

var preparers = sync.OnceValue(func() table {
	t := table{}
	for _, add := range []func(table){
		addArithmetic, addComplex, addControl, addSCF, addAffine, addMemRef, addViews, addTensor, addBufferization,
		addLinalg, addVector, addReductions, addTransfers, addLLVM, addPointers, addIntrinsics, addStableHLO,
	} {
		add(t)
	}
	return t
})

// A function has either a body or a host function.
type function struct {
	name            string
	site            siteID
	inputs, results []ir.Type
	address         uint64

	entry   *block
	slots   int
	nesting int // of the regions in its body

	host     hostFunction
	variadic bool
}

// A loader prepares the functions of a module, and those that they refer to.
type loader struct {
	*program
	ctx       context.Context
	preparers table
	symbols   symbol.Tables
	known     map[*ir.Operation]*function
	globals   map[*ir.Operation]*global
	layouts   map[layoutKey]*layout
	pending   []func()
}

func newLoader(ctx context.Context, p *program) *loader {
	return &loader{
		program: p, ctx: ctx, preparers: preparers(),
		known: map[*ir.Operation]*function{}, globals: map[*ir.Operation]*global{}, layouts: map[layoutKey]*layout{},
	}
}

func (l *loader) load(module *ir.Operation) {
	for block := range module.Region(0).Blocks() {
		for op := range block.Ops() {
			if _, ok := define.As[define.Function](op); ok && !op.Region(0).Empty() {
				fn := l.function(op, op)
				l.entries[fn.name] = fn
			} else if op.Name() == "llvm.mlir.global_ctors" {
				refuse(op, "the interpreter runs no constructors")
			}
		}
	}
	for ; len(l.pending) > 0; l.pending = l.pending[1:] { // it grows meanwhile
		l.pending[0]()
	}
}

// refuse ends the load.
func refuse(op *ir.Operation, format string, args ...any) {
	panic(stop{&run.Error{Cause: run.ErrUnsupported, Diagnostic: op.Errorf(format, args...)}})
}

// A siteID is the position of a site in its program.
type siteID int32

func (l *loader) siteOf(op *ir.Operation) siteID {
	l.sites = append(l.sites, &site{op.Name(), op.Loc()})
	return siteID(len(l.sites) - 1)
}

// function returns the function that op defines or declares, for the op user.
func (l *loader) function(op, user *ir.Operation) *function {
	if fn := l.known[op]; fn != nil {
		return fn
	}
	view, ok := define.As[define.Function](op)
	if !ok {
		refuse(user, "what it refers to is no function")
	}
	fn := &function{site: l.siteOf(op), address: functionAddress(len(l.functions))}
	fn.name, _ = symbol.Name(op)
	fn.inputs, fn.results = view.Signature()
	if f, ok := ir.As[llvm.FuncOp](op); ok {
		fn.variadic = f.FunctionType().VarArg()
	}
	l.known[op], l.functions = fn, append(l.functions, fn)
	if !op.Region(0).Empty() {
		l.define(fn, op.Region(0))
	} else if fn.host = l.hostFunction(fn); fn.host == nil {
		refuse(user, "@%s has no body, and none was supplied", fn.name)
	}
	return fn
}

// define gives fn a body, once the functions before it have theirs.
func (l *loader) define(fn *function, body *ir.Region) {
	l.pending = append(l.pending, func() {
		c := &compiler{loader: l, fn: fn, slots: map[*ir.Value]slot{}, blocks: map[*ir.Block]*block{}}
		fn.entry = c.region(body)
		if f, ok := ir.As[llvm.FuncOp](body.Parent()); ok {
			fn.entry.steps = append(c.copyByValue(f), fn.entry.steps...)
		}
	})
}
