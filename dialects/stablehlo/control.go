package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func controlOps() []define.Op {
	chosen, scalar := values{variadic("results", is.AnyOf(every.tensor(), isToken()), 0)}, is.Rank(is.Equal(0))
	branches := region("branches")
	branches.Variadic = true
	return []define.Op{{
		Name:     "return",
		Operands: values{variadic("results", isCarried(), 0)},
		Core:     ir.Terminator,
		Traits:   traits{define.ReturnLike},
		Format:   "$results attr-dict (`:` type($results)^)?",
	}, {
		Name:         "if",
		Operands:     values{value("pred", booleans.ranked(0))},
		Regions:      regions{region("true_branch"), region("false_branch")},
		Results:      chosen,
		Infer:        inferBranches,
		CountResults: countYielded,
	}, {
		Name:         "case",
		Operands:     values{value("index", is.AllOf(is.TensorOf(is.SignlessInteger(32)), scalar))},
		Regions:      regions{branches},
		Results:      chosen,
		Infer:        inferBranches,
		CountResults: countYielded,
	}, {
		Name:         "while",
		Operands:     values{variadic("operand", isCarried(), 0)},
		Regions:      regions{region("cond"), region("body")},
		Results:      values{variadic("results", isCarried(), 0)},
		Infer:        inferWhile,
		CountResults: oneForEach(1),
		Parse:        parseWhile,
		Print:        printWhile,
		NameArguments: func(r *ir.Region, name func(*ir.Value, string)) {
			for _, argument := range r.Entry().Args() {
				name(argument, "iterArg")
			}
		},
	}, {
		Name:         "optimization_barrier",
		Operands:     values{variadic("operand", is.AnyOf(general.tensor(), isToken()), 0)},
		Results:      values{variadic("results", is.AnyType, 0)},
		Infer:        inferOperands,
		Compatible:   identical,
		CountResults: oneForEach(1),
		Format:       "attr-dict ($operand^ `:` custom<PairedTypes>(type($operand), type($results))) : (`(` `)`)?",
	}}
}

func fillBranches(b *ir.Builder, _ []*ir.Value, body func() []*ir.Value) *ir.Region {
	return fill(b, nil, func([]*ir.Value) []*ir.Value { return body() })
}

var (
	fillTrueBranch  = fillBranches
	fillFalseBranch = fillBranches
)

// inferBranches infers the types that cover what any branch yields.
func inferBranches(op *ir.Operation) ([]ir.Type, error) {
	if op.NumRegions() == 0 {
		return nil, op.Errorf("expected at least one branch")
	}
	want, err := yielded(op, 0)
	results := slices.Clone(want)
	for i := range op.NumRegions() {
		if err := cmp.Or(err, verifyArguments(op, i, nil, same), verifyYields(op, i, want)); err != nil {
			return nil, err
		}
		for j, t := range op.Region(i).Entry().Last().OperandTypes() {
			results[j] = widened(results[j], t)
		}
	}
	return results, nil
}

// widened returns the type that covers two compatible ones.
func widened(a, b ir.Type) ir.Type {
	x, rankedX := a.(*types.Tensor)
	y, rankedY := b.(*types.Tensor)
	if a == b || !rankedX || !rankedY {
		return a
	}
	dims := dimsOf(x)
	for i, d := range dimsOf(y) {
		dims[i] = dims[i].widen(d)
	}
	return withDims(x, dims)
}

func fillCond(b *ir.Builder, operands []*ir.Value, body func(state []*ir.Value) *ir.Value) *ir.Region {
	return fill(b, ir.TypesOf(operands), func(state []*ir.Value) []*ir.Value { return []*ir.Value{body(state)} })
}

func fillWhileBody(b *ir.Builder, operands []*ir.Value, body func(state []*ir.Value) []*ir.Value) *ir.Region {
	return fill(b, ir.TypesOf(operands), body)
}

func inferWhile(op *ir.Operation) ([]ir.Type, error) {
	state := op.OperandTypes()
	return state, cmp.Or(verifyArguments(op, 0, state, Compatible), verifyPredicate(op, 0),
		verifyArguments(op, 1, state, Compatible), verifyYields(op, 1, state))
}

// parseWhile reads (%argument = %initial, …) : types cond {…} do {…}.
func parseWhile(p *asm.Parser, parts *ir.Parts) {
	arguments, initial := p.Assignments()
	if len(initial) > 0 {
		p.Expect(":")
		parts.Results = p.Types()
		p.ResolveEach(parts, parts.Results, initial)
	}
	for i := range arguments {
		arguments[i].Type = parts.Results[i]
	}
	p.KeywordAttributes(parts)
	for _, keyword := range []string{"cond", "do"} {
		p.Expect(keyword)
		parts.Regions = append(parts.Regions, p.Region(arguments...))
	}
}

func printWhile(p *asm.Printer, op *ir.Operation) {
	if p.Assignments(op.Region(1).Entry().Args(), op.Operands()); op.NumOperands() > 0 {
		p.Print(" : ", op.OperandTypes())
	}
	p.KeywordAttributes(op)
	p.Newline()
	p.Print("cond ")
	p.Region(op.Region(0), asm.HideArguments)
	p.Print(" do ")
	p.Region(op.Region(1), asm.HideArguments)
}
