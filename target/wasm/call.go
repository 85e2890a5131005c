package wasm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// declared returns the function that is called, if the module only declares it, and otherwise nil.
func (f *function) declared(call llvm.CallOp) *ir.Operation {
	if name, direct := call.Callee(); direct {
		if op, ok := ir.As[llvm.FuncOp](f.symbols.Lookup(name)); ok && op.Body().Empty() && !op.FunctionType().VarArg() {
			return op.Op()
		}
	}
	return nil
}

func (f *function) callOp(op *ir.Operation) {
	call, _ := ir.As[llvm.CallOp](op)
	args := call.CalleeOperands()
	var results []*ssa.Value
	if declared, ok := ir.As[llvm.FuncOp](f.declared(call)); ok {
		f.Set(f.out.Site, f.i32(int64(f.site(""))))
		results = f.callDeclared(declared, f.all(args))
	} else if name, direct := call.Callee(); direct {
		results = f.call(f.function(name), f.all(args))
	} else {
		results = f.CallIndirect(f.one(args[0]), f.signature(false, ir.TypesOf(args[1:]), op.ResultTypes()), f.all(args[1:])...)
	}
	f.bind(op.Results(), results)
}

func (f *function) call(callee *ssa.Function, args []*ssa.Value) []*ssa.Value {
	if len(args) != len(callee.Params) {
		f.refuse("the function takes other arguments than it is given")
	}
	return f.Call(callee, args...)
}

// callDeclared calls a function that has no body.
func (f *function) callDeclared(op llvm.FuncOp, args []*ssa.Value) []*ssa.Value {
	inputs, results := op.Signature()
	if own, ok := f.library(op.SymName()+" "+f.letters(inputs)+">"+f.letters(results), args); ok {
		return own
	}
	return f.callImport(Import{Module: "env", Name: op.SymName(), Inputs: inputs, Results: results}, args)
}

func (f *function) callImport(i Import, args []*ssa.Value) []*ssa.Value {
	return f.unflatten(i.Results, f.Call(f.imported(i), f.flatten(i.Inputs, args)...))
}

// letters returns p for each pointer, i for each integer of up to 64 bits, f for each f32, and ? for the rest.
func (f *function) letters(list []ir.Type) string {
	letters := make([]byte, len(list))
	for i, t := range list {
		switch s := f.shapeOf(t); {
		case s.pointer:
			letters[i] = 'p'
		case s.holder == ssa.F32:
			letters[i] = 'f'
		case s.isNumber() && !s.isFloat && !s.isWide():
			letters[i] = 'i'
		default:
			letters[i] = '?'
		}
	}
	return string(letters)
}

// library does what a function of C does, given its name and the letters of its signature.
func (f *function) library(signature string, x []*ssa.Value) (results []*ssa.Value, ok bool) {
	size := func(i int) *ssa.Value { return f.Convert(x[i], ssa.I64, false) }
	switch signature {
	case "malloc i>p":
		results = f.Call(f.malloc(), size(0))
	case "calloc ii>p":
		f.trapIf(f.With(ssa.GtU, f.Op(ssa.Or, size(0), size(1)), maxAddress), FaultMemory)
		results = f.Call(f.malloc(), f.Op(ssa.Mul, size(0), size(1)))
		f.Fill(results[0], f.i32(0), f.Address(f.Op(ssa.Mul, size(0), size(1))))
	case "aligned_alloc ii>p":
		results = f.Call(f.alignedAlloc(), size(0), size(1))
	case "realloc pi>p":
		results = f.Call(f.realloc(), x[0], size(1))
	case "free p>":
		f.Call(f.free(), x[0])
	case "memcpy ppi>p", "memmove ppi>p":
		f.Copy(x[0], x[1], f.length(x[2]))
		results = x[:1]
	case "memset pii>p":
		f.Fill(x[0], f.Convert(x[1], ssa.I32, false), f.length(x[2]))
		results = x[:1]
	case "abort >":
		f.TrapIf(f.i32(1), int(FaultAssertion), f.site("the program calls abort"))
	case "expf f>f":
		results = append(results, f.exp(x[0]))
	default:
		return nil, false
	}
	return results, true
}

// length returns a number of bytes in 32 bits. One that needs more stays too large for any memory.
func (f *function) length(n *ssa.Value) *ssa.Value {
	if n.Type == ssa.I32 {
		return n
	}
	return f.Select(f.With(ssa.GtU, n, maxAddress), f.i32(-1), f.Convert(n, ssa.I32, false))
}

// flatten returns the parts of some values with their vectors taken apart.
func (f *function) flatten(list []ir.Type, parts []*ssa.Value) (flat []*ssa.Value) {
	for _, t := range list {
		f.leaves(f.shapeOf(t), func(leaf member) {
			flat, parts = append(flat, f.lanes(leaf.shape, parts[:leaf.parts])...), parts[leaf.parts:]
		})
	}
	return flat
}

// unflatten is the inverse of flatten. It trusts the host with no spare bits.
func (f *function) unflatten(list []ir.Type, flat []*ssa.Value) (parts []*ssa.Value) {
	for _, t := range list {
		f.leaves(f.shapeOf(t), func(leaf member) {
			s := leaf.scalar()
			n := max(leaf.count, 1) * s.parts
			lanes := slices.Clone(flat[:n])
			for lane := range slices.Chunk(lanes, int(s.parts)) {
				f.trim(s, lane)
			}
			parts, flat = append(parts, f.pack(leaf.shape, lanes)...), flat[n:]
		})
	}
	return parts
}
