package fn

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// CallFunc creates a call of f, and returns its results.
func CallFunc(b *ir.Builder, f FuncOp, args ...*ir.Value) []*ir.Value {
	return Call(b, f.FunctionType().Results(), f.SymName(), args...).Results()
}

func impliedCallIndirectResults(callee *ir.Value) []ir.Type {
	if t, ok := callee.Type().(*types.Function); ok {
		return t.Results()
	}
	return nil
}

// CallTarget implements [define.Call].
func (op CallOp) CallTarget() (*attr.SymbolRef, *ir.Value) {
	return stored.As[*attr.SymbolRef](op.Op().Property("callee")), nil
}

// CallArguments implements [define.Call].
func (op CallOp) CallArguments() []*ir.Value { return op.Operands() }

// CallTarget implements [define.Call].
func (op CallIndirectOp) CallTarget() (*attr.SymbolRef, *ir.Value) { return nil, op.Callee() }

// CallArguments implements [define.Call].
func (op CallIndirectOp) CallArguments() []*ir.Value { return op.CalleeOperands() }

func verifyCallSymbolUses(op CallOp, tables *symbol.Tables) error {
	ref, _ := op.CallTarget()
	callee, err := call.Callee(op.Op(), tables, ref, "func.func")
	if err != nil {
		return err
	}
	inputs, results := define.MustView[FuncOp](callee).Signature()
	return call.Verify(op.Op(), callee, op.Operands(), inputs, results)
}

func verifyConstantSymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	f, err := call.Callee(op, tables, op.Property("value").(*attr.SymbolRef), "func.func")
	if err != nil {
		return err
	}
	if t, found := define.MustView[FuncOp](f).FunctionType(), op.Result(0).Type(); found != ir.Type(t) {
		return op.Errorf("expected the function's type %v, found %v", t, found).Notef(f.Loc(), "the function is here")
	}
	return nil
}

func nameConstantResults(op ConstantOp, name func(*ir.Value, string)) { name(op.Result(), "f") }

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{rewrite.For("call directly", func(r *rewrite.Rewriter, op CallIndirectOp) bool {
		callee, ok := ir.As[ConstantOp](op.Callee().DefiningOp())
		if ok {
			direct := Call(r.Builder, op.Op().ResultTypes(), callee.Value(), op.CalleeOperands()...)
			for _, name := range []string{"arg_attrs", "res_attrs"} { // they may say how values are passed
				direct.Op().SetProperty(name, op.Op().Property(name))
			}
			r.Replace(op.Op(), direct.Results()...)
		}
		return ok
	})}
}

func materializeConstant(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	if name, ok := value.(*attr.SymbolRef); ok && name.IsFlat() && is.Kind[*types.Function]().Holds(t) {
		return Constant(b, t, name.Root())
	}
	return nil
}
