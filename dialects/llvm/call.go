package llvm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// A pendingCall is the operands of a call that is being read, until their types are.
type pendingCall struct {
	operands    []asm.Operand // the pointer of an indirect call, then the arguments
	indirect    bool
	bundles     define.Slot
	bundleTypes define.Slot
}

// parseCall reads
//
//	convention? tail? callee(%arguments) vararg(type)? [bundles]? attributes : signature
func parseCall(p *asm.Parser, parts *ir.Parts) {
	parseConvention(p, parts)
	asm.Set(parts, "TailCallKind", TailCallKindAttrOf(p.Context(), TailCallKind(acceptCase(p, &tailCallKindEnum))))
	c := parseCallee(p, parts)
	parseVarArg(p, parts)
	c.parseRest(p, parts)
	c.finish(p, parts)
}

func printCall(p *asm.Printer, op CallOp) {
	p.Print(" ")
	printCase(p, op.CConv())
	printCase(p, op.TailCallKind())
	printCallee(p, op)
	printCallRest(p, op, "TailCallKind")
}

// parseCallIntrinsic reads
//
//	"llvm.name"(%arguments) [bundles]? attributes : signature
func parseCallIntrinsic(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "intrin", asm.AttributeOf[*attr.String](p, "the name of an intrinsic"))
	c := pendingCall{operands: p.OperandsIn("()")}
	c.parseRest(p, parts)
	c.finish(p, parts)
}

func printCallIntrinsic(p *asm.Printer, op CallIntrinsicOp) {
	p.Print(" ", op.Op().Property("intrin"), "(", op.Args(), ")")
	printBundlesAndAttributes(p, op.Op(), "intrin")
	printCallSignature(p, op.Op(), op.Args())
}

// parseCallee reads @function(%arguments) or %pointer(%arguments).
func parseCallee(p *asm.Parser, parts *ir.Parts) (c pendingCall) {
	if c.indirect = p.AtOperand(); c.indirect {
		c.operands = []asm.Operand{p.Operand()}
	} else {
		asm.Set(parts, "callee", asm.AttributeOf[*attr.SymbolRef](p, "a function or a pointer to call"))
	}
	c.operands = append(c.operands, p.OperandsIn("()")...)
	return c
}

func printCallee(p *asm.Printer, op define.Call) {
	if name, pointer := op.CallTarget(); name != nil {
		p.SymbolName(name.Root())
	} else {
		p.Print(pointer)
	}
	p.Print("(", op.CallArguments(), ")")
}

func parseVarArg(p *asm.Parser, parts *ir.Parts) {
	if p.Accept("vararg") {
		p.Expect("(")
		asm.Set(parts, "var_callee_type", attr.TypeOf(p.Type()))
		p.Expect(")")
	}
}

// parseRest reads
//
//	[bundles]? attributes : (pointer-type,)? (types) -> type
func (c *pendingCall) parseRest(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "op_bundle_tags", parseBundles(p, &c.bundles, &c.bundleTypes))
	p.Attributes(parts)
	p.Expect(":")
	pos := p.Pos()
	var operandTypes []ir.Type
	if c.indirect {
		operandTypes = []ir.Type{p.Type()}
		p.Expect(",")
	}
	signature := define.ParseSignature(p, parts, false)
	operandTypes, parts.Results = append(operandTypes, signature.Inputs()...), append(parts.Results, signature.Results...)
	if len(parts.Results) > 1 || slices.ContainsFunc(parts.Results, isa[*VoidType]) {
		p.Failf(pos, "expected no result or one that is not void, found %v", parts.Results)
	}
	p.ResolveEach(parts, operandTypes, c.operands)
}

// finish adds the bundles' operands, after fields of the given sizes.
func (c *pendingCall) finish(p *asm.Parser, parts *ir.Parts, between ...int) {
	p.ResolveEach(parts, c.bundleTypes.Types, c.bundles.Operands)
	asm.Set(parts, "op_bundle_sizes", attr.DenseArrayOf(types.I32(p.Context()), c.bundles.Sizes))
	define.SetSegments(p.Context(), parts, slices.Concat([]int{len(c.operands)}, between, []int{len(c.bundles.Operands)})...)
}

