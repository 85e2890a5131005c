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
// depth of their properties, their attributes and the types of their results and of
// their blocks' arguments. The text of an unregistered attribute or type is searched
// too. The locations of ops are not.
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

// A finder lists the references of one op after another.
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
		f.done = nil
		replace(&f.replacer, value)
	}
	for _, value := range op.Attributes() {
		f.done = nil
		replace(&f.replacer, value)
	}
	for v := range valuesOf(op) {
		replace(&f.replacer, v.Type())
	}
	f.done = nil
	return f.found
}

// valuesOf iterates over op's results and the arguments of its blocks.
func valuesOf(op *ir.Operation) iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		more := true
		for i := 0; more && i < op.NumResults(); i++ {
			more = yield(op.Result(i))
		}
		for i := range op.NumRegions() {
			for b := op.Region(i).Entry(); b != nil; b = b.Next() {
				for j := 0; more && j < b.NumArgs(); j++ {
					more = yield(b.Arg(j))
				}
			}
		}
	}
}

// UsesOf iterates over the references to symbol, or to symbols nested in it, that
// within and the ops in it have. Those come from the symbol's own table, and from
// the tables around that. A table's own references belong to the table around it,
// if there is one.
func UsesOf(symbol, within *ir.Operation) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		name, ok := Name(symbol)
		if !ok {
			return
		}
		var f finder
		for path, user := range possibleUsers(symbol.Parent(), within) {
			for _, ref := range f.references(user) {
				if next, ok := nameAfter(ref, path); ok && next == name && !yield(Use{user, ref}) {
					return
				}
			}
		}
	}
}

// possibleUsers iterates over the ops that [UsesOf] searches for the symbols of a table.
// It gives with each the names that come before such a symbol's in a reference there.
func possibleUsers(table, within *ir.Operation) iter.Seq2[[]string, *ir.Operation] {
	return func(yield func([]string, *ir.Operation) bool) {
		var path []string
		for table := table; table != nil && table.Has(ir.SymbolTable); table = table.Parent() {
			for user := range usersIn(table, within) {
				if !yield(path, user) {
					return
				}
			}
			name, ok := Name(table)
			if !ok {
				return
			}
			path = append([]string{name}, path...)
		}
	}
}

// usersIn iterates over within and those of the ops in it whose references start from table.
func usersIn(table, within *ir.Operation) iter.Seq[*ir.Operation] {
	return func(yield func(*ir.Operation) bool) {
		top := within
		if tableAround(within) != table {
			if top = table; !within.Contains(table) {
				return
			}
		}
		for user := range scope(top) {
			if user != top && top != table && top.Has(ir.SymbolTable) {
				return // those are of the inner table
			}
			if (user != table || tableAround(table) == nil) && !yield(user) {
				return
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

// nameAfter returns the name that follows path in ref, if ref starts with path and goes on.
func nameAfter(ref *attr.SymbolRef, path []string) (string, bool) {
	if len(path) == 0 {
		return ref.Root(), true
	}
	nested := ref.Nested()
	if ref.Root() != path[0] || len(nested) < len(path) || !slices.Equal(nested[:len(path)-1], path[1:]) {
		return "", false
	}
	return nested[len(path)-1], true
}
