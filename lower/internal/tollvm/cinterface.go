package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
)

const cPrefix = "_mlir_ciface_"

// cInterface adds the twin of f that C can call, or that C defines if f is only declared. The twin
// takes a pointer to each descriptor, and first one for the result if that is a struct.
func (l *Lowering) cInterface(f llvm.FuncOp, inputs []ir.Type) {
	result := f.FunctionType().ReturnType()
	_, byPointer := result.(*llvm.StructType)
	var params []ir.Type
	for _, t := range inputs {
		if parts := l.parameters(t); len(parts) > 1 {
			params = append(params, l.ptr)
		} else {
			params = append(params, parts[0])
		}
	}
	signature := l.funcType(result, params, false)
	if byPointer {
		signature = l.funcType(nil, slices.Insert(params, 0, l.ptr), false)
	}
	twin := llvm.Declare(l.b, cPrefix+f.SymName(), signature)
	if f.Body().Empty() {
		f.Op().SetProperty("linkage", llvm.LinkageAttrOf(l.ctx, llvm.LinkagePrivate))
		l.define(f, func(args []*ir.Value) { l.callC(twin, inputs, args, result, byPointer) })
	} else {
		l.define(twin, func(args []*ir.Value) { l.callFromC(f, inputs, args, byPointer) })
	}
}

func (l *Lowering) define(f llvm.FuncOp, body func(args []*ir.Value)) {
	entry := f.Body().AddBlock()
	for _, t := range f.FunctionType().Params() {
		entry.AddArg(t, l.b.Loc())
	}
	l.b.Within(entry, func() { body(entry.Args()) })
}

func (l *Lowering) callC(twin llvm.FuncOp, inputs []ir.Type, args []*ir.Value, result ir.Type, byPointer bool) {
	var operands []*ir.Value
	if byPointer {
		operands = append(operands, llvm.Alloca(l.b, l.value(known(1)), result))
	}
	for _, t := range inputs {
		n := len(l.parameters(t))
		v := l.repack(t, args[:n])
		if args = args[n:]; n > 1 {
			v = l.spill(v)
		}
		operands = append(operands, v)
	}
	results := l.call(twin.SymName(), twin.FunctionType(), operands).Op().Results()
	if byPointer {
		results = append(results, llvm.Load(l.b, result, operands[0]))
	}
	llvm.Return(l.b, results...)
}

func (l *Lowering) callFromC(f llvm.FuncOp, inputs []ir.Type, args []*ir.Value, byPointer bool) {
	var operands []*ir.Value
	for i, v := range args[len(args)-len(inputs):] {
		if len(l.parameters(inputs[i])) > 1 {
			v = llvm.Load(l.b, l.r.Type(inputs[i]), v)
		}
		operands = append(operands, l.unpack(inputs[i], v)...)
	}
	results := l.call(f.SymName(), f.FunctionType(), operands).Op().Results()
	if byPointer {
		llvm.Store(l.b, results[0], args[0])
		results = nil
	}
	llvm.Return(l.b, results...)
}

// spill returns the address of a copy of v on the stack.
func (l *Lowering) spill(v *ir.Value) *ir.Value {
	slot := llvm.Alloca(l.b, l.value(known(1)), v.Type())
	llvm.Store(l.b, v, slot)
	return slot
}
