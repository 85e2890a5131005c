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
// depth of their properties and attributes, but not within types.
//
// It does not enter symbol tables within op, whose references are to other
// symbols. It does enter unregistered ops, though they might be tables.
func Uses(op *ir.Operation) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		more := true
		op.Inspect(func(user *ir.Operation) bool {
			more = more && references(user, yield)
			return more && (user == op || !user.Has(ir.SymbolTable))
		})
	}
}

// references yields op's own uses, and reports whether more are wanted.
func references(op *ir.Operation, yield func(Use) bool) bool {
	for _, value := range op.Properties() {
		if !referencesIn(op, value, yield) {
			return false
		}
	}
	for _, value := range op.Attributes() {
		if !referencesIn(op, value, yield) {
			return false
		}
	}
	return true
}

func referencesIn(op *ir.Operation, value ir.Attribute, yield func(Use) bool) bool {
	for a := range attr.Walk(value) {
		if ref, ok := a.(*attr.SymbolRef); ok && !yield(Use{op, ref}) {
			return false
		}
	}
	return true
}

// UsesOf iterates over the references to symbol, or to symbols nested in it, that
// within and the ops in it have. Those come from the symbol's own table, and from
// the tables around that. A table's own references belong to the table around it.
func UsesOf(symbol, within *ir.Operation) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for _, use := range usesOf(symbol, within) {
			if !yield(use) {
				return
			}
		}
	}
}

// usesOf is UsesOf, and gives with each use the names with which it begins, of
// which the last is the symbol's.
func usesOf(symbol, within *ir.Operation) iter.Seq2[[]string, Use] {
	return func(yield func([]string, Use) bool) {
		var path []string
		for op := symbol; op.Parent() != nil && op.Parent().Has(ir.SymbolTable); op = op.Parent() {
			name, ok := Name(op)
			if !ok {
				return
			}
			path = append([]string{name}, path...)
			table, scope := op.Parent(), within
			if tableAround(within) != table {
				if scope = table; !within.Contains(table) {
					continue
				}
			}
			for use := range Uses(scope) {
				if use.Op != scope && scope != table && scope.Has(ir.SymbolTable) {
					break // those are of the inner table
				}
				if use.Op != table && startsWith(use.Ref, path) && !yield(path, use) {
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
