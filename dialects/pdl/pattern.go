package pdl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/pdlsyntax"
	"github.com/gomlir/gomlir/ir"
)

func directiveOperationOpAttributes() define.Directive { return pdlsyntax.NamedValues(" ") }
func directiveRangeType() define.Directive             { return pdlsyntax.RangeType(RangeOver) }

// -> type, if there is an index; the results are otherwise a range of values.
func directiveResultsValueType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			s[1].Types = []ir.Type{RangeOver(ValueTypeOf(p.Context()))}
			if s[0].Attribute != nil {
				p.Expect("->")
				s[1].Types[0] = p.Type()
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if s[0].Attribute != nil {
				p.Print(" -> ", s[1].Types)
			}
		},
	}
}

func within[V ir.Viewer](op *ir.Operation) bool {
	_, ok := ir.As[V](op.Parent())
	return ok
}

func picksResults(op *ir.Operation) bool {
	return op.Name() == "pdl.result" || op.Name() == "pdl.results"
}

// isBound reports whether the matcher has some way to find what op stands for.
func isBound(op *ir.Operation, seen map[*ir.Operation]bool) bool {
	seen[op] = true
	for use := range op.Result(0).Uses() {
		if user := use.Owner(); !picksResults(user) || !seen[user] && user.NumResults() == 1 && isBound(user, seen) {
			return true
		}
	}
	return false
}

func verifyBound(op *ir.Operation) error {
	if within[PatternOp](op) && !isBound(op, make(map[*ir.Operation]bool)) {
		return op.Errorf("expected a use through which the pattern can match it, found none")
	}
	return nil
}

func verifyOperand(op *ir.Operation) error  { return verifyBound(op) }
func verifyOperands(op *ir.Operation) error { return verifyBound(op) }
func verifyRange(op *ir.Operation) error    { return pdlsyntax.VerifyRange(op, RangeOver) }
func verifyType(op *ir.Operation) error     { return verifyBoundUnless(op, "constantType") }
func verifyTypes(op *ir.Operation) error    { return verifyBoundUnless(op, "constantTypes") }

func verifyBoundUnless(op *ir.Operation, constant string) error {
	if op.Property(constant) != nil {
		return nil
	}
	return verifyBound(op)
}

func verifyAttributeOp(op AttributeOp) error {
	switch o := op.Op(); {
	case op.Value() != nil && op.ValueType() != nil:
		return o.Errorf("expected a type or a value, found both")
	case op.Value() == nil && within[RewriteOp](o):
		return o.Errorf("expected a value, since a rewrite creates the attribute")
	}
	return verifyBoundUnless(op.Op(), "value")
}

func verifyApplyNativeConstraint(op ApplyNativeConstraintOp) error {
	if len(op.Args()) == 0 {
		return op.Op().Errorf("expected at least one argument")
	}
	if slices.ContainsFunc(op.Op().ResultTypes(), is.Kind[*OperationType]().Holds) {
		return op.Op().Errorf("expected no operation among a constraint's results")
	}
	return nil
}

func verifyApplyNativeRewrite(op *ir.Operation) error {
	if op.NumOperands()+op.NumResults() == 0 {
		return op.Errorf("expected at least one argument or result")
	}
	return nil
}

func verifyOperation(op OperationOp) error {
	o := op.Op()
	if err := pdlsyntax.VerifyNames(o, len(op.AttributeValueNames()), op.AttributeValues()); err != nil {
		return err
	}
	if name, named := op.OpNameField(); within[RewriteOp](o) {
		if !named {
			return o.Errorf("expected the name of the op that the rewrite creates")
		}
		if kind := o.Context().RegisteredOpName(name); kind != nil && !define.InfersResults(kind) && !hasKnownResults(op, kind) {
			return o.Errorf("expected result types for %s that are constant, matched, or those of an op that it replaces", name)
		}
	}
	return verifyBound(o)
}

