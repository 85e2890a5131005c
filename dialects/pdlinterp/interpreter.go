package pdlinterp

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/pdlsyntax"
	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/ir"
)

func directiveCreateOperationOpAttributes() define.Directive { return pdlsyntax.NamedValues(" ") }
func directiveRangeType() define.Directive                   { return pdlsyntax.RangeType(pdl.RangeOver) }
func verifyCreateRange(op *ir.Operation) error               { return pdlsyntax.VerifyRange(op, pdl.RangeOver) }

func deriveGetValueTypeValue(t ir.Type) ir.Type {
	if value := pdl.ValueTypeOf(t.Context()); pdl.RangeOver(t) != t {
		return value
	}
	return pdl.RangeOver(pdl.ValueTypeOf(t.Context()))
}

// (-> <inferred> | -> (%types : types))?
func directiveCreateOperationOpResults() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			switch {
			case !p.Accept("->"):
			case p.Accept("<"):
				p.Expect("inferred", ">")
				s[2].Attribute = attr.Unit(p.Context())
			default:
				p.Expect("(")
				s[0].Operands = p.Operands()
				p.Expect(":")
				s[1].Types = p.Types()
				p.Expect(")")
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if s[2].Attribute != nil {
				p.Print(" -> <inferred>")
			} else if len(s[0].Values) > 0 {
				p.Print(" -> (", s[0].Values, " : ", s[1].Types, ")")
			}
		},
	}
}

func verifyCreateOperation(op CreateOperationOp) error {
	o := op.Op()
	if op.InferredResultTypes() && (len(op.InputResultTypes()) > 0 || !inferredInMLIR(o.Context(), op.Name())) {
		return o.Errorf("expected inferred results only of an op that infers them, and then no types; found them for %s", op.Name())
	}
	return pdlsyntax.VerifyNames(o, len(op.InputAttributeNames()), op.InputAttributes())
}

// inferredInMLIR reports whether MLIR infers the result types of the named op. It
// does so for fewer ops than package define does; the generator marks the others.
func inferredInMLIR(ctx *ir.Context, name string) bool {
	kind := ctx.RegisteredOpName(name)
	if kind == nil || !define.InfersResults(kind) {
		return false
	}
	declared := define.DeclarationOf(ctx, kind.Dialect()).Op(strings.TrimPrefix(name, kind.Dialect()+"."))
	return len(declared.Results) > 0 && !declared.Has(define.StatedResults)
}

// %element : type in %range region {…}? -> ^successor
func parseForEach(p *asm.Parser, parts *ir.Parts) {
	element := p.TypedArgument()
	p.Expect("in")
	p.Resolve(parts, pdl.RangeTypeOf(p.Context(), element.Type), p.Operand())
	parts.Regions = append(parts.Regions, p.Region(element))
	p.Attributes(parts)
	p.Expect("->")
	parts.Successors = append(parts.Successors, p.Successor())
}

func printForEach(p *asm.Printer, op ForEachOp) {
	element := op.Region().Entry().Arg(0)
	p.Print(" ", element, " : ", element.Type(), " in ", op.Values(), " ")
	p.Region(op.Region(), asm.HideArguments)
	p.Attributes(op.Op())
	p.Print(" -> ", op.Successor())
}

func verifyForEach(op ForEachOp) error {
	want := []ir.Type{op.Values().Type().(*pdl.RangeType).Element()}
	if op.Region().Empty() || !slices.Equal(op.Region().Entry().ArgTypes(), want) {
		return op.Op().Errorf("expected a body that takes %v", want)
	}
	return nil
}

var (
	parseFunc = define.ParseFunction
	printFunc = define.PrintFunction
)

func complete(d *define.Dialect) {
	for i := range d.Ops {
		if op := &d.Ops[i]; strings.HasPrefix(op.Name, "switch_") {
			op.Verify = verifySwitch
		}
	}
}

func verifySwitch(op *ir.Operation) error {
	var values int64
	switch list := op.Property("caseValues").(type) {
	case *attr.Array:
		values = int64(list.Len())
	case *attr.Dense:
		values = list.Len()
	}
	if cases := int64(op.NumSuccessors() - 1); cases != values {
		return op.Errorf("expected a successor for each of %d values, besides the default, found %d", values, cases)
	}
	return nil
}
