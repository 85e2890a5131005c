package spirv

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// enclosing returns the nearest op of kind V around op.
func enclosing[V ir.Viewer](op *ir.Operation) (view V, ok bool) {
	for op = op.Parent(); op != nil && !ok; op = op.Parent() {
		view, ok = ir.As[V](op)
	}
	return view, ok
}

// scopeRule is the rule that an op is within one that matches, and in its symbol table.
func scopeRule(description string, matches func(*ir.Operation) bool) define.Trait {
	return define.Holds("it to be within "+description, func(op *ir.Operation) bool {
		for op = op.Parent(); op != nil && !op.Has(ir.SymbolTable); op = op.Parent() {
			if matches(op) {
				return true
			}
		}
		return false
	})
}

func relationInFunctionScope() define.Trait {
	return scopeRule("a function", func(op *ir.Operation) bool { return define.Has(op, define.FunctionLike) })
}

func relationInGraphScope() define.Trait {
	return scopeRule("a spirv.ARM.Graph", func(op *ir.Operation) bool { return op.Name() == ARMGraphOp{}.OpName() })
}

func relationInModuleScope() define.Trait {
	return define.Holds("it to be directly in a symbol table", func(op *ir.Operation) bool {
		return op.Parent() != nil && op.Parent().Has(ir.SymbolTable)
	})
}

func parseName(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "sym_name", attr.StringOf(p.Context(), p.SymbolName()))
}

func printName(p *asm.Printer, name string) {
	p.Print(" ")
	p.SymbolName(name)
}

func parseReference(p *asm.Parser) ir.Attribute { return attr.SymbolRefOf(p.Context(), p.SymbolName()) }

// resolve returns the symbol that a property of op names, which is of one of the kinds.
func resolve(op *ir.Operation, tables *symbol.Tables, name ir.Attribute, kinds ...string) (*ir.Operation, error) {
	return call.Callee(op, tables, name.(*attr.SymbolRef), kinds...)
}

// These ops have no rules but those on the symbols that they use.
var verifyEntryPoint, verifyFunctionCall, verifyMlirAddressOf, verifyMlirReferenceOf func(*ir.Operation) error

// @name? addressing-model memory-model (requires triple)? (attributes {…})? region
func parseModule(p *asm.Parser, parts *ir.Parts) {
	if p.AtSymbol() {
		parseName(p, parts)
	}
	asm.Set(parts, "addressing_model", AddressingModelAttrOf(p.Context(), keyword[AddressingModel](p, &addressingModelEnum)))
	asm.Set(parts, "memory_model", MemoryModelAttrOf(p.Context(), keyword[MemoryModel](p, &memoryModelEnum)))
	if p.Accept("requires") {
		asm.Set(parts, "vce_triple", asm.AttributeOf[*VerCapExtAttr](p, "a #spirv.vce"))
	}
	p.KeywordAttributes(parts)
	body := p.Region()
	if body.Empty() {
		body.AddBlock()
	}
	parts.Regions = append(parts.Regions, body)
}

func printModule(p *asm.Printer, op ModuleOp) {
	if name, ok := op.SymName(); ok {
		printName(p, name)
	}
	p.Print(" ", op.AddressingModel(), " ", op.MemoryModel())
	if op.VceTriple() != nil {
		p.Print(" requires ", op.VceTriple())
	}
	p.KeywordAttributes(op.Op(), "sym_name", "addressing_model", "memory_model", "vce_triple")
	p.Print(" ")
	p.Region(op.Region(), asm.Whole)
}

