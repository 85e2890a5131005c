package symbol

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// Rename gives the symbol op another name, and changes all the references to it
// that [UsesOf] finds in its top-level op. So that types still agree, it changes
// those within the types of values too. An [attr.Distinct] that holds one is
// replaced by a new one throughout.
//
// It returns an error if the name is taken, and panics if op is not a symbol of t.
func (t *Table) Rename(op *ir.Operation, name string) error {
	t.mustHold(op)
	old, _ := Name(op)
	if name == old {
		return nil
	}
	if other := t.symbols[name]; other != nil {
		return op.Errorf("cannot rename %q to %q, which is taken", old, name).Notef(other.Loc(), "the symbol that has the name")
	}
	top := op
	for top.Parent() != nil {
		top = top.Parent()
	}
	var r *replacer
	var depth int
	for path, user := range possibleUsers(op, top) {
		if len(path) != depth {
			r, depth = renaming(path, name), len(path)
		}
		r.apply(user)
	}
	SetName(op, name)
	t.vacate(old)
	t.symbols[name] = op
	return nil
}

// renaming puts name for the last of path, in the references that begin with path.
func renaming(path []string, name string) *replacer {
	return &replacer{reference: func(ref *attr.SymbolRef) *attr.SymbolRef {
		if !startsWith(ref, path) {
			return ref
		}
		names := append([]string{ref.Root()}, ref.Nested()...)
		names[len(path)-1] = name
		return attr.SymbolRefOf(ref.Context(), names[0], names[1:]...)
	}}
}

// apply replaces the references of op, of its results and of its blocks' arguments.
func (r *replacer) apply(op *ir.Operation) {
	for name, value := range op.Properties() {
		if renamed := replace(r, value); renamed != value {
			op.SetProperty(name, renamed)
		}
	}
	for name, value := range op.Attributes() {
		if renamed := replace(r, value); renamed != value {
			op.SetAttribute(name, renamed)
		}
	}
	values := op.Results()
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			values = append(values, b.Args()...)
		}
	}
	for _, v := range values {
		v.SetType(replace(r, v.Type()))
	}
}
