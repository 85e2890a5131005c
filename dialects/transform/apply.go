package transform

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

func verifyApplyPatterns(op ApplyPatternsOp) error {
	return verifyChildren(op.Op(), op.Patterns(), traitPatternDescriptor, "patterns")
}

func verifyApplyConversionPatterns(op ApplyConversionPatternsOp) error {
	o := op.Op()
	for _, r := range op.DefaultTypeConverterRegion() {
		if o.NumRegions() > 2 || !r.HasOneBlock() || r.Entry().First() != r.Entry().Last() || !define.Has(r.Entry().First(), traitTypeConverterBuilder) {
			return o.Errorf("expected at most one further region, with one type converter in it")
		}
	}
	return verifyChildren(o, op.Patterns(), traitConversionPatternDescriptor, "conversion patterns")
}

func verifyApplyConversionPatternsDialectToLLVM(op ApplyConversionPatternsDialectToLLVMOp) error {
	lowered := []string{"amx", "arith", "cf", "complex", "func", "index", "math", "memref", "mpi", "nvvm", "omp", "ptr", "ub", "vector", "xevm"}
	if !slices.Contains(lowered, op.DialectName()) {
		return op.Op().Errorf("expected a dialect that can be lowered to LLVM, found %q", op.DialectName())
	}
	return nil
}

func verifyFuncCastAndCall(op FuncCastAndCallOp) error {
	if (op.Function() == nil) == (op.FunctionName() == nil) {
		return op.Op().Errorf("expected either a handle to the function or its name")
	}
	return verifyChildren(op.Op(), op.Conversions(), traitTypeConverterBuilder, "type converters")
}

// {name = value, …}, where a value is an attribute, a %parameter, or a list of those.
// The dictionary holds #transform.param_operand in the place of each parameter.
func directiveApplyRegisteredPassOptions() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var entries []ir.NamedAttribute
			pos := p.Pos()
			p.List("{}", func() {
				name := p.Name()
				if name == "" || slices.ContainsFunc(entries, func(e ir.NamedAttribute) bool { return e.Name == name }) {
					p.Failf(pos, "expected each option to have a name of its own, found %q", name)
				}
				p.Expect("=")
				entries = append(entries, ir.NamedAttribute{Name: name, Value: parseOption(p, s[1])})
			})
			s[0].Attribute = attr.DictionaryOf(p.Context(), entries...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print("{")
			asm.Each(p, stored.As[*attr.Dictionary](s[0].Attribute).Entries(), func(e ir.NamedAttribute) {
				p.Quote(e.Name)
				p.Print(" = ")
				printOption(p, e.Value, s[1].Values)
			})
			p.Print("}")
		},
	}
}

func parseOption(p *asm.Parser, parameters *define.Slot) ir.Attribute {
	ctx, pos := p.Context(), p.Pos()
	switch {
	case p.AtOperand():
		parameters.Operands = append(parameters.Operands, p.Operand())
		return ParamOperandAttrOf(ctx, attr.I64(ctx, int64(len(parameters.Operands)-1)))
	case p.At("["):
		var list []ir.Attribute
		p.Nested(func() { p.List("[]", func() { list = append(list, parseOption(p, parameters)) }) })
		return attr.ArrayOf(ctx, list...)
	}
	value := p.Attribute()
	if _, ok := value.(*ParamOperandAttr); ok {
		p.Failf(pos, "expected a %%parameter, which is what %v stands for in generic form", value)
	}
	return value
}

func printOption(p *asm.Printer, value ir.Attribute, parameters []*ir.Value) {
	switch value := value.(type) {
	case *ParamOperandAttr:
		p.Print(parameters[value.Index().Int64()])
	case *attr.Array:
		p.Print("[")
		asm.Each(p, value.Elements(), func(a ir.Attribute) { printOption(p, a, parameters) })
		p.Print("]")
	default:
		p.Print(value)
	}
}

func verifyApplyRegisteredPass(op ApplyRegisteredPassOp) error {
	var used []int64
	for a := range attr.Walk(op.Options()) {
		if marker, ok := a.(*ParamOperandAttr); ok {
			used = append(used, marker.Index().Int64())
		}
	}
	if n := len(op.DynamicOptions()); len(used) != n || !isPermutation(used) {
		return op.Op().Errorf("expected the options to use each of %d parameters once, found the indices %v", n, used)
	}
	return nil
}

func verifyIRDLCollectMatching(op IRDLCollectMatchingOp) error {
	body := op.Body().Entry()
	if body == nil || body.First() == nil || body.First() != body.Last() || body.First().Name() != "irdl.dialect" {
		return op.Op().Errorf("expected one irdl.dialect within it")
	}
	return nil
}

func verifySmtConstrainParams(op SmtConstrainParamsOp) error {
	o, body := op.Op(), op.Body().Entry()
	if body.NumArgs() != o.NumOperands() || body.Last() == nil || body.Last().NumOperands() != o.NumResults() {
		return o.Errorf("expected the body to take %d values and to yield %d", o.NumOperands(), o.NumResults())
	}
	for child := range body.Ops() {
		if child.OpName().Dialect() != "smt" {
			return o.Errorf("expected only smt ops within it, found %s", child.Name())
		}
	}
	return nil
}

// a number or a %parameter
func directiveAlternativesOpSelectedRegion() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if p.AtOperand() {
				s[1].Operands = []asm.Operand{p.Operand()}
			} else {
				s[0].Attribute = attr.Index(p.Context(), p.Int())
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if s[0].Attribute != nil {
				p.Print(stored.Int[int64](s[0].Attribute))
			}
			p.Print(s[1].Values)
		},
	}
}

func verifyTuneKnob(op TuneKnobOp) error {
	if options, ok := op.Options().(*attr.Array); ok && op.Selected() != nil && !slices.Contains(options.Elements(), op.Selected()) {
		return op.Op().Errorf("expected one of %v to be selected, found %v", options, op.Selected())
	}
	return nil
}

func verifyAffineSimplifyBoundedAffineOps(op AffineSimplifyBoundedAffineOpsOp) error {
	if n, low, high := len(op.BoundedValues()), len(op.LowerBounds()), len(op.UpperBounds()); low != n || high != n {
		return op.Op().Errorf("expected both bounds for each of %d values, found %d and %d", n, low, high)
	}
	return nil
}

func verifyGPUMapForallToBlocks(op GPUMapForallToBlocksOp) error {
	if n := len(op.GridDims()); n != 0 && n != 3 {
		return op.Op().Errorf("expected three sizes for the grid, or none, found %d", n)
	}
	return nil
}

func verifyBufferizationOneShotBufferize(op BufferizationOneShotBufferizeOp) error {
	if (op.PrintConflicts() || op.DumpAliasSets()) && !op.TestAnalysisOnly() {
		return op.Op().Errorf("expected test_analysis_only with print_conflicts or dump_alias_sets")
	}
	return verifyChoice(op.Op(), op.MemcpyOp(), "memref.copy", "linalg.copy")
}

func verifyChoice(op *ir.Operation, chosen string, choices ...string) error {
	if !slices.Contains(choices, chosen) {
		return op.Errorf("expected one of %q, found %q", choices, chosen)
	}
	return nil
}