func printCallRest(p *asm.Printer, call define.Call, except ...string) {
	op := call.Op()
	if t := op.Property("var_callee_type"); t != nil {
		p.Print(" vararg(", stored.Type[ir.Type](t), ")")
	}
	printBundlesAndAttributes(p, op, append(except, "callee", "var_callee_type", "CConv")...)
	if _, pointer := call.CallTarget(); pointer != nil {
		p.Print(pointer.Type(), ", ")
	}
	printCallSignature(p, op, call.CallArguments())
}

func printBundlesAndAttributes(p *asm.Printer, op *ir.Operation, except ...string) {
	if op.Property("op_bundle_sizes").(*attr.DenseArray).Len() > 0 {
		p.Print(" ")
		printBundles(p, op)
	}
	printAttributes(p, op, append(except, "operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs")...)
	p.Print(" : ")
}

func printCallSignature(p *asm.Printer, op *ir.Operation, arguments []*ir.Value) {
	define.PrintSignature(p, op, ir.TypesOf(arguments), op.ResultTypes(), false)
	if op.NumResults() == 0 {
		p.Print(" -> ()")
	}
}

// parseBundles reads ["tag"(%a, %b : i32, i64), …] if that comes next, and returns the tags or nil.
func parseBundles(p *asm.Parser, field, typeField *define.Slot) ir.Attribute {
	var tags []ir.Attribute
	if p.At("[") {
		p.List("[]", func() {
			tags = append(tags, attr.StringOf(p.Context(), p.StringLiteral()))
			operands, operandTypes := parseTypedOperands(p)
			addGroup(field, typeField, operands, operandTypes)
		})
	}
	if tags == nil {
		return nil
	}
	return attr.ArrayOf(p.Context(), tags...)
}

func printBundles(p *asm.Printer, op *ir.Operation) {
	p.Print("[")
	for i, operands := range define.OperandGroups(op, "op_bundle_operands") {
		p.Comma(i)
		p.Quote(stored.String(op.Property("op_bundle_tags").(*attr.Array).At(i)))
		printTypedOperands(p, operands)
	}
	p.Print("]")
}

func directiveOpBundles() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) { slots[2].Attribute = parseBundles(p, slots[0], slots[1]) },
		Print: func(p *asm.Printer, op *ir.Operation, _ []*define.Slot) { printBundles(p, op) },
	}
}

func verifyBundles(op *ir.Operation) error {
	count := 0
	if tags, ok := op.Property("op_bundle_tags").(*attr.Array); ok {
		count = tags.Len()
		if !is.ArrayAttr(is.StringAttr).Holds(tags) {
			return op.Errorf("expected strings as the tags of bundles, found %v", tags)
		}
	}
	if bundles := op.Property("op_bundle_sizes").(*attr.DenseArray).Len(); count != bundles {
		return op.Errorf("expected a tag for each of %d bundles, found %d", bundles, count)
	}
	return nil
}

// CallTarget implements [define.Call].
func (op CallOp) CallTarget() (*attr.SymbolRef, *ir.Value) { return targetOf(op.Op()) }

// CallArguments implements [define.Call].
func (op CallOp) CallArguments() []*ir.Value { return argumentsOf(op.Op()) }

func targetOf(op *ir.Operation) (*attr.SymbolRef, *ir.Value) {
	if name, ok := op.Property("callee").(*attr.SymbolRef); ok {
		return name, nil
	}
	if operands := define.Operands(op, "callee_operands"); len(operands) > 0 {
		return nil, operands[0]
	}
	return nil, nil
}

func argumentsOf(op *ir.Operation) []*ir.Value {
	operands := define.Operands(op, "callee_operands")
	if op.Property("callee") == nil && len(operands) > 0 {
		return operands[1:]
	}
	return operands
}

