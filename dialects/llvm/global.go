package llvm

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// parseGlobalPrefix reads
//
//	linkage? visibility? thread_local? unnamed_addr?
func parseGlobalPrefix(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "linkage", parseLinkage(p))
	parseNumbered(p, parts, "visibility_", &visibilityEnum)
	parseFlag(p, parts, "thread_local", "thread_local_")
	parseNumbered(p, parts, "unnamed_addr", &unnamedAddrEnum)
}

// A global is a variable or an alias.
type global interface {
	Linkage() Linkage
	Visibility() Visibility
	ThreadLocal() bool
	UnnamedAddr() (UnnamedAddr, bool)
}

func printGlobalPrefix(p *asm.Printer, op global) {
	p.Print(" ", op.Linkage(), " ")
	printCase(p, op.Visibility())
	printFlag(p, op.ThreadLocal(), "thread_local")
	unnamed, _ := op.UnnamedAddr()
	printCase(p, unnamed)
}

// parseMlirGlobal reads
//
//	prefix constant? @name(value?) comdat(@a::@b)? attributes (: type region?)?
//
// The type of a string is left out.
func parseMlirGlobal(p *asm.Parser, parts *ir.Parts) {
	ctx := p.Context()
	parseGlobalPrefix(p, parts)
	parseFlag(p, parts, "constant", "constant")
	asm.Set(parts, "sym_name", attr.StringOf(ctx, p.SymbolName()))
	var value ir.Attribute
	p.Expect("(")
	if !p.At(")") {
		value = p.Attribute()
	}
	p.Expect(")")
	asm.Set(parts, "value", value)
	parseComdatClause(p, parts)
	p.Attributes(parts)
	if s, ok := value.(*attr.String); ok && !p.At(":") {
		asm.Set(parts, "global_type", attr.TypeOf(stringType(s)))
		parts.Regions = append(parts.Regions, new(ir.Region))
		return
	}
	parseInitializer(p, parts, "global_type")
}

func printMlirGlobal(p *asm.Printer, op MlirGlobalOp) {
	printGlobalPrefix(p, op)
	printFlag(p, op.Constant(), "constant")
	p.SymbolName(op.SymName())
	p.Print("(")
	if op.Value() != nil {
		p.Print(op.Value())
	}
	p.Print(")")
	printComdatClause(p, op.Op())
	p.Attributes(op.Op(), "sym_name", "global_type", "constant", "value", "linkage", "unnamed_addr", "thread_local_", "visibility_", "comdat")
	if _, ok := op.Value().(*attr.String); !ok {
		printInitializer(p, op.Op(), op.GlobalType())
	}
}

func stringType(s *attr.String) *ArrayType {
	return ArrayTypeOf(s.Context(), types.I8(s.Context()), uint64(len(s.Value())))
}

// parseInitializer reads ": type" into a property, and the region that may follow.
func parseInitializer(p *asm.Parser, parts *ir.Parts, name string) {
	p.Expect(":")
	asm.Set(parts, name, attr.TypeOf(p.Type()))
	region := new(ir.Region)
	if p.At("{") {
		region = p.Region()
	}
	parts.Regions = append(parts.Regions, region)
}

func printInitializer(p *asm.Printer, op *ir.Operation, t ir.Type) {
	p.Print(" : ", t)
	if !op.Region(0).Empty() {
		p.Print(" ")
		p.Region(op.Region(0), asm.HideArguments)
	}
}

func verifyGlobalType(op *ir.Operation, t ir.Type) error {
	switch t.(type) {
	case *VoidType, *TokenType, *MetadataType, *LabelType:
	default:
		if IsCompatibleOuterType(t) || isPointerElementType(t) {
			return nil
		}
	}
	return op.Errorf("expected a type that can lie in LLVM's memory, found %v", t)
}

func verifyMlirGlobal(view MlirGlobalOp) error {
	op, t, value := view.Op(), view.GlobalType(), view.Value()
	if err := cmp.Or(verifyGlobalType(op, t), verifyInModule(op)); err != nil {
		return err
	}
	if s, ok := value.(*attr.String); ok {
		if err := checkString(s, t); err != nil {
			return op.Errorf("%v", err)
		}
	}
	target, isTarget := t.(*TargetType)
	switch alignment, aligned := view.Alignment(); {
	case isTarget && !target.isSPIRV():
		return op.Errorf("expected a type that a global can have, found %v", t)
	case isTarget && value != nil:
		return op.Errorf("expected no value for a global of a target's type, found %v", value)
	case view.Linkage() == LinkageCommon && value != nil && !isZero(value):
		return op.Errorf("expected zero as the value of a common global")
	case view.Linkage() == LinkageAppending && !isa[*ArrayType](t):
		return op.Errorf("expected an array as the type of an appending global, found %v", t)
	case aligned && bits.OnesCount64(uint64(alignment)) != 1:
		return op.Errorf("expected a power of two as the alignment, found %d", alignment)
	}
	return nil
}

