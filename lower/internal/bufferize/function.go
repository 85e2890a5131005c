package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func (z *bufferizer) callee(call *ir.Operation) *ir.Operation {
	return z.symbols.Resolve(call, call.Property("callee").(*attr.SymbolRef))
}

// splitUpdaters finds the functions that return an update of an argument. The body of each
// moves to a private twin, which changes that argument in place, and which all calls then
// call. The function itself is left to call the twin on a copy.
func (z *bufferizer) splitUpdaters(root *ir.Operation) {
	var functions, calls []*ir.Operation
	for op := range root.Walk() {
		if _, ok := ir.As[fn.FuncOp](op); ok {
			functions = append(functions, op)
		} else if _, ok := ir.As[fn.CallOp](op); ok && slices.ContainsFunc(op.Results(), isTensor) {
			calls = append(calls, op)
			z.reused(z.callee(op))
		}
	}
	twins := map[*ir.Operation]string{}
	for _, f := range functions {
		if updated := z.reuses[f]; updated != nil {
			twins[f] = z.split(f, updated)
		}
		z.reuses[f] = nil
	}
	for _, call := range calls {
		if twin, ok := twins[z.callee(call)]; ok {
			call.SetProperty("callee", attr.SymbolRefOf(z.Context(), twin))
		}
	}
}

// split moves the body of a function to a twin, and returns the name of that.
func (z *bufferizer) split(op *ir.Operation, updated []operand) string {
	f, _ := ir.As[fn.FuncOp](op)
	z.After(op)
	z.SetLoc(op.Loc())
	twin := fn.Declare(z.Builder, f.SymName()+"_in_place", f.FunctionType())
	name := z.symbols.Nearest(op.Parent()).Insert(twin.Op())
	twin.Body().TakeBlocks(f.Body())
	z.reuses[twin.Op()] = updated
	entry := f.Body().AddBlock(f.FunctionType().Inputs()...)
	z.AtEnd(entry)
	fn.Return(z.Builder, fn.CallFunc(z.Builder, twin, entry.Args()...)...)
	return name
}

func (z *bufferizer) function(f fn.FuncOp) error {
	op := f.Op()
	for _, t := range slices.Concat(f.FunctionType().Inputs(), f.FunctionType().Results()) {
		if _, isFunction := t.(*types.Function); !isFunction && bufferType(t) != t && !storable(types.ElementOf(t)) {
			return op.Errorf("no buffer can hold the elements of %v", t)
		}
	}
	op.SetProperty("function_type", attr.TypeOf(bufferType(f.FunctionType())))
	if f.Body().Empty() {
		return nil
	}
	entry := f.Body().Entry()
	for _, arg := range z.reuses[op] {
		var home *ir.Value
		if arg.op != nil {
			home = entry.Arg(arg.index)
			z.retype(home, loan(entry, home))
		}
		z.homes[entry] = append(z.homes[entry], home)
	}
	for _, arg := range entry.Args() {
		if isTensor(arg) {
			z.retype(arg, place{memref: arg})
		}
	}
	return z.regions(op)
}

func (z *bufferizer) call(op *ir.Operation) {
	var updated []operand
	if op.Name() == "func.call" {
		updated = z.reuses[z.callee(op)]
	}
	results := make([]place, op.NumResults())
	for i, arg := range updated {
		if arg.op != nil {
			results[i] = z.writablePlain(op.Operand(arg.index))
			op.SetOperand(arg.index, results[i].memref)
		}
	}
	for i, v := range op.Operands() {
		if isTensor(v) {
			op.SetOperand(i, z.plain(v).memref)
		}
	}
	for i, v := range op.Results() {
		if isTensor(v) {
			if results[i].memref == nil {
				results[i] = z.owner(op.Block(), v)
			}
			z.retype(v, results[i])
		}
	}
}
