package emitc

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// "file" or <"file">
func parseInclude(p *asm.Parser, parts *ir.Parts) {
	standard := p.Accept("<")
	asm.Set(parts, "is_standard_include", stored.OfFlag(p.Context(), standard))
	asm.Set(parts, "include", attr.StringOf(p.Context(), p.StringLiteral()))
	if standard {
		p.Expect(">")
	}
}

func printInclude(p *asm.Printer, op IncludeOp) {
	if file := op.Op().Property("include"); op.IsStandardInclude() {
		p.Print(" <", file, ">")
	} else {
		p.Print(" ", file)
	}
}

var (
	parseFunc = define.ParseFunction
	printFunc = define.PrintFunction
)

func verifyFunc(op FuncOp) error {
	if t := op.FunctionType(); slices.ContainsFunc(t.Inputs(), isA[*LValueType]) || t.NumResults() > 1 || slices.ContainsFunc(t.Results(), isA[*ArrayType]) {
		return op.Op().Errorf("expected to take no lvalue, and to return at most one value and no array, found %v", t)
	}
	return nil
}

var verifyReturn = define.VerifyReturn

// CallTarget returns the function that is called.
func (op CallOp) CallTarget() (*attr.SymbolRef, *ir.Value) {
	return op.Op().Property("callee").(*attr.SymbolRef), nil
}

// CallArguments returns the values that are passed to it.
func (op CallOp) CallArguments() []*ir.Value { return op.Operands() }

func verifyCallSymbolUses(op CallOp, tables *symbol.Tables) error {
	name, _ := op.CallTarget()
	callee, err := call.Callee(op.Op(), tables, name, "emitc.func")
	if err != nil {
		return err
	}
	t := define.MustView[FuncOp](callee).FunctionType()
	return call.Verify(op.Op(), callee, op.Operands(), t.Inputs(), t.Results())
}

func verifyDeclareFuncSymbolUses(op DeclareFuncOp, tables *symbol.Tables) error {
	_, err := call.Callee(op.Op(), tables, attr.SymbolRefOf(op.Op().Context(), op.SymName()), "emitc.func")
	return err
}

// initializerType returns the type of the attribute that gives a variable of type t its value.
func initializerType(t ir.Type) ir.Type {
	if array, ok := t.(*ArrayType); ok {
		return types.TensorOf(array.Element(), array.Shape()...)
	}
	return t
}

var directiveEmitCFieldOpTypeAndInitialValue = directiveEmitCGlobalOpTypeAndInitialValue

// type (= value)?
func directiveEmitCGlobalOpTypeAndInitialValue() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			t := p.Type()
			s[0].Attribute = attr.TypeOf(t)
			if p.Accept("=") {
				s[1].Attribute = p.AttributeOfType(initializerType(t))
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(s[0].Attribute)
			if s[1].Attribute != nil {
				p.Print(" = ")
				p.WithoutType(s[1].Attribute)
			}
		},
	}
}

func verifyGlobal(op GlobalOp) error {
	o, t := op.Op(), op.Type()
	if !isSupportedEmitCType(t) || op.StaticSpecifier() && op.ExternSpecifier() {
		return o.Errorf("expected a C type, and at most one of static and extern, found %v", t)
	}
	switch value := op.InitialValue().(type) {
	case nil, *OpaqueAttr:
		return nil
	case attr.Elements, *attr.Integer, *attr.Float:
		if _, isElements := value.(attr.Elements); value.(attr.Typed).Type() == initializerType(t) && isElements == isA[*ArrayType](t) {
			return nil
		}
	}
	return o.Errorf("expected an opaque first value, or one of type %v, found %v", initializerType(t), op.InitialValue())
}

func verifyGetGlobalSymbolUses(op GetGlobalOp, tables *symbol.Tables) error {
	return verifyReference(op.Op(), tables, op.Name(), "emitc.global", held(op.Result().Type()))
}

func verifyField(op FieldOp) error {
	if !isSupportedEmitCType(op.Type()) || op.SymName() == "" {
		return op.Op().Errorf("expected a name and a C type, found %q and %v", op.SymName(), op.Type())
	}
	return define.HasParent("emitc.class").Verify(op.Op())
}

func verifyGetFieldSymbolUses(op GetFieldOp, tables *symbol.Tables) error {
	return verifyReference(op.Op(), tables, op.FieldName(), "emitc.field", op.Result().Type())
}

func verifyReference(op *ir.Operation, tables *symbol.Tables, name, kind string, found ir.Type) error {
	variable, err := call.Callee(op, tables, attr.SymbolRefOf(op.Context(), name), kind)
	if err != nil {
		return err
	}
	if want := stored.Type[ir.Type](variable.Property("type")); found != want {
		return op.Errorf("expected the type of @%s, %v, found %v", name, want, found).Notef(variable.Loc(), "it is here")
	}
	return nil
}