func verifyMlirGlobalRegions(view MlirGlobalOp) error {
	op := view.Op()
	if op.Region(0).Empty() {
		return nil
	}
	if v := initialValue(op); v == nil || v.Type() != view.GlobalType() {
		return op.Errorf("expected the initializer to return %v, found %v", view.GlobalType(), op.Region(0).Entry().Last().OperandTypes())
	}
	if err := verifyNoEffects(op); err != nil || view.Value() == nil {
		return err
	}
	return op.Errorf("expected a value or an initializer, found both")
}

func verifyMlirGlobalSymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	return verifyComdatUse(op, tables)
}

// initialValue returns what the region of a global or an alias returns, or nil.
func initialValue(op *ir.Operation) *ir.Value {
	if op.NumRegions() == 0 || op.Region(0).Empty() {
		return nil
	}
	if last := op.Region(0).Entry().Last(); last != nil && last.NumOperands() > 0 {
		return last.Operand(0)
	}
	return nil
}

func verifyNoEffects(op *ir.Operation) error {
	for inner := range op.Region(0).Entry().Ops() {
		if accesses, known := define.EffectsOf(inner); !known || len(accesses) > 0 {
			return inner.Errorf("expected an op with no effects in the initializer of a global")
		}
	}
	return nil
}

// parseMlirAlias reads
//
//	prefix @name attributes : type region
func parseMlirAlias(p *asm.Parser, parts *ir.Parts) {
	parseGlobalPrefix(p, parts)
	asm.Set(parts, "sym_name", attr.StringOf(p.Context(), p.SymbolName()))
	p.Attributes(parts)
	parseInitializer(p, parts, "alias_type")
}

func printMlirAlias(p *asm.Printer, op MlirAliasOp) {
	printGlobalPrefix(p, op)
	p.SymbolName(op.SymName())
	p.Attributes(op.Op(), "sym_name", "alias_type", "linkage", "unnamed_addr", "thread_local_", "visibility_")
	printInitializer(p, op.Op(), op.AliasType())
}

func verifyMlirAlias(op MlirAliasOp) error {
	return cmp.Or(verifyGlobalType(op.Op(), op.AliasType()), verifyLinkage(op.Op(), LinkageAppending, LinkageExternWeak, LinkageCommon))
}

func verifyLinkage(op *ir.Operation, barred ...Linkage) error {
	if linkage := stored.Wrapped[Linkage](op.Property("linkage")); slices.Contains(barred, linkage) {
		return op.Errorf("expected a linkage other than %v, found %v", barred, linkage)
	}
	return nil
}

func verifyMlirAliasRegions(op *ir.Operation) error {
	if v := initialValue(op); v == nil || !isa[*PtrType](v.Type()) {
		return op.Errorf("expected the initializer to return a pointer")
	}
	return verifyNoEffects(op)
}

// as is ir.As for an op that may be nil.
func as[V ir.Viewer](op *ir.Operation) (view V, ok bool) {
	if op == nil {
		return view, false
	}
	return ir.As[V](op)
}

// resolve returns the symbol with the name in the module around op, or nil.
func resolve(op *ir.Operation, tables *symbol.Tables, name string) *ir.Operation {
	for module := op.Parent(); module != nil; module = module.Parent() {
		if isModule(module) {
			return tables.Of(module).Lookup(name)
		}
	}
	return nil
}

// aliasee returns the symbol whose address an alias is, or nil if it is anything else.
func aliasee(alias *ir.Operation, tables *symbol.Tables) *ir.Operation {
	if v := initialValue(alias); v != nil {
		if address, ok := as[MlirAddressOfOp](v.DefiningOp()); ok {
			return resolve(alias, tables, address.GlobalName())
		}
	}
	return nil
}

func verifyMlirAddressOfSymbolUses(view MlirAddressOfOp, tables *symbol.Tables) error {
	op := view.Op()
	target := resolve(op, tables, view.GlobalName())
	if target == nil {
		return op.Errorf("expected a global or a function named %v, found no such symbol", op.Property("global_name"))
	}
	space := view.Res().Type().(*PtrType).AddressSpace()
	expected := space
	switch target.Name() {
	case "llvm.func", "llvm.mlir.ifunc":
	case "llvm.mlir.global":
		expected = stored.Int[uint32](target.Property("addr_space"))
	case "llvm.mlir.alias":
		if v := initialValue(target); v != nil && isa[*PtrType](v.Type()) {
			expected = v.Type().(*PtrType).AddressSpace()
		}
	default:
		return op.Errorf("expected one of LLVM's globals or functions, found %s", target.Name()).Notef(target.Loc(), "it is here")
	}
	if space != expected {
		return op.Errorf("expected a pointer into address space %d, found %v", expected, view.Res().Type()).Notef(target.Loc(), "the global is here")
	}
	return nil
}

func isFuncOrAlias(op *ir.Operation) bool {
	return op != nil && (op.Name() == "llvm.func" || op.Name() == "llvm.mlir.alias")
}

