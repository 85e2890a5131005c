package symbol

import (
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// Tables resolves references, and keeps the [Table] of each op that it meets. The
// zero value is ready to use. It is safe for concurrent use, and must not be copied.
//
// It stays right so long as symbols are added, erased and renamed through its
// tables, and no op that has regions moves to another table.
type Tables struct {
	recent  atomic.Pointer[Table]
	tables  sync.Map // *ir.Operation to func() *Table
	nearest sync.Map // *ir.Operation to its table's op, where that is far above
	facts   sync.Map // for Remember
}

// Of returns the table of op. It panics unless op has the trait [ir.SymbolTable].
func (ts *Tables) Of(op *ir.Operation) *Table {
	if t := ts.recent.Load(); t != nil && t.op == op {
		return t
	}
	table, ok := ts.tables.Load(op)
	if !ok {
		table, _ = ts.tables.LoadOrStore(op, sync.OnceValue(func() *Table { return NewTable(op) }))
	}
	t := table.(func() *Table)()
	ts.recent.Store(t)
	return t
}

// shortClimb is how many parents are quicker to visit than to look up.
const shortClimb = 16

// Nearest returns the table of from, if that is a symbol table, or else that of
// the nearest one around it.
//
// It returns nil if there is none, or if an op on the way might be one for all
// that is known: it has one region, and the Context does not know its dialect.
func (ts *Tables) Nearest(from *ir.Operation) *Table {
	var passed []*ir.Operation
	op := from
	for steps := 0; op != nil && !op.Has(ir.SymbolTable); steps++ {
		if steps >= shortClimb {
			if known, ok := ts.nearest.Load(op); ok {
				op = known.(*ir.Operation)
				break
			}
			passed = append(passed, op)
		}
		if op.NumRegions() == 1 && op.OpName().DialectDefinition() == nil {
			op = nil
		} else {
			op = op.Parent()
		}
	}
	for _, p := range passed {
		ts.nearest.Store(p, op)
	}
	if op == nil {
		return nil
	}
	return ts.Of(op)
}

// Resolve returns the symbol that ref names, starting from the table nearest to
// from, or nil if there is none. Visibility plays no part.
func (ts *Tables) Resolve(from *ir.Operation, ref *attr.SymbolRef) *ir.Operation {
	table := ts.Nearest(from)
	if table == nil {
		return nil
	}
	op := table.Lookup(ref.Root())
	for _, name := range ref.Nested() {
		if op == nil || !op.Has(ir.SymbolTable) {
			return nil
		}
		op = ts.Of(op).Lookup(name)
	}
	return op
}
