package shape

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

var parseFunc, printFunc, verifyFunc = define.ParseFunction, define.PrintFunction, define.VerifyDeclaration

// @name (attributes {…})? region mapping {…}
func parseFunctionLibrary(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "sym_name", attr.StringOf(p.Context(), p.SymbolName()))
	p.KeywordAttributes(parts)
	parts.Regions = append(parts.Regions, p.Region())
	p.Expect("mapping")
	asm.Set(parts, "mapping", asm.AttributeOf[*attr.Dictionary](p, "a dictionary"))
}

func printFunctionLibrary(p *asm.Printer, op FunctionLibraryOp) {
	p.Print(" ")
	p.SymbolName(op.SymName())
	p.KeywordAttributes(op.Op(), "sym_name", "mapping")
	p.Print(" ")
	p.Region(op.Body(), asm.HideArguments|asm.HideTerminator)
	p.Print(" mapping ", op.Mapping())
}

// verifyAttribute checks shape.lib, with which a symbol table names one or more of
// its function libraries. No two of them may have a function for the same op.
func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if a.Name != "shape.lib" {
		return nil
	}
	if !op.Has(ir.SymbolTable) {
		return op.Errorf("expected shape.lib only on a symbol table, found it here")
	}
	refs := []ir.Attribute{a.Value}
	if list, ok := a.Value.(*attr.Array); ok {
		refs = list.Elements()
	}
	var tables symbol.Tables
	mapped := make(map[string]bool)
	for _, ref := range refs {
		var library FunctionLibraryOp
		name, ok := ref.(*attr.SymbolRef)
		if ok {
			library, ok = ir.As[FunctionLibraryOp](tables.Resolve(op, name))
		}
		if !ok {
			return op.Errorf("expected shape.lib to name function libraries, found %v", ref)
		}
		for _, entry := range library.Mapping().Entries() {
			if mapped[entry.Name] {
				return op.Errorf("expected one shape function for %s, found another in %v", entry.Name, ref)
			}
			mapped[entry.Name] = true
		}
	}
	return nil
}
