package symbol

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// A Use is a reference to a symbol, and the op that has it.
type Use struct {
	Op  *ir.Operation
	Ref *attr.SymbolRef
}

// Uses iterates over the references that op and the ops within it have, at any
// depth of their properties and attributes and of the types within those. As in
// MLIR, the types of values and the locations of ops are not searched.
//
// It does not enter symbol tables within op, whose references are to other
// symbols. It does enter unregistered ops, though they might be tables.
func Uses(op *ir.Operation) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		var f finder
		for user := range scope(op) {
			for _, ref := range f.references(user) {
				if !yield(Use{user, ref}) {
					return
				}
			}
		}
	}
}

// scope iterates over op and the ops within it, but not those within other tables.
func scope(op *ir.Operation) iter.Seq[*ir.Operation] {
	return func(yield func(*ir.Operation) bool) {
		more := true
		op.Inspect(func(user *ir.Operation) bool {
			more = more && yield(user)
			return more && (user == op || !user.Has(ir.SymbolTable))
		})
	}
}

// A finder lists the references of one op after another. It remembers the
// attributes and types that hold none, which most do, and searches those once.
type finder struct {
	replacer
	found []*attr.SymbolRef
}

// references returns op's own references, in a slice that the next call reuses.
func (f *finder) references(op *ir.Operation) []*attr.SymbolRef {
	if f.reference == nil {
		f.reference = func(ref *attr.SymbolRef) *attr.SymbolRef {
			f.found = append(f.found, ref)
			return ref
		}
	}
	f.found = f.found[:0]
	for _, value := range op.Properties() {
		f.search(value)
	}
	for _, value := range op.Attributes() {
		f.search(value)
	}
	return f.found
}

func (f *finder) search(value ir.Attribute) {
	found, known := len(f.found), len(f.done)
	if replace(&f.replacer, value); len(f.found) > found && len(f.done) > known {
		f.done = nil // some of what it lists holds a reference
	}
}

// UsesOf iterates over the references to symbol, or to symbols nested in it, that
// within and the ops in it have. Those come from the symbol's own table, and from
// the tables around that. A table's own references belong to the table around it.
func UsesOf(symbol, within *ir.Operation) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		var f finder
		for path, user := range possibleUsers(symbol, within) {
			for _, ref := range f.references(user) {
				if startsWith(ref, path) && !yield(Use{user, ref}) {
					return
				}
			}
		}
	}
}

// possibleUsers iterates over the ops that [UsesOf] searches. It gives with each the
// names with which a reference to symbol begins there; the last is the symbol's.
func possibleUsers(symbol, within *ir.Operation) iter.Seq2[[]string, *ir.Operation] {
	return func(yield func([]string, *ir.Operation) bool) {
		var path []string
		for op := symbol; op.Parent() != nil && op.Parent().Has(ir.SymbolTable); op = op.Parent() {
			name, ok := Name(op)
			if !ok {
				return
			}
			path = append([]string{name}, path...)
			table, top := op.Parent(), within
			if tableAround(within) != table {
				if top = table; !within.Contains(table) {
					continue
				}
			}
			for user := range scope(top) {
				if user != top && top != table && top.Has(ir.SymbolTable) {
					break // those are of the inner table
				}
				if user != table && !yield(path, user) {
					return
				}
			}
		}
	}
}

func tableAround(op *ir.Operation) *ir.Operation {
	for op = op.Parent(); op != nil && !op.Has(ir.SymbolTable); {
		op = op.Parent()
	}
	return op
}

func startsWith(ref *attr.SymbolRef, path []string) bool {
	if ref.Root() != path[0] {
		return false
	}
	nested := ref.Nested()
	return len(nested) >= len(path)-1 && slices.Equal(nested[:len(path)-1], path[1:])
}
