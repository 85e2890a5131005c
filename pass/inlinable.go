package pass

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A survey is what decides, of a function's body, where it may be inlined.
type survey struct {
	size     int
	straight bool // it is one block that ends with a return
	possible bool
	rules    []func(function.Site) bool
	callees  map[*inlinee]bool
	names    bool // it refers to symbols, which mean others in another table
}

func (in *inliner) surveyOf(f *inlinee) *survey {
	if f.survey != nil {
		return f.survey
	}
	op, body := f.Function.Op(), f.Function.Op().Region(0)
	s := &survey{possible: !forbidsInlining(op) && op.Has(ir.IsolatedFromAbove), callees: make(map[*inlinee]bool)}
	s.straight = body.HasOneBlock() && isReturn(body.Entry().Last())
	for inner := range op.Walk() {
		s.size++
		rule, inlinable := in.ruleOf(inner)
		if rule != nil {
			s.rules = append(s.rules, rule)
		}
		s.possible = s.possible && (inner == op || inlinable && !inner.Has(ir.Symbol))
	}
	for b := range body.Blocks() {
		end := b.Last()
		s.possible = s.possible && end != nil && end.Has(ir.Terminator) && (s.straight || !isReturn(end) || jumpFor(end) != nil)
	}
	for _, c := range in.callsIn(op, nil) {
		s.callees[c.callee] = true
	}
	for range symbol.Uses(op) {
		s.names = true
		break
	}
	f.survey = s
	return s
}

// admits reports whether a call is to be inlined, and if so takes the room for it.
func (in *inliner) admits(caller *inlinee, c pendingCall) bool {
	call, callee := c.Op(), c.callee
	if callee.erased || callee.Function.Body() == nil || call.Has(ir.Terminator) || forbidsInlining(call) || c.via.has(callee) ||
		callee.Function.Op().Contains(call) {
		return false
	}
	s := in.surveyOf(callee)
	if !s.possible || s.callees[callee] || s.callees[caller] || !fits(c, s) || !in.isWorthIt(caller, s) {
		return false
	}
	site := function.Site{Call: c.Call, Callee: callee.Function}
	allows := func(op *ir.Operation) bool {
		rule, inlinable := in.ruleOf(op)
		return (inlinable || op == callerOp(caller)) && (rule == nil || rule(site))
	}
	if !allows(call) || !allows(call.Parent()) ||
		slices.ContainsFunc(s.rules, func(rule func(function.Site) bool) bool { return !rule(site) }) {
		return false
	}
	if !callee.isLastUse() {
		if s.size > in.room {
			return false
		}
		in.room -= s.size
	}
	return true
}

func callerOp(caller *inlinee) *ir.Operation {
	if caller == nil {
		return nil
	}
	return caller.Function.Op()
}

func (in *inliner) isWorthIt(caller *inlinee, callee *survey) bool {
	return in.threshold < 0 || caller == nil || callee.size*100 <= in.threshold*in.surveyOf(caller).size
}

// fits reports whether a body can stand where the call does.
func fits(c pendingCall, s *survey) bool {
	call, callee := c.Op(), c.callee.Function
	holder := call.Parent()
	_, results := callee.Signature()
	if !slices.Equal(ir.TypesOf(c.Arguments()), callee.Op().Region(0).Entry().ArgTypes()) || !slices.Equal(call.ResultTypes(), results) {
		return false
	}
	if !s.straight && (call.Next() == nil || !holdsManyBlocks(holder, call.Block().Region().Index())) {
		return false
	}
	for s.names && !holder.Has(ir.SymbolTable) {
		holder = holder.Parent()
	}
	return !s.names || holder == callee.Op().Parent()
}

func holdsManyBlocks(op *ir.Operation, region int) bool {
	d := define.OpDeclarationOf(op)
	if d == nil || op.Has(ir.SingleBlock) || op.Has(ir.GraphRegions) {
		return false
	}
	return d.Regions[min(region, len(d.Regions)-1)].Blocks.Holds(2)
}

func forbidsInlining(op *ir.Operation) bool {
	return op.Property("no_inline") != nil || op.Attribute("no_inline") != nil
}

// A dialectRule is what a dialect says of inlining one kind of op.
type dialectRule struct {
	function.DialectInlineRule // nil if it makes no exceptions
	inlinable                  bool
}

// ruleOf reports whether op may be inlined at all, and returns its rule if that depends on the call.
func (in *inliner) ruleOf(op *ir.Operation) (rule func(function.Site) bool, inlinable bool) {
	if op.HasUnknownProperties() {
		return nil, false
	}
	if own, ok := define.As[function.InlineRule](op); ok {
		return own.AllowsInlining, true
	}
	r, known := in.rules[op.OpName()]
	if dialect := op.OpName().Dialect(); !known {
		d := define.DeclarationOf(op.Context(), dialect)
		r.DialectInlineRule, _ = define.DialectAs[function.DialectInlineRule](op.Context(), dialect)
		r.inlinable = r.DialectInlineRule != nil || d != nil && d.Inlinable && op.Definition() != nil
		in.rules[op.OpName()] = r
	}
	if r.DialectInlineRule == nil {
		return nil, r.inlinable
	}
	return func(site function.Site) bool { return r.AllowsInlining(op, site) }, true
}

func isReturn(op *ir.Operation) bool {
	_, _, ok := define.PassedOn(op)
	return ok
}

// jumpFor returns the kind of branch that takes the place of a return, or nil.
func jumpFor(end *ir.Operation) *ir.OpName {
	return end.Context().RegisteredOpName(define.DeclarationOf(end.Context(), end.OpName().Dialect()).Jump)
}
