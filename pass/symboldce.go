package pass

import (
	"context"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// SymbolDCE returns the pass that erases the symbols which cannot be reached from a
// public one, or from an op that is not a symbol, by the references that
// [symbol.Uses] finds. It runs on a symbol table. It fails if an op of an unknown
// dialect might be one, since its references might then mean anything.
func SymbolDCE() Pass {
	return Pass{Name: "symbol-dce", Summary: "erase the symbols that nothing can reach", Run: func(_ context.Context, root *ir.Operation) error {
		if !root.Has(ir.SymbolTable) {
			return root.Errorf("symbol-dce must run on a symbol table")
		}
		r := &reach{live: make(map[*ir.Operation]bool)}
		r.enter(root, root.Parent() == nil || hidesSymbols(root))
		for len(r.pending) > 0 {
			next := r.pending[len(r.pending)-1]
			r.pending = r.pending[:len(r.pending)-1]
			if err := r.follow(next.op, next.hidden); err != nil {
				return err
			}
		}
		for op := range root.Walk() {
			if op != root && op.Parent().Has(ir.SymbolTable) && isSymbol(op) && !r.live[op] && !op.HasUses() {
				op.Erase()
			}
		}
		return nil
	}}
}

func isSymbol(op *ir.Operation) bool {
	_, named := symbol.Name(op)
	return named && op.Has(ir.Symbol)
}

// hidesSymbols reports whether nothing outside a table can name what is in it.
func hidesSymbols(table *ir.Operation) bool {
	return !isSymbol(table) || symbol.VisibilityOf(table) == symbol.Private
}

// A reach finds the symbols that are in use.
type reach struct {
	tables  symbol.Tables
	live    map[*ir.Operation]bool
	pending []reached
}

type reached struct {
	op     *ir.Operation
	hidden bool // from what lies outside the IR that the pass sees
}

func (r *reach) mark(op *ir.Operation, hidden bool) {
	if !r.live[op] {
		r.live[op], r.pending = true, append(r.pending, reached{op, hidden})
	}
}

// enter marks what must stay in a table, whether or not it is referred to.
func (r *reach) enter(table *ir.Operation, hidden bool) {
	for b := range table.Region(0).Blocks() {
		for op := range b.Ops() {
			visibility := symbol.VisibilityOf(op)
			if !isSymbol(op) || op.HasUses() || op.HasUnknownProperties() || visibility == symbol.Public || visibility == symbol.Nested && !hidden {
				r.mark(op, hidden)
			}
		}
	}
	r.markNamed(table, r.tables.Of(table), hidden) // a module's attribute may name its entry point
}

// follow marks the symbols that a live op refers to, and enters the tables in it.
func (r *reach) follow(live *ir.Operation, hidden bool) (err error) {
	live.Inspect(func(op *ir.Operation) bool {
		switch {
		case op.Has(ir.SymbolTable):
			r.enter(op, hidden || hidesSymbols(op))
			return false
		case op.NumRegions() == 1 && op.OpName().DialectDefinition() == nil && err == nil:
			err = op.Errorf("symbol-dce cannot tell whether this op of an unknown dialect is a symbol table")
		}
		return true
	})
	r.markNamed(live, r.tables.Of(live.Parent()), hidden)
	return err
}

// markNamed marks the symbols that user names, starting from a table.
func (r *reach) markNamed(user *ir.Operation, from *symbol.Table, hidden bool) {
	for use := range symbol.Uses(user) {
		if user.Has(ir.SymbolTable) && use.Op != user {
			break // those are followed once the ops that have them prove live
		}
		target := from.Lookup(use.Ref.Root())
		for path := use.Ref.Nested(); target != nil; path = path[1:] {
			if r.mark(target, hidden); len(path) == 0 || !target.Has(ir.SymbolTable) {
				break
			}
			target = r.tables.Of(target).Lookup(path[0])
		}
	}
}
