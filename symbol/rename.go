package symbol

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// Rename gives the symbol op another name, and changes all the references to it
// that [UsesOf] finds in its top-level op. An [attr.Distinct] that holds one is
// replaced by a new one throughout. Each call searches that whole op, so give many
// symbols to [Table.RenameAll].
//
// It returns an error, having changed nothing, if the name is taken or a reference
// lies in a type that cannot change, such as a struct that is known by its name. It
// panics if op is not a symbol of t.
func (t *Table) Rename(op *ir.Operation, name string) error {
	return t.RenameAll(map[*ir.Operation]string{op: name})
}

// RenameAll is [Table.Rename] for any number of symbols in one search. They are
// renamed at once, so one may take the name that another gives up.
func (t *Table) RenameAll(names map[*ir.Operation]string) error {
	renamed := make(map[string]string, len(names))
	for op, name := range names {
		t.mustHold(op)
		if old, _ := Name(op); name != old {
			renamed[old] = name
		}
	}
	taken := make(map[string]*ir.Operation, len(renamed))
	for _, old := range slices.Sorted(maps.Keys(renamed)) {
		name := renamed[old]
		other := taken[name]
		if _, leaves := renamed[name]; other == nil && !leaves {
			other = t.symbols[name]
		}
		if taken[name] = t.symbols[old]; other != nil {
			return taken[name].Errorf("cannot rename %q to %q, which is taken", old, name).Notef(other.Loc(), "the symbol that has the name")
		}
	}
	if len(renamed) == 0 {
		return nil
	}
	edits, err := t.editsFor(renamed)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		edit()
	}
	for old := range renamed {
		if taken[old] == nil {
			t.vacate(old)
		}
	}
	for name, op := range taken {
		SetName(op, name)
		t.symbols[name] = op
	}
	return nil
}

// editsFor returns the changes that bring the references to t's symbols up to date.
func (t *Table) editsFor(renamed map[string]string) (edits []func(), _ error) {
	top := t.op
	for top.Parent() != nil {
		top = top.Parent()
	}
	var r *replacer
	depth := -1
	for path, user := range possibleUsers(t.op, top) {
		if len(path) != depth {
			r, depth = renaming(path, renamed), len(path)
		}
		if edits = r.appendEdits(edits, user); r.stuck != nil {
			return nil, user.Errorf("cannot rename a symbol that is named within %v, whose members cannot change", r.stuck)
		}
	}
	return edits, nil
}

// renaming changes the name that follows path, in the references that begin with path.
func renaming(path []string, renamed map[string]string) *replacer {
	return &replacer{reference: func(ref *attr.SymbolRef) *attr.SymbolRef {
		old, within := nameAfter(ref, path)
		name, ok := renamed[old]
		if !within || !ok {
			return ref
		}
		names := append([]string{ref.Root()}, ref.Nested()...)
		names[len(path)] = name
		return attr.SymbolRefOf(ref.Context(), names[0], names[1:]...)
	}}
}

// appendEdits adds what replaces the references of op, of its results and of its
// blocks' arguments.
func (r *replacer) appendEdits(edits []func(), op *ir.Operation) []func() {
	for name, value := range op.Properties() {
		if renamed := replace(r, value); renamed != value {
			edits = append(edits, func() { op.SetProperty(name, renamed) })
		}
	}
	for name, value := range op.Attributes() {
		if renamed := replace(r, value); renamed != value {
			edits = append(edits, func() { op.SetAttribute(name, renamed) })
		}
	}
	for v := range valuesOf(op) {
		if t := replace(r, v.Type()); t != v.Type() {
			edits = append(edits, func() { v.SetType(t) })
		}
	}
	return edits
}
