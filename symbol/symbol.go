package symbol

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

const (
	nameKey       = "sym_name"
	visibilityKey = "sym_visibility"
)

// field returns op's property of that name or, failing that, its attribute.
func field(op *ir.Operation, key string) ir.Attribute {
	if value := op.Property(key); value != nil || op.NumAttributes() == 0 {
		return value
	}
	return op.Attribute(key)
}

// setField sets or removes what field returns. Where an unregistered op has
// neither, the field goes where the op's name is.
func setField(op *ir.Operation, key string, value ir.Attribute) {
	property := op.OpName().HasProperty(key) || op.Property(key) != nil ||
		op.Definition() == nil && op.Attribute(key) == nil && op.Property(nameKey) != nil
	if property {
		op.SetProperty(key, value)
	}
	if !property || value == nil && op.Attribute(key) != nil {
		op.SetAttribute(key, value)
	}
}

// Name returns the name of op, and false if it is not a symbol. The name is the
// property sym_name or, if op has no such property, the discardable attribute.
func Name(op *ir.Operation) (name string, ok bool) {
	if s, ok := field(op, nameKey).(*attr.String); ok {
		return s.Value(), true
	}
	return "", false
}

// SetName sets the name of op, and changes nothing else. [Table.Rename] also keeps
// the table and the references right.
func SetName(op *ir.Operation, name string) { setField(op, nameKey, attr.StringOf(op.Context(), name)) }

// A Visibility says from where a symbol may be referred to.
type Visibility uint8

// The visibilities.
const (
	// Public symbols may be used from outside the IR, so their uses are unknown.
	Public Visibility = iota
	// Private symbols are used only from within their table.
	Private
	// Nested symbols may also be used from the tables around theirs.
	Nested
)

var visibilities = [...]string{"public", "private", "nested"}

// String returns "public", "private" or "nested".
func (v Visibility) String() string {
	if int(v) >= len(visibilities) {
		return "Visibility(" + strconv.Itoa(int(v)) + ")"
	}
	return visibilities[v]
}

// VisibilityOf returns the visibility that op's sym_visibility gives it: [Public]
// if it has none, or one that [Check] refuses.
func VisibilityOf(op *ir.Operation) Visibility {
	v, _ := parseVisibility(field(op, visibilityKey))
	return v
}

func parseVisibility(a ir.Attribute) (v Visibility, ok bool) {
	if s, ok := a.(*attr.String); ok {
		if i := slices.Index(visibilities[:], s.Value()); i >= 0 {
			return Visibility(i), true
		}
	}
	return Public, a == nil
}

// SetVisibility sets the visibility of op. For [Public] it removes sym_visibility.
func SetVisibility(op *ir.Operation, v Visibility) {
	if v == Public {
		setField(op, visibilityKey, nil)
	} else {
		setField(op, visibilityKey, attr.StringOf(op.Context(), v.String()))
	}
}

// Check checks the rules of the trait [ir.Symbol]: the name is a string, the
// visibility is one of the three, and the op around it is or might be a symbol
// table. An op with no sym_name passes, since some ops may go without a name.
func Check(op *ir.Operation) error {
	name := field(op, nameKey)
	if name == nil {
		return nil
	}
	if _, ok := name.(*attr.String); !ok {
		return op.Errorf("expected a string for %s, found %s", nameKey, name)
	}
	visibility := field(op, visibilityKey)
	if _, ok := parseVisibility(visibility); !ok {
		return op.Errorf(`expected "public", "private" or "nested" for %s, found %s`, visibilityKey, visibility)
	}
	if parent := op.Parent(); parent != nil && parent.Definition() != nil && !parent.Has(ir.SymbolTable) {
		return op.Errorf("expected a symbol to be directly within a symbol table, found it in %s", parent.Name()).
			Notef(parent.Loc(), "this op is not a symbol table")
	}
	return nil
}
