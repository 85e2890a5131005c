package llvm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

func traitFunction() define.Trait { return define.FunctionLike }

// Signature implements [define.Function]. A function that returns void has no results.
func (op FuncOp) Signature() (inputs, results []ir.Type) {
	return op.FunctionType().Params(), op.FunctionType().results()
}

// parseFunc reads
//
//	linkage? visibility? unnamed_addr? convention? @name signature
//	vscale_range(1, 2)? comdat(@a::@b)? (attributes {…})? region?
func parseFunc(p *asm.Parser, parts *ir.Parts) {
	ctx := p.Context()
	asm.Set(parts, "linkage", parseLinkage(p))
	parseNumbered(p, parts, "visibility_", &visibilityEnum)
	parseNumbered(p, parts, "unnamed_addr", &unnamedAddrEnum)
	parseConvention(p, parts)
	pos := p.Pos()
	asm.Set(parts, "sym_name", attr.StringOf(ctx, p.SymbolName()))
	signature := define.ParseSignature(p, parts, true)
	t, err := typeOfSignature(ctx, signature)
	if err != nil {
		p.Failf(pos, "%v", err)
	}
	asm.Set(parts, "function_type", attr.TypeOf(t))
	if p.Accept("vscale_range") {
		p.Expect("(")
		least := attr.IntegerOf(types.I32(ctx), p.Int())
		p.Expect(",")
		asm.Set(parts, "vscale_range", VScaleRangeAttrOf(ctx, least, attr.IntegerOf(types.I32(ctx), p.Int())))
		p.Expect(")")
	}
	parseComdatClause(p, parts)
	p.KeywordAttributes(parts)
	parts.Regions = append(parts.Regions, signature.ParseBody(p))
}

func typeOfSignature(ctx *ir.Context, s define.Signature) (*FuncType, error) {
	if len(s.Results) > 1 {
		return nil, fmt.Errorf("expected at most one result, found %d", len(s.Results))
	}
	result := append(s.Results, VoidTypeOf(ctx))[0]
	t := FuncTypeOf(ctx, result, s.Inputs(), s.Variadic)
	if !IsCompatibleType(t) {
		return nil, fmt.Errorf("expected a signature of types that LLVM has, found %v", t)
	}
	return t, verifyFuncType(t)
}

func printFunc(p *asm.Printer, view FuncOp) {
	op := view.Op()
	unnamed, _ := view.UnnamedAddr()
	p.Print(" ")
	printCase(p, view.Linkage())
	printCase(p, view.Visibility())
	printCase(p, unnamed)
	printCase(p, view.CConv())
	p.SymbolName(view.SymName())
	inputs, results := view.Signature()
	define.PrintSignature(p, op, inputs, results, view.FunctionType().VarArg())
	if scale := view.VscaleRange(); scale != nil {
		p.Print(" vscale_range(", scale.MinRange().Int64(), ", ", scale.MaxRange().Int64(), ")")
	}
	printComdatClause(p, op)
	p.KeywordAttributes(op, "sym_name", "function_type", "arg_attrs", "res_attrs", "linkage", "CConv", "visibility_", "comdat", "unnamed_addr", "vscale_range")
	if body := op.Region(0); !body.Empty() {
		p.Print(" ")
		p.Region(body, asm.HideArguments)
	}
}

func verifyFunc(view FuncOp) error {
	op := view.Op()
	switch linkage := view.Linkage(); {
	case op.Region(0).Empty():
		if linkage != LinkageExternal && linkage != LinkageExternWeak {
			return op.Errorf("expected a function with no body to be external or extern_weak, found %v", linkage)
		}
	case view.NoInline() && view.AlwaysInline():
		return op.Errorf("expected no_inline or always_inline, found both")
	case view.OptimizeNone() && !view.NoInline():
		return op.Errorf("expected no_inline beside optimize_none")
	}
	return verifyLinkage(op, LinkageCommon)
}

// verifyFuncRegions checks what the ops of a function must agree on: the type of
// an exception, and the tags of blocks.
func verifyFuncRegions(view FuncOp) error {
	op := view.Op()
	if !op.Region(0).Empty() {
		for i, t := range view.FunctionType().Params() {
			if !IsCompatibleType(t) {
				return op.Errorf("expected argument %d to have a type that LLVM has, found %v", i, t)
			}
		}
	}
	var exception *ir.Value
	tags := make(map[ir.Attribute]*ir.Operation)
	for inner := range op.Region(0).Walk() {
		var thrown *ir.Value
		switch inner.Name() {
		case "llvm.landingpad":
			thrown = inner.Result(0)
		case "llvm.resume":
			thrown = inner.Operand(0)
		case "llvm.blocktag":
			tag := inner.Property("tag")
			if first := tags[tag]; first != nil {
				return inner.Errorf("expected each tag once in a function, found %v again", tag).Notef(first.Loc(), "it is first here")
			}
			tags[tag] = inner
		}
		if exception = cmp.Or(exception, thrown); thrown != nil && thrown.Type() != exception.Type() {
			return op.Errorf("expected the function's exceptions all to be %v, found %v", exception.Type(), thrown.Type()).
				Notef(inner.Loc(), "that one is here")
		}
	}
	return nil
}

func verifyFuncSymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	return verifyComdatUse(op, tables)
}

func enclosingFunc(op *ir.Operation) (FuncOp, bool) {
	for parent := op.Parent(); parent != nil; parent = parent.Parent() {
		if function, ok := ir.As[FuncOp](parent); ok {
			return function, true
		}
	}
	return FuncOp{}, false
}

func isDefinedFunc(op *ir.Operation) bool {
	_, ok := as[FuncOp](op)
	return ok && op.NumRegions() > 0 && !op.Region(0).Empty()
}

func verifyReturn(op *ir.Operation) error {
	function, ok := enclosingFunc(op)
	if !ok {
		return nil
	}
	if expected := function.FunctionType().results(); !slices.Equal(op.OperandTypes(), expected) {
		return op.Errorf("expected to return %v, found %v", expected, op.OperandTypes()).Notef(function.Op().Loc(), "the function is here")
	}
	return nil
}

// TypeFor implements [function.Typer]. There must be at most one result.
func (op FuncOp) TypeFor(inputs, results []ir.Type) ir.Type {
	ctx := op.Op().Context()
	if len(results) > 1 {
		panic("gomlir: an llvm.func has at most one result")
	}
	return FuncTypeOf(ctx, append(slices.Clip(results), VoidTypeOf(ctx))[0], inputs, op.FunctionType().VarArg())
}

// MayBeOverridden implements [function.Overridable].
func (op FuncOp) MayBeOverridden() bool {
	return slices.Contains([]Linkage{LinkageWeak, LinkageLinkonce, LinkageExternWeak, LinkageCommon}, op.Linkage())
}