func verifyDSOLocalEquivalentSymbolUses(view DSOLocalEquivalentOp, tables *symbol.Tables) error {
	op := view.Op()
	target := resolve(op, tables, view.FunctionName())
	if _, isAlias := as[MlirAliasOp](target); !isFuncOrAlias(target) || isAlias && !isFuncOrAlias(aliasee(target, tables)) {
		return op.Errorf("expected %v to be a function or an alias of one", op.Property("function_name"))
	}
	if stored.Wrapped[Linkage](target.Property("linkage")) == LinkageExternWeak {
		return op.Errorf("expected a function that is not extern_weak").Notef(target.Loc(), "the function is here")
	}
	return nil
}

func directiveLLVMLinkage() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) { slots[0].Attribute = parseLinkage(p) },
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			p.Print(stored.Wrapped[Linkage](slots[0].Attribute))
		},
	}
}

func verifyMlirIFunc(op *ir.Operation) error {
	return verifyLinkage(op, LinkageAvailableExternally, LinkageAppending, LinkageExternWeak, LinkageCommon)
}

func verifyMlirIFuncSymbolUses(view MlirIFuncOp, tables *symbol.Tables) error {
	op := view.Op()
	target := resolve(op, tables, view.Resolver())
	for seen := map[*ir.Operation]bool{}; target != nil && target.Name() == "llvm.mlir.alias" && !seen[target]; {
		seen[target] = true
		if target = aliasee(target, tables); target == nil {
			return nil // an address that is computed cannot be followed
		}
	}
	resolver, ok := as[FuncOp](target)
	switch {
	case !ok || !isDefinedFunc(target) || resolver.Linkage() == LinkageAvailableExternally:
		return op.Errorf("expected the resolver to be a function that is defined here")
	case !isa[*PtrType](resolver.FunctionType().ReturnType()):
		return op.Errorf("expected the resolver to return a pointer, found %v", resolver.FunctionType().ReturnType())
	}
	if t, ok := view.ResolverType().(*PtrType); !ok || int64(t.AddressSpace()) != int64(view.AddressSpace()) {
		return op.Errorf("expected a pointer into address space %d as the resolver's type, found %v", view.AddressSpace(), view.ResolverType())
	}
	return nil
}

func verifyMlirGlobalCtors(op MlirGlobalCtorsOp) error {
	return verifyStructors(op.Op(), len(op.Ctors()), len(op.Priorities()), op.Data())
}

func verifyMlirGlobalDtors(op MlirGlobalDtorsOp) error {
	return verifyStructors(op.Op(), len(op.Dtors()), len(op.Priorities()), op.Data())
}

func verifyStructors(op *ir.Operation, functions, priorities int, data *attr.Array) error {
	if expected := is.ArrayAttr(is.AnyOf(is.FlatSymbolRefAttr, is.AttrKind[*ZeroAttr]())); !expected.Holds(data) {
		return op.Errorf("expected the data to be symbols or #llvm.zero, found %v", data)
	}
	if priorities != functions || data.Len() != functions {
		return op.Errorf("expected a priority and data for each of %d functions, found %d and %d", functions, priorities, data.Len())
	}
	return nil
}

func verifyMlirGlobalCtorsSymbolUses(op MlirGlobalCtorsOp, tables *symbol.Tables) error {
	return verifyDefined(op.Op(), tables, op.Ctors())
}

func verifyMlirGlobalDtorsSymbolUses(op MlirGlobalDtorsOp, tables *symbol.Tables) error {
	return verifyDefined(op.Op(), tables, op.Dtors())
}

func verifyDefined(op *ir.Operation, tables *symbol.Tables, names []string) error {
	for _, name := range names {
		if ref := attr.SymbolRefOf(op.Context(), name); !isDefinedFunc(tables.Resolve(op, ref)) {
			return op.Errorf("expected %v to be an llvm.func with a body", ref)
		}
	}
	return nil
}

// parseComdatClause reads comdat(@table::@selector), if that comes next.
func parseComdatClause(p *asm.Parser, parts *ir.Parts) {
	if p.Accept("comdat") {
		p.Expect("(")
		asm.Set(parts, "comdat", asm.AttributeOf[*attr.SymbolRef](p, "a symbol"))
		p.Expect(")")
	}
}

func printComdatClause(p *asm.Printer, op *ir.Operation) {
	if comdat := op.Property("comdat"); comdat != nil {
		p.Print(" comdat(", comdat, ")")
	}
}

func verifyComdatUse(op *ir.Operation, tables *symbol.Tables) error {
	if ref, ok := op.Property("comdat").(*attr.SymbolRef); ok {
		if _, ok := as[ComdatSelectorOp](tables.Resolve(op, ref)); !ok {
			return op.Errorf("expected %v to be an llvm.comdat_selector", ref)
		}
	}
	return nil
}

func verifyComdatRegions(op *ir.Operation) error {
	for block := range op.Region(0).Blocks() {
		for inner := range block.Ops() {
			if _, ok := ir.As[ComdatSelectorOp](inner); !ok {
				return inner.Errorf("expected only llvm.comdat_selector within llvm.comdat")
			}
		}
	}
	return nil
}
