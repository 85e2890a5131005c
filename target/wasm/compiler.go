package wasm

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// A compiler makes WebAssembly of one module in the llvm dialect.
type compiler struct {
	result  Module
	out     *ssa.Module
	source  *ir.Operation
	symbols *symbol.Table
	op      *ir.Operation // the one being compiled

	shapes    map[ir.Type]*shape
	functions map[string]*ssa.Function // by their symbols, or the names of their imports
	addresses map[string]uint32        // of globals
	handlers  map[*ir.OpName]handler

	memory
	depth ssa.Global
}

// A refusal is the panic with which a compiler gives up.
type refusal struct{ err error }

func (c *compiler) refuse(format string, args ...any) { panic(refusal{c.op.Errorf(format, args...)}) }

func newCompiler(module *ir.Operation, s settings) *compiler {
	c := &compiler{
		out: ssa.NewModule(), source: module, symbols: symbol.NewTable(module), op: module,
		shapes: make(map[ir.Type]*shape), functions: make(map[string]*ssa.Function), addresses: make(map[string]uint32),
		handlers: make(map[*ir.OpName]handler),
	}
	c.result.Sites = []Site{{Loc: module.Loc()}}
	if s.interruptible {
		c.out.Poll = c.imported(Import{Module: "gomlir", Name: "poll"})
	}
	return c
}

const ownPrefix = "gomlir."

func (c *compiler) compile(ctx context.Context) (_ *Module, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = r.err
		default:
			panic(r)
		}
	}()
	c.layOut()
	c.depth = c.exportedGlobal("depth", run.DefaultDepthLimit)
	c.out.ExportGlobal(ownPrefix+"fault", c.out.Fault)
	c.out.ExportGlobal(ownPrefix+"site", c.out.Site)
	c.initialize()
	for op := range c.source.Region(0).Entry().Ops() {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if f, ok := ir.As[llvm.FuncOp](op); ok && !f.Body().Empty() {
			c.op = op
			c.define(f)
		}
	}
	if c.passesPointers || c.result.Pointers {
		c.out.Export(ownPrefix+"malloc", c.malloc())
		c.out.Export(ownPrefix+"free", c.free())
	}
	c.result.Binary = c.out.Encode()
	return &c.result, nil
}

func (c *compiler) exportedGlobal(name string, initial uint32) ssa.Global {
	g := c.out.NewGlobal(initial)
	c.out.ExportGlobal(ownPrefix+name, g)
	return g
}

// site returns the number of a new Site for the op being compiled.
func (c *compiler) site(message string) int {
	c.result.Sites = append(c.result.Sites, Site{c.op.Loc(), message})
	return len(c.result.Sites) - 1
}

func (c *compiler) signature(flat bool, inputs, results []ir.Type) ssa.Signature {
	return ssa.Signature{Params: c.holders(flat, inputs...), Results: c.holders(flat, results...)}
}

// crossing returns the signature of a function that is imported or exported.
func (c *compiler) crossing(name string, inputs, results []ir.Type) ssa.Signature {
	if !utf8.ValidString(name) || strings.HasPrefix(name, ownPrefix) {
		c.refuse("WebAssembly cannot have a function named %q", name)
	}
	for _, t := range slices.Concat(inputs, results) {
		c.leaves(c.shapeOf(t), func(leaf member) { c.passesPointers = c.passesPointers || leaf.pointer })
	}
	return c.signature(true, inputs, results)
}

// imported returns the function for an import, whose vectors are passed lane by lane.
func (c *compiler) imported(i Import) *ssa.Function {
	key := "\xff" + i.Module + i.Name
	if c.functions[key] == nil {
		f := c.out.Declare(c.crossing(i.Name, i.Inputs, i.Results))
		f.Module, f.Name = i.Module, i.Name
		c.functions[key], c.result.Imports = f, append(c.result.Imports, i)
	} else if s := c.signature(true, i.Inputs, i.Results); !sameSignature(s, c.functions[key].Signature) {
		c.refuse("it needs @%s with another signature than the module declares", i.Name)
	}
	return c.functions[key]
}

func sameSignature(a, b ssa.Signature) bool {
	return slices.Equal(a.Params, b.Params) && slices.Equal(a.Results, b.Results)
}

// build returns a function of our own, which it makes the first time.
func (c *compiler) build(name string, s ssa.Signature, body func(f *function, params []*ssa.Value)) *ssa.Function {
	key := "\xfe" + name
	if c.functions[key] == nil {
		c.functions[key] = c.out.Declare(s)
		c.fill(c.functions[key], body)
	}
	return c.functions[key]
}

func (c *compiler) fill(out *ssa.Function, body func(f *function, params []*ssa.Value)) {
	var params []*ssa.Value
	out.Body, params = c.out.NewFunc(out.Params...)
	body(&function{compiler: c, Func: out.Body}, params)
}

// function returns the one for a symbol. If the module only declares that, it calls ours or an import.
func (c *compiler) function(name string) *ssa.Function {
	if known := c.functions[name]; known != nil {
		return known
	}
	op, ok := ir.As[llvm.FuncOp](c.symbols.Lookup(name))
	if !ok || op.FunctionType().VarArg() {
		c.refuse("@%s is not a function with a fixed number of arguments", name)
	}
	inputs, results := op.Signature()
	out := c.out.Declare(c.signature(false, inputs, results))
	if c.functions[name] = out; op.Body().Empty() {
		c.fill(out, func(f *function, params []*ssa.Value) { f.Return(f.callDeclared(op, params)...) })
	}
	return out
}

func (c *compiler) define(op llvm.FuncOp) {
	name := op.SymName()
	inputs, results := op.Signature()
	inner, outer := c.function(name), c.crossing(name, inputs, results)
	c.fill(inner, func(f *function, params []*ssa.Value) { f.body(op, params) })
	if sameSignature(inner.Signature, outer) {
		c.out.Export(name, inner)
		return
	}
	c.out.Export(name, c.build("\xff"+name, outer, func(f *function, params []*ssa.Value) {
		f.Return(f.flatten(results, f.Call(inner, f.unflatten(inputs, params)...))...)
	}))
}
