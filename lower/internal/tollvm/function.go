package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// In MLIR's calling convention a memref is passed as the scalars of its descriptor, and
// several results are returned as a struct.

func (l *Lowering) funcPatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, l.function),
		on(l, func(op fn.ConstantOp) bool { return l.replace(llvm.MlirAddressOf(l.b, l.ptr, op.Value())) }),
		on(l, func(op fn.CallOp) bool { return l.callOp(op.Callee(), nil, op.Operands()) }),
		on(l, func(op fn.CallIndirectOp) bool { return l.callOp("", l.r.Values(op.Callee()), op.CalleeOperands()) }),
		on(l, l.returnOp),
	}
}

// parameters returns the types as which an argument is passed.
func (l *Lowering) parameters(t ir.Type) []ir.Type {
	switch t := t.(type) {
	case *types.MemRef:
		pointer := l.pointerIn(t.MemorySpace())
		return append([]ir.Type{pointer, pointer}, slices.Repeat([]ir.Type{l.index}, 1+2*t.Rank())...)
	case *types.UnrankedMemRef:
		return []ir.Type{l.index, l.ptr}
	}
	return []ir.Type{l.r.Type(t)}
}

// unpack returns the values as which the converted form of an argument of type t is passed.
func (l *Lowering) unpack(t ir.Type, v *ir.Value) []*ir.Value {
	switch t := t.(type) {
	case *types.MemRef:
		if t.Rank() == 0 {
			return l.members(v, 3)
		}
		m := l.members(v, 5)
		return slices.Concat(m[:3], l.members(m[3], t.Rank()), l.members(m[4], t.Rank()))
	case *types.UnrankedMemRef:
		return l.members(v, 2)
	}
	return []*ir.Value{v}
}

// repack is the inverse of unpack.
func (l *Lowering) repack(t ir.Type, parts []*ir.Value) *ir.Value {
	if ranked, ok := t.(*types.MemRef); ok && ranked.Rank() > 0 {
		n := ranked.Rank()
		list := l.arrayOf(l.index, []int64{int64(n)})
		parts = []*ir.Value{parts[0], parts[1], parts[2], l.aggregate(list, parts[3:3+n]...), l.aggregate(list, parts[3+n:]...)}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return l.aggregate(l.r.Type(t), parts...)
}

// lowerSignature returns nil if a type cannot be converted.
func (l *Lowering) lowerSignature(inputs, results []ir.Type, variadic bool) *llvm.FuncType {
	returned, ok := l.r.Types().All(results...)
	if _, inputsOK := l.r.Types().All(inputs...); !ok || !inputsOK {
		return nil
	}
	var params []ir.Type
	for _, t := range inputs {
		params = append(params, l.parameters(t)...)
	}
	switch len(returned) {
	case 0:
		return l.funcType(nil, params, variadic)
	case 1:
		return l.funcType(returned[0], params, variadic)
	}
	return l.funcType(llvm.StructTypeOf(l.ctx, returned...), params, variadic)
}

func (l *Lowering) signature(f fn.FuncOp) *llvm.FuncType {
	inputs, results := f.Signature()
	return l.lowerSignature(inputs, results, f.Op().Attribute("func.varargs") == ir.Attribute(attr.Bool(l.ctx, true)))
}

func (l *Lowering) function(f fn.FuncOp) bool {
	old, signature := f.Op(), l.signature(f)
	wrapped := old.Attribute("llvm.emit_c_interface") != nil
	switch {
	case old.Attribute("llvm.bareptr") != nil:
		return l.r.Decline("passing memrefs as bare pointers is not supported")
	case wrapped && signature.VarArg():
		return l.r.Decline("a variadic function cannot have a C interface")
	case wrapped && l.module().symbols[cPrefix+f.SymName()].exists:
		return l.r.Decline("the name of its C interface is taken")
	}
	lowered := llvm.Declare(l.b, f.SymName(), signature)
	op := lowered.Op()
	op.SetProperty("sym_visibility", old.Property("sym_visibility"))
	op.SetProperty("no_inline", old.Property("no_inline"))
	inherit(op, old)
	op.SetAttribute("func.varargs", nil)
	inputs, results := f.Signature()
	l.passAttributes(op, inputs, results)
	l.r.MoveRegion(f.Body(), lowered.Body())
	for block := range lowered.Body().Blocks() {
		if block.IsEntry() {
			l.r.SplitArgs(block, l.parameters, func(t ir.Type, parts []*ir.Value) []*ir.Value { return []*ir.Value{l.repack(t, parts)} })
		} else if !block.HasUses() { // the branches to the others convert them
			l.r.ConvertArgs(block)
		}
	}
	if wrapped {
		l.cInterface(lowered, inputs)
	}
	return l.replace()
}

// passAttributes gives a function or a call the attributes of the arguments and results of the
// one that is being lowered. Those of a memref go to its pointers.
func (l *Lowering) passAttributes(to *ir.Operation, inputs, results []ir.Type) {
	if list, ok := l.op.Property("arg_attrs").(*attr.Array); ok && list.Len() == len(inputs) {
		var lowered []ir.Attribute
		for i, t := range inputs {
			params := l.parameters(t)
			for _, param := range params {
				if _, pointer := param.(*llvm.PtrType); pointer || len(params) == 1 {
					lowered = append(lowered, list.At(i))
				} else {
					lowered = append(lowered, attr.DictionaryOf(l.ctx))
				}
			}
		}
		to.SetProperty("arg_attrs", attr.ArrayOf(l.ctx, lowered...))
	}
	if len(results) == 1 {
		if _, descriptor := l.r.Type(results[0]).(*llvm.StructType); !descriptor {
			to.SetProperty("res_attrs", l.op.Property("res_attrs"))
		}
	}
}

func (l *Lowering) callOp(name string, operands, args []*ir.Value) bool {
	for _, arg := range args {
		operands = append(operands, l.unpack(arg.Type(), l.r.Value(arg))...)
	}
	inputs, results := ir.TypesOf(args), l.op.ResultTypes()
	signature := l.module().symbols[name].signature
	if signature == nil {
		signature = l.lowerSignature(inputs, results, false)
	}
	call := l.call(name, signature, operands)
	call.Op().SetProperty("no_inline", l.op.Property("no_inline"))
	inherit(call.Op(), l.op)
	l.passAttributes(call.Op(), inputs, results)
	values := call.Op().Results()
	if len(results) > 1 {
		values = l.members(values[0], len(results))
	}
	for i, t := range results {
		if unranked, ok := t.(*types.UnrankedMemRef); ok {
			values[i] = l.descriptorToStack(unranked, values[i])
		}
	}
	return l.replace(values...)
}

func (l *Lowering) returnOp(op fn.ReturnOp) bool {
	values := l.r.Operands(op.Op())
	for i, v := range op.Operands() {
		if unranked, ok := v.Type().(*types.UnrankedMemRef); ok {
			values[i] = l.descriptorToHeap(unranked, values[i])
		}
	}
	if len(values) > 1 {
		values = []*ir.Value{l.aggregate(llvm.StructTypeOf(l.ctx, ir.TypesOf(values)...), values...)}
	}
	llvm.Return(l.b, values...)
	return l.replace()
}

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
