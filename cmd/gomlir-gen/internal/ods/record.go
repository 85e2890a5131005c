package ods

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// A dump is the output of one run of llvm-tblgen. Records are decoded on
// demand, since most belong to files that were merely included.
type dump struct {
	raw       map[string]json.RawMessage
	instances map[string][]string // by class
	records   map[string]*record
	err       error // the first fault met
}

func newDump(data []byte) (*dump, error) {
	d := &dump{records: map[string]*record{}}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &d.raw); err != nil {
		return nil, fmt.Errorf("expected the output of llvm-tblgen --dump-json: %w", err)
	}
	if json.Unmarshal(d.raw["!instanceof"], &d.instances) != nil {
		return nil, errors.New(`expected the output of llvm-tblgen --dump-json: no "!instanceof" table`)
	}
	return d, nil
}

// all returns the records of a class.
func (d *dump) all(class string) []*record {
	var records []*record
	for _, name := range d.instances[class] {
		records = append(records, d.record(name))
	}
	return records
}

func (d *dump) record(name string) *record {
	r := d.records[name]
	if r == nil {
		r = &record{dump: d, id: name}
		d.records[name] = r
		if json.Unmarshal(d.raw[name], &r.fields) != nil {
			r.failf("the dump has no such record")
		}
		r.classes = field[[]string](r, "!superclasses")
	}
	return r
}

// A record is a TableGen def. A field that it lacks, or that is unset, reads
// as the zero value; one of the wrong type is the dump's error.
type record struct {
	dump    *dump
	id      string
	classes []string
	fields  map[string]json.RawMessage
}

func (r *record) failf(format string, args ...any) {
	if r.dump.err == nil {
		r.dump.err = fmt.Errorf("%s: %s", r.id, fmt.Sprintf(format, args...))
	}
}

func field[T any](r *record, name string) (value T) {
	if raw, ok := r.fields[name]; ok {
		if err := json.Unmarshal(raw, &value); err != nil {
			r.failf("field %s: %v", name, err)
		}
	}
	return value
}

// name is the record's name, or "" if TableGen made one up.
func (r *record) name() string {
	if field[bool](r, "!anonymous") {
		return ""
	}
	return r.id
}

// label is the record's name, or else that of its most derived class.
func (r *record) label() string {
	if r.name() == "" && len(r.classes) > 0 {
		return r.classes[len(r.classes)-1]
	}
	return r.id
}

func (r *record) is(class string) bool         { return slices.Contains(r.classes, class) }
func (r *record) text(name string) string      { return field[string](r, name) }
func (r *record) texts(name string) []string   { return field[[]string](r, name) }
func (r *record) integer(name string) int64    { return field[int64](r, name) }
func (r *record) bit(name string) bool         { return r.integer(name) != 0 }
func (r *record) cppClass(field string) string { return cpp.Class(r.text(field)) }

// namespace is the record's C++ namespace followed by ::, or "" for mlir itself.
func (r *record) namespace() string {
	return strings.TrimSuffix(cpp.Class(strings.TrimSpace(r.text("cppNamespace"))+"::_"), "_")
}

// expr parses a field of C++, and returns nil if it is blank.
func (r *record) expr(name string) *cpp.Expr {
	if source := r.text(name); strings.TrimSpace(source) != "" {
		return cpp.Parse(source)
	}
	return nil
}

type reference struct{ Def string }

// optional returns the record that a field names, or nil.
func (r *record) optional(name string) *record {
	if ref := field[reference](r, name); ref.Def != "" {
		return r.dump.record(ref.Def)
	}
	return nil
}

// ref returns the record that a field must name.
func (r *record) ref(name string) *record {
	if target := r.optional(name); target != nil {
		return target
	}
	r.failf("field %s is not set", name)
	return &record{dump: r.dump}
}

func (r *record) refs(name string) []*record {
	var records []*record
	for _, ref := range field[[]reference](r, name) {
		records = append(records, r.dump.record(ref.Def))
	}
	return records
}

// An argument is one element of a dag: a record or a string, and its $name.
type argument struct {
	name   string
	record *record // empty, never nil, for a string
	text   string
}

func (r *record) dag(name string) []argument {
	var arguments []argument
	for _, pair := range field[struct{ Args [][2]json.RawMessage }](r, name).Args {
		a := argument{record: &record{dump: r.dump}}
		var ref reference
		if json.Unmarshal(pair[1], &a.name) != nil ||
			json.Unmarshal(pair[0], &ref) != nil && json.Unmarshal(pair[0], &a.text) != nil {
			r.failf("field %s: expected a record or a string, and a name", name)
		}
		if ref.Def != "" {
			a.record = r.dump.record(ref.Def)
		}
		arguments = append(arguments, a)
	}
	return arguments
}
