package symbol

import (
	"iter"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/ir"
)

// A Table is an index of the symbols directly within one op. It stays right so
// long as they are added, erased and renamed through it. Any number of goroutines
// may read it at once.
type Table struct {
	op      *ir.Operation
	symbols map[string]*ir.Operation
	again   []*ir.Operation // the symbols whose name was taken
	suffix  int             // the next number to try for a unique name
}

// NewTable indexes the symbols of op. It panics unless op has the trait
// [ir.SymbolTable]. Where two symbols have one name, the first has it.
func NewTable(op *ir.Operation) *Table {
	if !op.Has(ir.SymbolTable) {
		panic("gomlir: " + op.Name() + " is not a symbol table")
	}
	t := &Table{op: op}
	type entry struct {
		name string
		op   *ir.Operation
	}
	var entries []entry // gathered first, so that the map is made at its full size
	if body := t.body(); body != nil {
		for inner := body.First(); inner != nil; inner = inner.Next() {
			if name, ok := Name(inner); ok {
				entries = append(entries, entry{name, inner})
			}
		}
	}
	t.symbols = make(map[string]*ir.Operation, len(entries))
	for _, e := range slices.Backward(entries) {
		t.symbols[e.name] = e.op
	}
	if len(t.symbols) < len(entries) {
		for _, e := range entries {
			if t.symbols[e.name] != e.op {
				t.again = append(t.again, e.op)
			}
		}
	}
	return t
}

// body returns the block of the symbols. Only an invalid table has none.
func (t *Table) body() *ir.Block {
	if t.op.NumRegions() == 0 {
		return nil
	}
	return t.op.Region(0).Entry()
}

func (t *Table) holds(op *ir.Operation) bool {
	name, ok := Name(op)
	return ok && t.symbols[name] == op
}

// Op returns the op that t indexes.
func (t *Table) Op() *ir.Operation { return t.op }

// Lookup returns the symbol with the name, or nil.
func (t *Table) Lookup(name string) *ir.Operation { return t.symbols[name] }

// Redefinitions iterates, in order, over the symbols whose name an earlier one
// has. Valid IR has none. [Table.Insert] gives such a symbol a name of its own.
func (t *Table) Redefinitions() iter.Seq[*ir.Operation] {
	return slices.Values(slices.Clone(t.again))
}

// Insert adds op to the table, and returns its name: the one that it has or, if
// that is taken, the same with a suffix such as "_0". References are not changed.
//
// Unless op is directly within the table's op already, it is moved to the end of
// that, before any terminator. Insert panics if op has no name.
func (t *Table) Insert(op *ir.Operation) string {
	wanted, ok := Name(op)
	if !ok {
		panic("gomlir: " + op.Name() + " is not a symbol: it has no sym_name")
	}
	switch body := t.body(); {
	case body == nil:
		panic("gomlir: the symbol table " + t.op.Name() + " has no block")
	case op.Block() == body:
		t.release(op)
	case body.Last() != nil && body.Last().Has(ir.Terminator):
		op.MoveBefore(body.Last())
	default:
		body.Append(op)
	}
	name := wanted
	for t.symbols[name] != nil && t.symbols[name] != op {
		name = wanted + "_" + strconv.Itoa(t.suffix)
		t.suffix++
	}
	if name != wanted {
		SetName(op, name)
	}
	t.symbols[name] = op
	return name
}

// release takes op off the list of redefinitions, if it is there.
func (t *Table) release(op *ir.Operation) {
	if i := slices.Index(t.again, op); i >= 0 {
		t.again = slices.Delete(t.again, i, i+1)
	}
}

// vacate frees a name, or passes it to the next symbol that has it.
func (t *Table) vacate(name string) {
	delete(t.symbols, name)
	for _, op := range t.again {
		if other, _ := Name(op); other == name {
			t.symbols[name] = op
			t.release(op)
			return
		}
	}
}

// Erase erases the symbol op, as [ir.Operation.Erase] does, and frees its name.
// References to it are not changed. It panics if op is not a symbol of t.
func (t *Table) Erase(op *ir.Operation) {
	if !slices.Contains(t.again, op) {
		t.mustHold(op)
	}
	name, _ := Name(op)
	op.Erase()
	if t.release(op); t.symbols[name] == op {
		t.vacate(name)
	}
}

func (t *Table) mustHold(op *ir.Operation) {
	if !t.holds(op) {
		panic("gomlir: " + op.Name() + " is not a symbol of this table")
	}
}