func verifyModuleRegions(module ModuleOp) error {
	type entry struct {
		function string
		model    ExecutionModel
	}
	entries := map[entry]bool{}
	for op := range module.Region().Entry().Ops() {
		err := verifyOwnDialect(op)
		if point, ok := ir.As[EntryPointOp](op); ok {
			e := entry{point.Fn(), point.ExecutionModel()}
			if entries[e] {
				err = op.Errorf("expected one entry point for @%s as %v, found a second", e.function, e.model)
			}
			entries[e] = true
		} else if function, ok := ir.As[FuncOp](op); ok {
			err = verifyFunctionInModule(function)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func verifyOwnDialect(op *ir.Operation) error {
	if op.OpName().Dialect() != "spirv" {
		return op.Errorf("expected only ops of dialect spirv in a spirv.module")
	}
	return nil
}

func verifyFunctionInModule(function FuncOp) error {
	if linkage := function.LinkageAttributes(); function.Body().Empty() && (linkage == nil || linkage.LinkageType().Value() != LinkageTypeImport) {
		return function.Op().Errorf("expected a function with no body to have the linkage Import")
	}
	for block := range function.Body().Blocks() {
		for op := range block.Ops() {
			if err := verifyOwnDialect(op); err != nil {
				return err
			}
		}
	}
	return nil
}

// "ExecutionModel" @function (, @variable)*
func parseEntryPoint(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "execution_model", ExecutionModelAttrOf(p.Context(), quoted[ExecutionModel](p, &executionModelEnum)))
	parseARMGraphEntryPoint(p, parts)
}

func printEntryPoint(p *asm.Printer, op EntryPointOp) {
	p.Print(` "`, op.ExecutionModel(), `"`)
	printARMGraphEntryPoint(p, op.Op())
}

// @function (, @variable)*
func parseARMGraphEntryPoint(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "fn", parseReference(p))
	var variables []ir.Attribute
	for p.Accept(",") {
		variables = append(variables, parseReference(p))
	}
	asm.Set(parts, "interface", attr.ArrayOf(p.Context(), variables...))
}

func printARMGraphEntryPoint(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Property("fn"))
	for _, variable := range op.Property("interface").(*attr.Array).Elements() {
		p.Print(", ", variable)
	}
}

func verifyEntryPointSymbolUses(op EntryPointOp, tables *symbol.Tables) error {
	if _, ok := ir.As[ModuleOp](op.Op().Parent()); !ok {
		return nil
	}
	_, err := resolve(op.Op(), tables, op.Op().Property("fn"), "spirv.func")
	for _, variable := range op.Interface() {
		if err == nil {
			_, err = resolve(op.Op(), tables, variable, "spirv.GlobalVariable")
		}
	}
	return err
}

// @function "ExecutionMode" (, integer)*
func parseExecutionMode(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "fn", parseReference(p))
	asm.Set(parts, "execution_mode", ExecutionModeAttrOf(p.Context(), quoted[ExecutionModeEnum](p, &executionModeEnum)))
	var values []ir.Attribute
	for p.Accept(",") {
		values = append(values, p.AttributeOfType(types.I32(p.Context())))
	}
	asm.Set(parts, "values", attr.ArrayOf(p.Context(), values...))
}

func printExecutionMode(p *asm.Printer, op ExecutionModeOp) {
	printName(p, op.Fn())
	p.Print(` "`, op.ExecutionMode(), `"`)
	for _, value := range op.Values() {
		p.Print(", ", value)
	}
}

// @name (initializer(@constant))? decorations
func parseGlobalVariable(p *asm.Parser, parts *ir.Parts) {
	parseName(p, parts)
	if p.Accept("initializer") {
		p.Expect("(")
		asm.Set(parts, "initializer", parseReference(p))
		p.Expect(")")
	}
	asm.Set(parts, "type", attr.TypeOf(parseDecorations(p, parts)))
}

func printGlobalVariable(p *asm.Printer, op GlobalVariableOp) {
	printName(p, op.SymName())
	if initializer := op.Op().Property("initializer"); initializer != nil {
		p.Print(" initializer(", initializer, ")")
	}
	written := []string{"sym_name", "initializer", "type", "storage_class", "built_in"}
	set, hasSet := op.DescriptorSet()
	if binding, ok := op.Binding(); ok && hasSet {
		p.Print(" bind(", set, ", ", binding, ")")
		written = append(written, "descriptor_set", "binding")
	}
	if name, ok := op.BuiltIn(); ok {
		p.Print(" built_in(")
		p.Quote(name)
		p.Print(")")
	}
	p.Attributes(op.Op(), written...)
	p.Print(" : ", op.Type())
}

func verifyGlobalVariable(op GlobalVariableOp) error {
	if t, ok := op.Type().(*PointerType); !ok || t.StorageClass() == StorageClassGeneric || t.StorageClass() == StorageClassFunction {
		return op.Op().Errorf("expected a pointer into other than Generic or Function, found %v", op.Type())
	}
	return nil
}

func verifyGlobalVariableSymbolUses(op *ir.Operation, tables *symbol.Tables) (err error) {
	if initializer := op.Property("initializer"); initializer != nil {
		_, err = specConstantType(op, tables, initializer)
	}
	return err
}

func nameMlirAddressOfResults(op MlirAddressOfOp, name func(*ir.Value, string)) {
	name(op.Pointer(), op.Variable()+"_addr")
}

func verifyMlirAddressOfSymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	variable, err := resolve(op, tables, op.Property("variable"), "spirv.GlobalVariable")
	if err != nil {
		return err
	}
	return expectType(op, "the result", stored.Type[ir.Type](variable.Property("type")), op.Result(0).Type())
}
