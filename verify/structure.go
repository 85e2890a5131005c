package verify

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A SharedVerifier is an [ir.OpDefinition] with rules for which many ops need the
// same facts, which they keep with [symbol.Remember].
type SharedVerifier interface {
	// VerifyShared is called once op has passed the definition's Verify.
	VerifyShared(op *ir.Operation, tables *symbol.Tables) error
}

// unit checks the root or an op isolated from above, and then dominance within it.
func (v *verifier) unit(op *ir.Operation) {
	floor, strays := v.scopes.floor, len(v.strays)
	if isolated(op) {
		v.scopes.floor = len(v.scopes.stack)
	}
	if op.Block() != nil || v.passes(op, checkExternalResources(op)) {
		v.op(op)
	}
	if len(v.strays) > strays {
		v.reportDominance(op, v.strays[strays:])
		v.strays = v.strays[:strays]
	}
	v.scopes.floor = floor
}

// op checks all of op but its operands.
func (v *verifier) op(op *ir.Operation) {
	if v.faulty && !v.passes(op, checkInvariants(op)) {
		return
	}
	if op.NumAttributes() > 0 && !v.attributes(op) {
		return
	}
	definition := op.Definition()
	if definition == nil && !v.passes(op, checkUnregistered(op)) {
		return
	}
	if definition != nil {
		if !v.passes(op, checkTraits(op)) || !v.passes(op, definition.Verify(op)) {
			return
		}
		if shared, ok := definition.(SharedVerifier); ok && !v.passes(op, shared.VerifyShared(op, &v.tables)) {
			return
		}
		if _, ok := definition.(SymbolUseVerifier); ok {
			v.users = append(v.users, op)
		}
	}
	if op.NumRegions() > 0 && !v.contents(op) {
		return
	}
	if definition != nil {
		v.passes(op, definition.VerifyRegions(op))
	} else if dialect := op.OpName().DialectDefinition(); dialect != nil && !dialect.AllowsUnknownOps() {
		v.report(op.Errorf("dialect %q has no such op, and allows no unknown ones", op.OpName().Dialect()))
	} else if open, ok := dialect.(interface{ VerifyUnknownOp(*ir.Operation) error }); ok {
		v.passes(op, open.VerifyUnknownOp(op))
	}
}

func (v *verifier) attributes(op *ir.Operation) bool {
	for name, value := range op.Attributes() {
		prefix, rest, _ := strings.Cut(name, ".")
		if rest == "" {
			continue
		}
		dialect, ok := op.Context().Definition(prefix).(AttributeVerifier)
		if ok && !v.passes(op, dialect.VerifyAttribute(op, ir.NamedAttribute{Name: name, Value: value})) {
			return false
		}
	}
	return true
}

// contents checks op's regions, and reports whether they are valid, dominance aside.
func (v *verifier) contents(op *ir.Operation) bool {
	errs, users, deferred, strays := len(v.errs), len(v.users), len(v.deferred), len(v.strays)
	for i := range op.NumRegions() {
		if !v.passes(op, checkEntry(op, i)) {
			return false
		}
	}
	for i := range op.NumRegions() {
		if r := op.Region(i); !r.Empty() {
			v.scopes.push(r)
			for b := r.Entry(); b != nil && !v.full(); b = b.Next() {
				v.block(b)
			}
			v.scopes.pop()
		}
	}
	if len(v.deferred) > deferred {
		v.units(op, v.deferred[deferred:])
		v.deferred = v.deferred[:deferred]
	}
	if len(v.strays) > strays && op.Has(ir.IsolatedFromAbove) {
		v.reportIsolation(op, v.strays[strays:])
	}
	if op.Has(ir.SymbolTable) {
		v.redefinitions(op)
		if len(v.errs) == errs {
			v.symbolUses(op, v.users[users:])
		}
		v.users = v.users[:users]
	}
	return len(v.errs) == errs
}

func (v *verifier) block(b *ir.Block) {
	last := b.Last()
	if last == nil {
		if needsTerminator(b) {
			v.report(b.Parent().Errorf("expected a terminator in each block of region %d, found an empty block", b.Region().Index()))
		}
		return
	}
	errs, earlyBranch := len(v.errs), false
	here := v.scopes.top()
	here.block = b
	graph := here.graph
	for op := b.First(); op != nil && !v.full(); op = op.Next() {
		for i := range op.NumOperands() {
			if value := op.Operand(i); !value.Precedes(op) && (!graph || value.Block() != b) {
				v.operand(op, i)
			}
		}
		var p ir.Fingerprint
		switch {
		case p.Take(op):
			v.fingerprinted(op, &p)
		case op != last && op.NumSuccessors() > 0:
			earlyBranch = true
		case isolated(op):
			v.deferred = append(v.deferred, op)
		default:
			v.op(op)
		}
	}
	if earlyBranch || v.full() {
		v.errs = slices.Insert(v.errs, errs, v.earlyBranches(b)...)
	}
	switch {
	case v.full():
	case last.Definition() == nil:
		v.passes(last, checkSuccessors(last))
	case !last.Has(ir.Terminator) && needsTerminator(b):
		v.report(last.Errorf("expected a terminator at the end of the block, found this op, which is not one"))
	}
}

// earlyBranches returns an error for each op with successors before the end of b.
// They come before any other error in b.
func (v *verifier) earlyBranches(b *ir.Block) []error {
	var errs []error
	for op := b.First(); op != b.Last() && len(errs) < v.limit; op = op.Next() {
		if op.NumSuccessors() > 0 {
			errs = append(errs, notLast(op, "an op with successors"))
		}
	}
	return errs
}

func notLast(op *ir.Operation, what string) error {
	return op.Errorf("%s must be the last op of its block, but %s follows it", what, op.Next().Name()).
		Notef(op.Next().Loc(), "the op that follows")
}

func needsTerminator(b *ir.Block) bool {
	op := b.Parent()
	return !b.Region().HasOneBlock() || op.Definition() != nil && !op.Has(ir.NoTerminator)
}

func checkEntry(op *ir.Operation, region int) error {
	entry := op.Region(region).Entry()
	if entry == nil || !entry.HasUses() {
		return nil
	}
	d := op.Errorf("the entry block of region %d must have no predecessors, but an op branches to it", region)
	for use := range entry.Uses() {
		return d.Notef(use.Owner().Loc(), "%s branches to it here", use.Owner().Name())
	}
	return d
}

func checkSuccessors(op *ir.Operation) error {
	for i := range op.NumSuccessors() {
		r := op.Successor(i).Region()
		if r != nil && op.Block() != nil && r == op.Block().Region() {
			continue
		}
		d := op.Errorf("expected successor %d to be a block of this op's region, found one outside it", i)
		if r != nil && r.Parent() != nil {
			return d.Notef(r.Parent().Loc(), "the block is in region %d of this %s", r.Index(), r.Parent().Name())
		}
		return d
	}
	return nil
}