func verifyCall(op CallOp) error {
	if err := cmp.Or(verifyBundles(op.Op()), verifyCallee(op), verifyVarArg(op)); err != nil {
		return err
	}
	if _, pointer := op.CallTarget(); pointer != nil && !isa[*PtrType](pointer.Type()) {
		return op.Op().Errorf("expected a pointer to call, found %v", pointer.Type())
	}
	return nil
}

func verifyCallee(call define.Call) error {
	if name, pointer := call.CallTarget(); name == nil && pointer == nil {
		return call.Op().Errorf("expected a callee, or else a pointer as the first operand")
	}
	return nil
}

// verifyVarArg checks a call against the type that it states for a variadic callee.
func verifyVarArg(call define.Call) error {
	t := stored.Type[*FuncType](call.Op().Property("var_callee_type"))
	if t == nil {
		return nil
	}
	if !t.VarArg() {
		return call.Op().Errorf("expected the type of a variadic function as vararg, found %v", t)
	}
	if d := mismatch(call, t); d != nil {
		return d
	}
	return nil
}

// mismatch returns what is wrong with a call of a function of type t, or nil.
func mismatch(call define.Call, t *FuncType) *ir.Diagnostic {
	op, parameters, arguments := call.Op(), t.Params(), ir.TypesOf(call.CallArguments())
	if t.VarArg() && len(arguments) > len(parameters) {
		arguments = arguments[:len(parameters)]
	}
	if !slices.Equal(arguments, parameters) {
		return op.Errorf("expected arguments of the types %v, found %v", parameters, arguments)
	}
	if !slices.Equal(op.ResultTypes(), t.results()) {
		return op.Errorf("expected results of the types %v, found %v", t.results(), op.ResultTypes())
	}
	return nil
}

func verifyCallSymbolUses(call CallOp, tables *symbol.Tables) error {
	op := call.Op()
	name, _ := call.CallTarget()
	if name == nil {
		return nil
	}
	callee := tables.Resolve(op, name)
	if callee == nil {
		return op.Errorf("expected a function named %v, found no such symbol", name)
	}
	t := calledType(callee)
	if t == nil {
		return op.Errorf("expected %v to be an LLVM function, found %s", name, callee.Name()).Notef(callee.Loc(), "it is here")
	}
	if t.VarArg() && call.VarCalleeType() == nil {
		return op.Errorf("expected vararg(%v), as the callee is variadic", t)
	}
	if d := mismatch(call, t); d != nil {
		return d.Notef(callee.Loc(), "the callee is here")
	}
	if op.Loc().Kind() == ir.UnknownLocation && isDefinedFunc(callee) && hasSubprogram(callee.Loc()) {
		if caller, ok := enclosingFunc(op); ok && hasSubprogram(caller.Op().Loc()) {
			return op.Errorf("expected a location, as both the caller and the callee have debug information")
		}
	}
	return nil
}

// calledType returns the type of a symbol that can be called, or nil.
func calledType(callee *ir.Operation) *FuncType {
	var t ir.Attribute
	switch callee.Name() {
	case "llvm.func":
		t = callee.Property("function_type")
	case "llvm.mlir.ifunc":
		t = callee.Property("i_func_type")
	}
	return stored.Type[*FuncType](t)
}

func verifyCallIntrinsic(op CallIntrinsicOp) error {
	if !strings.HasPrefix(op.Intrin(), "llvm.") {
		return op.Op().Errorf(`expected a name that begins with "llvm.", found %q`, op.Intrin())
	}
	return verifyBundles(op.Op())
}

func verifyIntrAssume(op *ir.Operation) error { return verifyBundles(op) }

func verifyInlineAsm(op InlineAsmOp) error {
	if op.TailCallKind() == TailCallMustTail {
		return op.Op().Errorf("expected none, notail or tail as the kind of tail call, found musttail")
	}
	return nil
}

func accessesInlineAsm(op InlineAsmOp) []define.Access {
	if op.HasSideEffects() {
		return []define.Access{{Effect: define.Read | define.Write}}
	}
	return nil
}
