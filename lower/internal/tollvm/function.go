package tollvm

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func (l *Lowering) funcPatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, l.function),
		on(l, func(op fn.ConstantOp) bool {
			if l.module().symbols[op.Value()].bare {
				return l.r.Decline("an indirect call would not pass bare pointers")
			}
			return l.replace(llvm.MlirAddressOf(l.b, l.ptr, op.Value()))
		}),
		on(l, func(op fn.CallOp) bool { return l.callOp(op.Callee(), nil, op.Operands()) }),
		on(l, func(op fn.CallIndirectOp) bool { return l.callOp("", l.r.Values(op.Callee()), op.CalleeOperands()) }),
		on(l, l.returnOp),
	}
}

func (l *Lowering) function(f fn.FuncOp) bool {
	old, signature, c := f.Op(), l.signatureOf(f), l.conventionOf(f.Op())
	wrapped := old.Attribute("llvm.emit_c_interface") != nil
	switch {
	case signature == nil:
		return l.r.Decline("only a memref whose shape and layout are static can be a bare pointer")
	case wrapped && (signature.VarArg() || c.bare):
		return l.r.Decline("a function that is variadic or takes bare pointers cannot have a C interface")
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
	c.passAttributes(op, inputs, results)
	l.r.MoveRegion(f.Body(), lowered.Body())
	for block := range lowered.Body().Blocks() {
		if block.IsEntry() {
			l.r.SplitArgs(block, c.argumentTypes, c.receive)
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
func (c convention) passAttributes(to *ir.Operation, inputs, results []ir.Type) {
	l := c.Lowering
	if list, ok := l.op.Property("arg_attrs").(*attr.Array); ok && list.Len() == len(inputs) {
		var lowered []ir.Attribute
		for i, t := range inputs {
			params := c.argumentTypes(t)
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
	callee := l.module().symbols[name]
	c := convention{l, callee.bare}
	for _, arg := range args {
		operands = append(operands, c.send(arg)...)
	}
	inputs, results := ir.TypesOf(args), l.op.ResultTypes()
	signature := callee.signature
	if signature == nil {
		if signature = c.signature(inputs, results, false); signature == nil {
			return l.r.Decline("its callee cannot be lowered")
		}
	}
	call := l.call(name, signature, operands)
	call.Op().SetProperty("no_inline", l.op.Property("no_inline"))
	inherit(call.Op(), l.op)
	c.passAttributes(call.Op(), inputs, results)
	values := call.Op().Results()
	if len(results) > 1 {
		values = l.members(values[0], len(results))
	}
	for i, t := range results {
		if unranked, ok := t.(*types.UnrankedMemRef); ok {
			values[i] = l.descriptorToStack(unranked, values[i])
		} else if c.asPointer(t) != nil {
			values[i] = c.receive(t, values[i:])[0]
		}
	}
	return l.replace(values...)
}

func (l *Lowering) returnOp(op fn.ReturnOp) bool {
	values, c := l.r.Operands(op.Op()), l.conventionOf(op.Op().Parent())
	for i, v := range op.Operands() {
		if unranked, ok := v.Type().(*types.UnrankedMemRef); ok {
			values[i] = l.descriptorToHeap(unranked, values[i])
		} else if c.asPointer(v.Type()) != nil {
			values[i] = c.send(v)[0]
		}
	}
	if len(values) > 1 {
		values = []*ir.Value{l.aggregate(llvm.StructTypeOf(l.ctx, ir.TypesOf(values)...), values...)}
	}
	llvm.Return(l.b, values...)
	return l.replace()
}
