package fn

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Define creates a public function. Body is given its arguments, and b inserts into
// its entry block until body returns. Body ends the function, as with [Return].
func Define(b *ir.Builder, name string, signature *types.Function, body func(args []*ir.Value)) FuncOp {
	return Func(b, name, signature, func(entry *ir.Block) { body(flow.Receive(b, entry, signature.Inputs()...)) })
}

// Returning is like [Define] for a function whose results follow from its body: they
// are the values that body returns.
func Returning(b *ir.Builder, name string, inputs []ir.Type, body func(args []*ir.Value) []*ir.Value) FuncOp {
	var results []*ir.Value
	f := Define(b, name, types.FunctionOf(b.Context(), inputs, nil), func(args []*ir.Value) {
		results = body(args)
		Return(b, results...)
	})
	f.Op().SetProperty("function_type", attr.TypeOf(types.FunctionOf(b.Context(), inputs, ir.TypesOf(results))))
	return f
}

// Declare creates a private function with no body: one that is defined elsewhere.
func Declare(b *ir.Builder, name string, signature *types.Function) FuncOp {
	return BuildFunc(b).SymName(name).FunctionType(signature).Body(nil).SymVisibility("private").Build()
}

var parseFunc, printFunc, verifyFunc = define.ParseFunction, define.PrintFunction, define.VerifyDeclaration

// losslessFunc leaves to the printer's trial a name that has a type, which @name lacks.
func losslessFunc(op *ir.Operation) bool {
	_, untyped := op.Property("sym_name").(*attr.String).Type().(*types.NoneType)
	return untyped
}

func verifyReturn(op *ir.Operation) error {
	if f, ok := ir.As[FuncOp](op.Parent()); ok {
		if t := f.FunctionType(); t != nil {
			return call.VerifyReturn(op, t.Results()) // which spares a copy of the inputs
		}
	}
	return define.VerifyReturn(op)
}
