package symbol

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// Rename gives the symbol op another name, and changes all the references to it
// that [UsesOf] finds in its top-level op. It panics if op is not a symbol of t.
//
// It returns an error, having changed nothing, if the name is taken, or if such a
// reference lies within an attribute other than an array or a dictionary.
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
	var r renaming
	var last *ir.Operation
	for path, use := range usesOf(op, top) {
		if len(path) != len(r.path) {
			r.path, r.name, r.done = path, name, make(map[ir.Attribute]ir.Attribute)
		}
		if use.Op != last {
			if last = use.Op; !r.plan(last) {
				return op.Errorf("cannot rename %q: a reference to it is within an attribute that cannot be rebuilt", old).
					Notef(last.Loc(), "%s has %s", last.Name(), r.stuck)
			}
		}
	}
	for _, change := range r.changes {
		change()
	}
	SetName(op, name)
	t.vacate(old)
	t.symbols[name] = op
	return nil
}

// A renaming plans the changes to references that begin with path.
type renaming struct {
	path    []string
	name    string // replaces the last of path
	done    map[ir.Attribute]ir.Attribute
	stuck   ir.Attribute // holds a reference, but is of a kind unknown here
	changes []func()
}

// plan adds the changes to op, and reports whether all can be made.
func (r *renaming) plan(op *ir.Operation) bool {
	for name, value := range op.Properties() {
		if renamed := r.rewrite(value); renamed != value {
			r.changes = append(r.changes, func() { op.SetProperty(name, renamed) })
		}
	}
	for name, value := range op.Attributes() {
		if renamed := r.rewrite(value); renamed != value {
			r.changes = append(r.changes, func() { op.SetAttribute(name, renamed) })
		}
	}
	return r.stuck == nil
}

func (r *renaming) rewrite(a ir.Attribute) ir.Attribute {
	if _, ok := r.done[a]; !ok {
		r.done[a] = a // for an attribute that holds itself
		r.done[a] = r.rebuild(a)
	}
	return r.done[a]
}

func (r *renaming) rebuild(a ir.Attribute) ir.Attribute {
	switch a := a.(type) {
	case *attr.SymbolRef:
		if startsWith(a, r.path) {
			names := append([]string{a.Root()}, a.Nested()...)
			names[len(r.path)-1] = r.name
			return attr.SymbolRefOf(a.Context(), names[0], names[1:]...)
		}
	case *attr.Array:
		elements := a.Elements()
		for i, e := range elements {
			elements[i] = r.rewrite(e)
		}
		return attr.ArrayOf(a.Context(), elements...)
	case *attr.Dictionary:
		entries := a.Entries()
		for i, e := range entries {
			entries[i].Value = r.rewrite(e.Value)
		}
		return attr.DictionaryOf(a.Context(), entries...)
	case attr.Container:
		for inner := range a.Contents() {
			if r.rewrite(inner) != inner {
				r.stuck = a
			}
		}
	}
	return a
}
