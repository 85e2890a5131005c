// Package datalayout gives the sizes and alignments of types:
//
//	size, ok := datalayout.At(op).SizeOf(t)
//
// Those depend on the data layout of the modules around op, which they carry as a
// #dlti.dl_spec, and whose rules are here too. The package knows that attribute only by its methods, so that a dialect
// with a module need not import dlti.
package datalayout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Spec is a list of entries, each of which is an [Entry].
type Spec interface {
	IsDataLayoutSpec()
	Entries() []ir.Attribute
}

// An Entry gives a value to a key, which is a string or a type.
type Entry interface {
	Key() ir.Attribute
	Value() ir.Attribute
}

// A Type is a dialect's type that may be the key of an entry.
type Type interface {
	// ReadLayout checks the value of the entry. It returns the size and the
	// alignment that the value gives, in bits, or 0 for one that it does not.
	ReadLayout(value ir.Attribute) (size, alignment int64, err error)
}

// Trait marks an op, other than builtin.module, that may have a data layout.
var Trait = define.Trait{Name: marker.Name, Verify: Verify}

var marker = define.Trait{Name: "DataLayout"}

// entriesOf returns the entries of op's own layout.
func entriesOf(op *ir.Operation) []Entry {
	if op == nil || op.Name() != "builtin.module" && !define.Has(op, marker) {
		return nil
	}
	for _, a := range op.Attributes() {
		if spec, ok := a.(Spec); ok {
			var entries []Entry
			for _, e := range spec.Entries() {
				if entry, ok := e.(Entry); ok {
					entries = append(entries, entry)
				}
			}
			return entries
		}
	}
	return nil
}

// Lookup returns the value for a type in the nearest layout around op that has one, or nil.
func Lookup(op *ir.Operation, t ir.Type) ir.Attribute { return lookup(op, attr.TypeOf(t)) }

func lookup(op *ir.Operation, key ir.Attribute) ir.Attribute {
	for scope := op.Parent(); scope != nil; scope = scope.Parent() {
		for _, e := range entriesOf(scope) {
			if e.Key() == key {
				return e.Value()
			}
		}
	}
	return nil
}

// Verify checks that the data layout of op is well formed, and agrees with those of the ops around it.
func Verify(op *ir.Operation) error {
	for _, e := range entriesOf(op) {
		var err error
		switch key := e.Key().(type) {
		case *attr.Type:
			err = checkType(key.Value(), e.Value(), lookup(op, key))
		case *attr.String:
			err = checkName(key, e.Value(), lookup(op, key))
		}
		if err != nil {
			return op.Errorf("in the data layout for %v: %v", e.Key(), err)
		}
	}
	return nil
}

// checkType checks the value for a type. Outer is the one that it overrides, or nil.
func checkType(t ir.Type, value, outer ir.Attribute) error {
	switch t := t.(type) {
	case *types.IndexType:
		if _, ok := value.(*attr.Integer); !ok {
			return fmt.Errorf("expected a width, found %v", value)
		}
		return nil
	case *types.Integer, *types.Float:
		numbers, err := Numbers(value, 1, 2)
		if err != nil {
			return err
		}
		return CheckPreferred(numbers[0], numbers[len(numbers)-1])
	case Type:
		size, alignment, err := t.ReadLayout(value)
		if err != nil || outer == nil {
			return err
		}
		outerSize, outerAlignment, _ := t.ReadLayout(outer)
		if size != outerSize || outerAlignment < alignment || alignment != 0 && outerAlignment%alignment != 0 {
			return fmt.Errorf("expected the size of the enclosing layout's %v and no stricter alignment, found %v", outer, value)
		}
		return nil
	}
	return errors.New("expected a type whose layout can be set")
}

// names are the keys of dlti's that a layout may have.
var names = []string{
	"alloca_memory_space", "default_memory_space", "endianness", "function_pointer_alignment", "global_memory_space",
	"legal_int_widths", "mangling_mode", "program_memory_space", "stack_alignment",
}

// checkName is like checkType for a string, which a prefix may give to a dialect.
func checkName(key *attr.String, value, outer ir.Attribute) error {
	dialect, name, prefixed := strings.Cut(key.Value(), ".")
	switch {
	case outer != nil && outer != value:
		return fmt.Errorf("expected %v, as the enclosing layout has, found %v", outer, value)
	case !prefixed || key.Context().Definition(dialect) == nil:
	case dialect != "dlti":
		return fmt.Errorf("dialect %s has no keys", dialect)
	case !slices.Contains(names, name):
		return fmt.Errorf("expected one of dlti's keys: %s", strings.Join(names, ", "))
	case name == "endianness":
		if s, ok := value.(*attr.String); !ok || s.Value() != "big" && s.Value() != "little" {
			return fmt.Errorf(`expected "big" or "little", found %v`, value)
		}
	}
	return nil
}

// Numbers returns the elements of a value, which must be a dense attribute of so many i64.
func Numbers(value ir.Attribute, least, most int64) ([]int64, error) {
	dense, ok := value.(*attr.Dense)
	if !ok || !types.IsSignless(dense.ShapedType().Element(), 64) || dense.Len() < least || dense.Len() > most {
		return nil, fmt.Errorf("expected a dense attribute of %d or %d i64, found %v", least, most, value)
	}
	return attr.Values[int64](dense)
}

// CheckPreferred checks that a preferred alignment is no less than the required one.
func CheckPreferred(required, preferred int64) error {
	if uint64(preferred) < uint64(required) {
		return fmt.Errorf("expected a preferred alignment of at least %d, found %d", required, preferred)
	}
	return nil
}
