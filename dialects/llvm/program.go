package llvm

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

// Define creates an external function, and calls body with its arguments while b
// inserts into its entry block. If the function returns void and body leaves the
// block with no terminator, Define adds the return.
func Define(b *ir.Builder, name string, signature *FuncType, body func(args []*ir.Value)) FuncOp {
	return Func(b, name, signature, func(entry *ir.Block) {
		body(flow.Receive(b, entry, signature.Params()...))
		if last := b.Block().Last(); signature.results() == nil && (last == nil || !last.Has(ir.Terminator)) {
			Return(b)
		}
	})
}

// Declare creates a function with no body, such as one of the C library's.
func Declare(b *ir.Builder, name string, signature *FuncType) FuncOp {
	return Func(b, name, signature, nil)
}

// CallFunc calls a function, which may be variadic. It returns the result, or nil for void.
func CallFunc(b *ir.Builder, callee FuncOp, args ...*ir.Value) *ir.Value {
	t := callee.FunctionType()
	call := BuildCall(b).CalleeOperands(args...).Callee(callee.SymName()).CConv(callee.CConv())
	if t.VarArg() {
		call = call.VarCalleeType(t)
	}
	if t.results() != nil {
		call = call.Result(t.ReturnType())
	}
	return call.Build().Result()
}

// Return creates an llvm.return of one value, or of none for void.
func Return(b *ir.Builder, result ...*ir.Value) ReturnOp {
	b.Context().Load(Dialect)
	return define.MustView[ReturnOp](b.Create(b.Context().OpName("llvm.return"), ir.Parts{Operands: result}))
}

// DefineGlobal creates an internal variable of type t, which starts with the value.
func DefineGlobal(b *ir.Builder, name string, t ir.Type, value ir.Attribute) MlirGlobalOp {
	return BuildMlirGlobal(b).GlobalType(t).SymName(name).Linkage(LinkageInternal).Initializer(nil).Value(value).Build()
}

// DefineString creates an internal constant that holds text as C has it, with a zero byte at the end.
func DefineString(b *ir.Builder, name, text string) MlirGlobalOp {
	value := attr.StringOf(b.Context(), text+"\x00")
	return BuildMlirGlobal(b).GlobalType(stringType(value)).SymName(name).Linkage(LinkageInternal).Initializer(nil).
		Constant(true).Value(value).Build()
}

// AddressOf returns a pointer to a global, in its address space.
func AddressOf(b *ir.Builder, global MlirGlobalOp) *ir.Value {
	return MlirAddressOf(b, PtrTypeOf(b.Context(), uint32(global.AddrSpace())), global.SymName())
}
