package spirv

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// @name signature control (attributes {…})? region?
func parseFunction(p *asm.Parser, parts *ir.Parts, control func()) {
	parseName(p, parts)
	s := define.ParseSignature(p, parts, false)
	asm.Set(parts, "function_type", attr.TypeOf(types.FunctionOf(p.Context(), s.Inputs(), s.Results)))
	control()
	p.KeywordAttributes(parts)
	parts.Regions = append(parts.Regions, s.ParseBody(p))
}

func printFunction(p *asm.Printer, op *ir.Operation, control string) {
	printName(p, stored.String(op.Property("sym_name")))
	inputs, results := define.SignatureOf(op)
	define.PrintSignature(p, op, inputs, results, false)
	p.Print(control)
	p.KeywordAttributes(op, "sym_name", "function_type", "arg_attrs", "res_attrs", "function_control")
	if body := op.Region(0); !body.Empty() {
		p.Print(" ")
		p.Region(body, asm.HideArguments)
	}
}

func parseFunc(p *asm.Parser, parts *ir.Parts) {
	parseFunction(p, parts, func() {
		asm.Set(parts, "function_control", FunctionControlAttrOf(p.Context(), quoted[FunctionControl](p, &functionControlEnum)))
	})
}

func printFunc(p *asm.Printer, op FuncOp) {
	printFunction(p, op.Op(), ` "`+op.FunctionControl().String()+`"`)
}

func verifyFunc(op FuncOp) error {
	inputs, results := op.Signature()
	if len(results) > 1 {
		return op.Op().Errorf("expected at most one result, found %d", len(results))
	}
	dictionaries := op.ArgAttrs()
	for i, t := range inputs {
		var decoration *DecorationAttr
		if dictionaries != nil {
			decoration, _ = dictionaries[i].Lookup("spirv.decoration").(*DecorationAttr)
		}
		if choices := aliasingOf(t); choices != nil && (decoration == nil || !slices.Contains(choices, decoration.Value())) {
			return op.Op().Errorf("expected argument %d, which leads to a physical buffer, to be decorated %v or %v", i, choices[0], choices[1])
		}
	}
	return nil
}

// aliasingOf returns the decorations of which an argument of type t needs one, if any.
func aliasingOf(t ir.Type) []Decoration {
	pointer, ok := t.(*PointerType)
	if !ok {
		return nil
	}
	choices := []Decoration{DecorationAliased, DecorationRestrict}
	switch pointer.Pointee().(type) {
	case *PointerType:
		t, choices = pointer.Pointee(), []Decoration{DecorationAliasedPointer, DecorationRestrictPointer}
	case *ArrayType:
		t = pointer.Pointee()
	}
	if !holdsPhysicalPointers(t) {
		return nil
	}
	return choices
}

var verifyReturnValue = verifyReturn

func verifyReturn(op *ir.Operation) error {
	if function, ok := enclosing[FuncOp](op); ok {
		return call.VerifyReturn(op, function.FunctionType().Results())
	}
	return nil
}

// CallTarget returns the function that is called.
func (op FunctionCallOp) CallTarget() (*attr.SymbolRef, *ir.Value) {
	return stored.As[*attr.SymbolRef](op.Op().Property("callee")), nil
}

// CallArguments returns the values that are passed.
func (op FunctionCallOp) CallArguments() []*ir.Value { return op.Arguments() }

func verifyFunctionCallSymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	callee, err := resolve(op, tables, op.Property("callee"), "spirv.func")
	if err != nil {
		return err
	}
	inputs, results := define.SignatureOf(callee)
	return call.Verify(op, callee, op.Operands(), inputs, results)
}

func parseARMGraph(p *asm.Parser, parts *ir.Parts) { parseFunction(p, parts, func() {}) }

func printARMGraph(p *asm.Printer, op *ir.Operation) { printFunction(p, op, "") }

func verifyARMGraph(op ARMGraphOp) error {
	inputs, results := op.Signature()
	if len(results) == 0 {
		return op.Op().Errorf("expected at least one result")
	}
	for _, t := range slices.Concat(inputs, results) {
		if !is.Kind[*TensorArmType]().Holds(t) {
			return op.Op().Errorf("expected only !spirv.arm.tensor in the signature, found %v", t)
		}
	}
	return nil
}

func verifyARMGraphOutputs(op *ir.Operation) error {
	_, results := define.SignatureOf(op.Parent())
	return call.VerifyReturn(op, results)
}