func hasKnownResults(op OperationOp, kind *ir.OpName) bool {
	block := op.Op().Block()
	for use := range op.OpField().Uses() {
		if replace, ok := ir.As[ReplaceOp](use.Owner()); ok && use.Index() > 0 {
			if old := replace.Op().Operand(0).DefiningOp(); old == nil || old.Block() != block || old.IsBefore(op.Op()) {
				return true
			}
		}
	}
	if len(op.TypeValues()) == 0 {
		return !slices.ContainsFunc(define.DeclarationOf(op.Op().Context(), kind.Dialect()).Op(strings.TrimPrefix(kind.String(), kind.Dialect()+".")).Results, func(v define.Value) bool { return v.Arity == define.Single })
	}
	return !slices.ContainsFunc(op.TypeValues(), func(t *ir.Value) bool {
		source := t.DefiningOp()
		if source != nil && (source.Name() == "pdl.apply_native_rewrite" || cmp.Or(source.Property("constantType"), source.Property("constantTypes")) != nil) {
			return false
		}
		for use := range t.Uses() {
			if user := use.Owner(); user.Block() != block && slices.Contains([]string{"pdl.operand", "pdl.operands", "pdl.operation"}, user.Name()) {
				return false
			}
		}
		return true
	})
}

func verifyReplace(op ReplaceOp) error {
	if op.ReplOperation() != nil && len(op.ReplValues()) > 0 {
		return op.Op().Errorf("expected an op or values as the replacement, found both")
	}
	return nil
}

func verifyResults(op ResultsOp) error {
	if _, indexed := op.Index(); !indexed && RangeOver(op.Val().Type()) != op.Val().Type() {
		return op.Op().Errorf("expected a range of values, since there is no index, found %v", op.Val().Type())
	}
	return nil
}

func verifyRewriteRegions(op RewriteOp) error {
	if _, external := op.Name(); external != op.BodyRegion().Empty() || !external && len(op.ExternalArgs()) > 0 {
		return op.Op().Errorf("expected either a name, with any arguments, or a body")
	}
	return nil
}

func verifyPatternRegions(op PatternOp) error {
	o, body := op.Op(), op.BodyRegion().Entry()
	if _, ok := ir.As[RewriteOp](body.Last()); !ok {
		return o.Errorf("expected the body to end with pdl.rewrite")
	}
	for inner := range op.BodyRegion().Walk() {
		if inner.OpName().Dialect() != "pdl" {
			return o.Errorf("expected only pdl ops in the body, found %s", inner.Name()).Notef(inner.Loc(), "it is here")
		}
	}
	var reached map[*ir.Operation]bool
	matchesOp := false
	for inner := range body.Ops() {
		isOp := inner.Name() == "pdl.operation"
		matchesOp = matchesOp || isOp
		if !isOp && !picksResults(inner) && !strings.HasPrefix(inner.Name(), "pdl.operand") || !isRewritten(inner) {
			continue
		}
		if reached == nil {
			reached = make(map[*ir.Operation]bool)
			reach(inner, reached)
		} else if !reached[inner] {
			return o.Errorf("expected all that the rewrite uses to be connected").Notef(inner.Loc(), "this is apart from the rest")
		}
	}
	if !matchesOp {
		return o.Errorf("expected the body to match at least one pdl.operation")
	}
	return nil
}

func isRewritten(op *ir.Operation) bool {
	for use := range op.Result(0).Uses() {
		if use.Owner().Name() == "pdl.rewrite" || within[RewriteOp](use.Owner()) {
			return true
		}
	}
	return false
}

// reach marks the ops of the matcher that op is connected to, by operands and uses.
func reach(op *ir.Operation, reached map[*ir.Operation]bool) {
	if op == nil || reached[op] || !within[PatternOp](op) || op.Name() == "pdl.rewrite" {
		return
	}
	reached[op] = true
	if operation, ok := ir.As[OperationOp](op); ok {
		for _, v := range operation.OperandValues() {
			reach(v.DefiningOp(), reached)
		}
	} else if picksResults(op) {
		reach(op.Operand(0).DefiningOp(), reached)
	}
	for _, result := range op.Results() {
		for use := range result.Uses() {
			reach(use.Owner(), reached)
		}
	}
}

func complete(d *define.Dialect) {
	d.Op("pattern").DefaultDialect, d.Op("rewrite").DefaultDialect = "pdl", "pdl"
	// The usual name of this hook is that of the dialect's own.
	d.Op("attribute").Verify = func(op *ir.Operation) error { return verifyAttributeOp(define.MustView[AttributeOp](op)) }
}
