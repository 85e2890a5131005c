package transform

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

var (
	parseNamedSequence = define.ParseFunction
	printNamedSequence = define.PrintFunction
)

func verifyNamedSequence(op NamedSequenceOp) error {
	o := op.Op()
	for outer := o.Parent(); outer != nil; outer = outer.Parent() {
		if define.Has(outer, traitTransform) {
			return o.Errorf("expected not to be within a transform").Notef(outer.Loc(), "it is within this")
		}
	}
	if table := o.Parent(); table != nil && table.Has(ir.SymbolTable) && table.Attribute("transform.with_named_sequence") == nil {
		return o.Errorf("expected the symbol table around it to have the attribute transform.with_named_sequence")
	}
	if body := op.Body().Entry(); body != nil {
		yield, ok := ir.As[YieldOp](body.Last())
		if !ok {
			return o.Errorf("expected the body to end with transform.yield")
		}
		if want, found := op.FunctionType().Results(), yield.Op().OperandTypes(); !slices.Equal(want, found) {
			return yield.Op().Errorf("expected to yield %v, as the sequence returns, found %v", want, found)
		}
	}
	return nil
}

func verifyNamedSequenceShared(op *ir.Operation, tables *symbol.Tables) error {
	sequence := define.MustView[NamedSequenceOp](op)
	return verifyMarks(op, sequence, sequence.Body().Empty(), tables)
}

func (op NamedSequenceOp) marked(argument int, mark string) bool {
	marks := op.ArgAttrs()
	return argument < len(marks) && marks[argument].Lookup(mark) != nil
}

// verifyMarks checks that each argument of a sequence says rightly whether it is
// consumed, and if required is true, that it says so at all.
func verifyMarks(at *ir.Operation, op NamedSequenceOp, required bool, tables *symbol.Tables) error {
	for i := range op.FunctionType().NumInputs() {
		switch consumed, readOnly := op.marked(i, "transform.consumed"), op.marked(i, "transform.readonly"); {
		case consumed == readOnly && (consumed || required):
			return at.Errorf("expected argument %d of @%s to be marked either transform.consumed or transform.readonly", i, op.SymName())
		case readOnly && !op.Body().Empty() && isConsumed(op.Body().Entry().Arg(i), tables):
			return at.Errorf("expected argument %d of @%s to be marked transform.consumed, as the body consumes it", i, op.SymName())
		}
	}
	return nil
}

func sequenceNamed(op *ir.Operation, tables *symbol.Tables, name *attr.SymbolRef) (NamedSequenceOp, error) {
	found, err := call.Callee(op, tables, name, "transform.named_sequence")
	if err != nil {
		return NamedSequenceOp{}, err
	}
	sequence := define.MustView[NamedSequenceOp](found)
	type key struct{ sequence *ir.Operation }
	if symbol.Remember(tables, key{found}, func() bool { return verifyMarks(found, sequence, true, tables) == nil }) {
		return sequence, nil
	}
	return sequence, verifyMarks(op, sequence, true, tables)
}

// CallTarget returns the sequence that is included.
func (op IncludeOp) CallTarget() (*attr.SymbolRef, *ir.Value) { return op.Target(), nil }

// CallArguments returns the values that are passed to it.
func (op IncludeOp) CallArguments() []*ir.Value { return op.Operands() }

func verifyIncludeSymbolUses(op IncludeOp, tables *symbol.Tables) error {
	o := op.Op()
	target, err := sequenceNamed(o, tables, op.Target())
	if err != nil {
		return err
	}
	if t := target.FunctionType(); !slices.Equal(t.Inputs(), o.OperandTypes()) || !sameSorts(t.Results(), o.ResultTypes()) {
		return o.Errorf("expected operands and results as in %v, found %v -> %v", t, o.OperandTypes(), o.ResultTypes())
	}
	return nil
}

