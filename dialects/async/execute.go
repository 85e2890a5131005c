package async

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// <type>
func parseValueType(p *asm.Parser) *ValueType {
	p.Expect("<")
	t := ValueTypeOf(p.Context(), p.Type())
	p.Expect(">")
	return t
}

func printValueType(p *asm.Printer, t *ValueType) { p.Print("<", t.ValueType(), ">") }

// awaited returns the types of what those that are async values hold.
func awaited(list ...ir.Type) (held []ir.Type) {
	for _, t := range list {
		if v, ok := t.(*ValueType); ok {
			held = append(held, v.ValueType())
		}
	}
	return held
}

// ([%token, …])? ((%value as %held: type, …))? (-> types)? (attributes {…})? region
func parseExecute(p *asm.Parser, parts *ir.Parts) {
	token := TokenTypeOf(p.Context())
	if p.At("[") {
		p.Resolve(parts, token, p.OperandsIn("[]")...)
	}
	var arguments []asm.Argument
	if p.At("(") {
		p.List("()", func() {
			value := p.Operand()
			p.Expect("as")
			a := p.Argument()
			p.Expect(":")
			t := asm.TypeOf[*ValueType](p, "an async value")
			p.Resolve(parts, t, value)
			a.Type = t.ValueType()
			arguments = append(arguments, a)
		})
	}
	define.SetSegments(p.Context(), parts, len(parts.Operands)-len(arguments), len(arguments))
	parts.Results = append(append(parts.Results, token), p.ArrowTypes()...)
	p.KeywordAttributes(parts)
	parts.Regions = append(parts.Regions, p.Region(arguments...))
}

func printExecute(p *asm.Printer, op ExecuteOp) {
	if len(op.Dependencies()) > 0 {
		p.Print(" [", op.Dependencies(), "]")
	}
	if operands := op.BodyOperands(); len(operands) > 0 {
		p.Print(" (")
		for i, v := range operands {
			p.Comma(i)
			p.Print(v, " as ", op.BodyRegion().Entry().Arg(i), ": ", v.Type())
		}
		p.Print(")")
	}
	p.ArrowTypes(ir.TypesOf(op.BodyResults()))
	p.KeywordAttributes(op.Op(), "operandSegmentSizes")
	p.Print(" ")
	p.Region(op.BodyRegion(), asm.HideArguments)
}

func verifyExecuteRegions(op ExecuteOp) error {
	o, body := op.Op(), op.BodyRegion().Entry()
	if want := awaited(ir.TypesOf(op.BodyOperands())...); !slices.Equal(body.ArgTypes(), want) {
		return o.Errorf("expected the body to take %v, found %v", want, body.ArgTypes())
	}
	if want, found := awaited(o.ResultTypes()...), body.Last().OperandTypes(); !slices.Equal(found, want) {
		return o.Errorf("expected the body to yield %v, found %v", want, found)
	}
	return nil
}

// The operand's type, from which the result's follows.
func directiveAwaitResultType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			t := p.Type()
			s[0].Types, s[1].Types = []ir.Type{t}, awaited(t)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) { p.Print(s[0].Types) },
	}
}

func verifyAwait(op *ir.Operation) error {
	if want := awaited(op.OperandTypes()...); !slices.Equal(op.ResultTypes(), want) {
		return op.Errorf("expected the results %v, found %v", want, op.ResultTypes())
	}
	return nil
}

func inferRuntimeNumWorkerThreads(op *ir.Operation) ([]ir.Type, error) {
	return []ir.Type{types.Index(op.Context())}, nil
}

var (
	parseFunc = define.ParseFunction
	printFunc = define.PrintFunction
)

func verifyFunc(op FuncOp) error {
	results := op.FunctionType().Results()
	values := results
	if len(results) > 0 && is.Kind[*TokenType]().Holds(results[0]) {
		values = results[1:]
	}
	if len(results) == 0 || len(awaited(values...)) != len(values) {
		return op.Op().Errorf("expected to return a token, async values, or both in that order, found %v", results)
	}
	return nil
}

func verifyReturn(op *ir.Operation) error {
	return call.VerifyReturn(op, awaited(define.MustView[FuncOp](op.Parent()).FunctionType().Results()...))
}

// CallTarget returns the function that is called.
func (op CallOp) CallTarget() (*attr.SymbolRef, *ir.Value) {
	return op.Op().Property("callee").(*attr.SymbolRef), nil
}

// CallArguments returns the values that are passed to it.
func (op CallOp) CallArguments() []*ir.Value { return op.Operands() }

func verifyCallSymbolUses(op CallOp, tables *symbol.Tables) error {
	name, _ := op.CallTarget()
	callee, err := call.Callee(op.Op(), tables, name, "async.func")
	if err != nil {
		return err
	}
	t := define.MustView[FuncOp](callee).FunctionType()
	return call.Verify(op.Op(), callee, op.Operands(), t.Inputs(), t.Results())
}
