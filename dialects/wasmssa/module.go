package wasmssa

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

// parseFlag reads a keyword, if it comes next, as a unit property.
func parseFlag(p *asm.Parser, parts *ir.Parts, keyword, property string) {
	asm.Set(parts, property, stored.OfFlag(p.Context(), p.Accept(keyword)))
}

func printFlag(p *asm.Printer, set bool, keyword string) {
	if set {
		p.Print(" ", keyword)
	}
}

func parseName(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "sym_name", attr.StringOf(p.Context(), p.SymbolName()))
}

// Signature returns the types of the function's arguments, each a reference to a
// local, and of its results.
func (op FuncOp) Signature() (inputs, results []ir.Type) {
	for _, t := range op.FunctionType().Inputs() {
		inputs = append(inputs, LocalTypeOf(t.Context(), t))
	}
	return inputs, op.FunctionType().Results()
}

// exported? @name signature (attributes {…})? region?
func parseFunc(p *asm.Parser, parts *ir.Parts) {
	parseFlag(p, parts, "exported", "exported")
	parseName(p, parts)
	signature := define.ParseSignature(p, parts, false)
	inputs := signature.Inputs()
	for i, t := range inputs {
		local, ok := t.(*LocalType)
		if !ok {
			p.Failf(p.OpPos(), "expected each argument to be a reference to a local, found %v", t)
		}
		inputs[i] = local.Element()
	}
	asm.Set(parts, "functionType", attr.TypeOf(types.FunctionOf(p.Context(), inputs, signature.Results)))
	p.KeywordAttributes(parts)
	parts.Regions = append(parts.Regions, signature.ParseBody(p))
}

func printFunc(p *asm.Printer, op FuncOp) {
	printFlag(p, op.Exported(), "exported")
	p.Print(" ")
	p.SymbolName(op.SymName())
	inputs, results := op.Signature()
	if op.Body().Empty() {
		inputs = op.FunctionType().Inputs()
	}
	define.PrintSignature(p, op.Op(), inputs, results, false)
	p.KeywordAttributes(op.Op(), "exported", "sym_name", "functionType", "arg_attrs", "res_attrs")
	if !op.Body().Empty() {
		p.Print(" ")
		p.Region(op.Body(), asm.HideArguments)
	}
}

func verifyFunc(op FuncOp) error {
	if want, _ := op.Signature(); !op.Body().Empty() && !slices.Equal(op.Body().Entry().ArgTypes(), want) {
		return op.Op().Errorf("expected the body to take %v, found %v", want, op.Body().Entry().ArgTypes())
	}
	return nil
}

// exported? @name type mutable? : region
func parseGlobal(p *asm.Parser, parts *ir.Parts) {
	parseFlag(p, parts, "exported", "exported")
	parseName(p, parts)
	asm.Set(parts, "type", attr.TypeOf(p.Type()))
	parseFlag(p, parts, "mutable", "isMutable")
	p.Expect(":")
	parts.Regions = append(parts.Regions, p.Region())
}

func printGlobal(p *asm.Printer, op GlobalOp) {
	printFlag(p, op.Exported(), "exported")
	p.Print(" ")
	p.SymbolName(op.SymName())
	p.Print(" ", op.Type())
	printFlag(p, op.IsMutable(), "mutable")
	p.Print(" : ")
	p.Region(op.Initializer(), asm.HideArguments)
}

func isConstant(op *ir.Operation) bool { return define.Has(op, traitConstantExpr) }

func traitConstantExpressionInitializer() define.Trait {
	return define.Trait{Name: "ConstantExpressionInitializer", Verify: func(op *ir.Operation) error {
		for inner := range op.Region(0).Walk() {
			if !isConstant(inner) && inner.Name() != "wasmssa.return" {
				return op.Errorf("expected only constant expressions in the initializer, found %s", inner.Name())
			}
		}
		return nil
	}}
}

// "name" from "module" as @name mutable? : type
func parseImportGlobal(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "importName", attr.StringOf(p.Context(), p.StringLiteral()))
	p.Expect("from")
	asm.Set(parts, "moduleName", attr.StringOf(p.Context(), p.StringLiteral()))
	p.Expect("as")
	parseName(p, parts)
	parseFlag(p, parts, "mutable", "isMutable")
	p.Expect(":")
	asm.Set(parts, "type", attr.TypeOf(p.Type()))
}

func printImportGlobal(p *asm.Printer, op ImportGlobalOp) {
	p.Print(" ", op.Op().Property("importName"), " from ", op.Op().Property("moduleName"), " as ")
	p.SymbolName(op.SymName())
	printFlag(p, op.IsMutable(), "mutable")
	p.Print(" : ", op.Type())
}

func verifyGlobalGetSymbolUses(op GlobalGetOp, tables *symbol.Tables) error {
	o := op.Op()
	for outer := o.Parent(); outer != nil; outer = outer.Parent() {
		if outer.Name() == "wasmssa.global" { // an initializer may read only what is imported
			_, err := call.Callee(o, tables, o.Property("global").(*attr.SymbolRef), "wasmssa.import_global")
			return err
		}
	}
	return nil
}

// traitConstantExpr marks an op that may give a global its first value.
var traitConstantExpr = define.Trait{Name: "ConstantExpr"}