// verifyNoRecursion checks that no sequence of a table includes itself, however
// indirectly. It runs before they are verified.
func verifyNoRecursion(table *ir.Operation) error {
	var tables symbol.Tables
	done := make(map[*ir.Operation]bool) // false while an op is being visited
	var visit func(sequence *ir.Operation) error
	visit = func(sequence *ir.Operation) (err error) {
		if finished, seen := done[sequence]; seen {
			if !finished {
				return sequence.Errorf("expected not to include itself")
			}
			return nil
		}
		done[sequence] = false
		for op := range sequence.Walk() {
			if name, ok := op.Property("target").(*attr.SymbolRef); ok && err == nil && op.Name() == "transform.include" {
				if target := tables.Resolve(op, name); target != nil {
					err = visit(target)
				}
			}
		}
		done[sequence] = true
		return err
	}
	for op := range table.Walk() {
		if op.Name() == "transform.named_sequence" {
			if err := visit(op); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyCollectMatchingSymbolUses(op CollectMatchingOp, tables *symbol.Tables) error {
	o := op.Op()
	matcher, err := sequenceNamed(o, tables, op.Matcher())
	if err != nil {
		return err
	}
	return verifyMatcher(o, matcher, o.ResultTypes())
}

// verifyMatcher checks that a matcher only reads the op's operands, and returns the given sorts.
func verifyMatcher(op *ir.Operation, matcher NamedSequenceOp, results []ir.Type) error {
	t := matcher.FunctionType()
	if !sameSorts(t.Inputs(), op.OperandTypes()) || !sameSorts(t.Results(), results) {
		return op.Errorf("expected a matcher like %v -> %v, found %v", op.OperandTypes(), results, t).Notef(matcher.Op().Loc(), "it is here")
	}
	for i := range t.NumInputs() {
		if matcher.marked(i, "transform.consumed") {
			return op.Errorf("expected the matcher @%s only to read its argument %d", matcher.SymName(), i)
		}
	}
	return nil
}

// @matcher -> @action, …
func directiveForeachMatchSymbols() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var matchers, actions []ir.Attribute
			p.Commas(func() {
				matchers = append(matchers, attr.SymbolRefOf(p.Context(), p.SymbolName()))
				p.Expect("->")
				actions = append(actions, attr.SymbolRefOf(p.Context(), p.SymbolName()))
			})
			s[0].Attribute, s[1].Attribute = attr.ArrayOf(p.Context(), matchers...), attr.ArrayOf(p.Context(), actions...)
		},
		Print: func(p *asm.Printer, op *ir.Operation, _ []*define.Slot) {
			view := define.MustView[ForeachMatchOp](op)
			p.Indented(func() {
				p.Indented(func() {
					for i, matcher := range view.Matchers() {
						p.Comma(i)
						p.Newline()
						p.Print(matcher, " -> ", view.Actions()[i])
					}
				})
			})
		},
	}
}

func nameForeachMatchResults(op ForeachMatchOp, name func(*ir.Value, string)) {
	name(op.Updated(), "updated_root")
	for _, v := range op.ForwardedOutputs() {
		name(v, "yielded")
	}
}

func verifyForeachMatch(op ForeachMatchOp) error {
	if m, a := len(op.Matchers()), len(op.Actions()); m != a || m == 0 {
		return op.Op().Errorf("expected one or more matchers, each with an action, found %d and %d", m, a)
	}
	return nil
}

func verifyForeachMatchSymbolUses(op ForeachMatchOp, tables *symbol.Tables) error {
	o, outputs := op.Op(), ir.TypesOf(op.ForwardedOutputs())
	for i, name := range op.Matchers() {
		matcher, err := sequenceNamed(o, tables, name)
		action, other := sequenceNamed(o, tables, op.Actions()[i])
		if err = cmp.Or(err, other); err != nil {
			return err
		}
		if err := verifyMatcher(o, matcher, action.FunctionType().Inputs()); err != nil {
			return err
		}
		if found := action.FunctionType().Results(); !sameSorts(found, outputs) {
			return o.Errorf("expected the action @%s to return the like of %v, found %v", action.SymName(), outputs, found)
		}
	}
	return nil
}
