package verify

import (
	"errors"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/share"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A SymbolUseVerifier is an [ir.OpDefinition] whose ops refer to symbols. The
// verifier keeps a list of such ops, so other definitions should lack the method.
type SymbolUseVerifier interface {
	// VerifySymbolUses checks op against the symbols that it names. It is called
	// only if the symbol table around op is being verified too.
	VerifySymbolUses(op *ir.Operation, tables *symbol.Tables) error
}

// An AttributeVerifier is an [ir.DialectDefinition] with rules for the discardable
// attributes whose names begin with the dialect's name and a dot.
type AttributeVerifier interface {
	// VerifyAttribute checks one such attribute of op, which may be of any dialect.
	VerifyAttribute(op *ir.Operation, a ir.NamedAttribute) error
}

// An Option changes how [Op] works.
type Option func(*run)

// MaxErrors makes [Op] go on after a fault, and return up to n errors joined with
// [errors.Join]. What lies within an op that breaks its own rules is not checked.
// It panics if n is less than 1.
func MaxErrors(n int) Option {
	if n < 1 {
		panic("gomlir: MaxErrors needs a limit of at least 1")
	}
	return func(r *run) { r.limit = n }
}

// EachIsolated makes [Op] check all the ops that are isolated from above, such as the
// functions of a module, even once one has failed. It returns the errors of each,
// joined with [errors.Join]: by default its first, as mlir-opt reports them.
func EachIsolated() Option { return func(r *run) { r.each = true } }

// Op checks op and all that it holds, and returns the first fault as an
// [*ir.Diagnostic]. An error of another type from a dialect is wrapped together
// with one. The operands of op itself belong to the check of the op around it.
//
// Op changes nothing, so it may run beside other readers of the same IR.
func Op(op *ir.Operation, options ...Option) error {
	switch {
	case op == nil:
		panic("gomlir: nil Operation")
	case op.Erased():
		panic("gomlir: use of an erased Operation")
	}
	r := &run{limit: 1, faulty: core.MayHaveFaults(op.Context())}
	for _, option := range options {
		option(r)
	}
	r.pool.Fill()
	v := verifier{run: r}
	if !isolated(op) && op.NumRegions() > 0 {
		v.scopes.surround(op)
	}
	v.unit(op)
	if r.each {
		return errors.Join(v.errs...)
	}
	if len(v.errs) > 0 && r.limit == 1 {
		return v.errs[0]
	}
	return errors.Join(v.errs[:min(len(v.errs), r.limit)]...)
}

// A run is what the goroutines of one call of Op share.
type run struct {
	limit  int
	each   bool // the limit is for each op that is isolated from above
	faulty bool // the Context has an invalid type or attribute
	tables symbol.Tables
	pool   share.Pool
}

// A verifier is the state of one goroutine. It visits each op once. Checks whose
// turn comes later leave their work on its stacks, and the op whose turn it is
// takes off what was added since it began.
type verifier struct {
	*run
	findings
	scopes   scopes
	memo     memo
	deferred []*ir.Operation // ops isolated from above
	strays   []stray
}

// findings are what checking an op hands to the ops around it.
type findings struct {
	errs  []error
	users []*ir.Operation // ops whose uses of symbols are yet to be checked
}

func (v *verifier) full() bool { return len(v.errs) >= v.limit }

func (v *verifier) report(err error) { v.errs = append(v.errs, err) }

// passes records err, which concerns op, if it is not nil.
func (v *verifier) passes(op *ir.Operation, err error) bool {
	if err != nil {
		v.report(located(op, err))
	}
	return err == nil
}

// located makes sure that err holds a Diagnostic.
func located(op *ir.Operation, err error) error {
	if _, ok := errors.AsType[*ir.Diagnostic](err); ok {
		return err
	}
	return &wrapped{op.Errorf("%v", err), err}
}

// A wrapped is a dialect's plain error, with the Diagnostic that places it.
type wrapped struct {
	*ir.Diagnostic
	cause error
}

func (w *wrapped) Unwrap() []error { return []error{w.Diagnostic, w.cause} }

func isolated(op *ir.Operation) bool { return op.Has(ir.IsolatedFromAbove) && op.NumRegions() > 0 }
