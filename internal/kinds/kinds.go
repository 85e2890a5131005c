// Package kinds is for the drivers that look something up by the kind of each op.
package kinds

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/base/slab"
	"github.com/gomlir/gomlir/ir"
)

// A Table holds a T for each kind of op. The zero Table is empty.
type Table[T any] struct {
	recent [32]entry[T] // by address, in front of all
	all    map[*ir.OpName]*T
}

type entry[T any] struct {
	name  *ir.OpName
	value *T
}

// Get returns the T for a kind, or nil.
func (t *Table[T]) Get(name *ir.OpName) *T {
	e := &t.recent[slab.Address(name)>>7%uintptr(len(t.recent))]
	if e.name != name || e.value == nil {
		*e = entry[T]{name, t.all[name]}
	}
	return e.value
}

// Add gives a T to a kind that has none.
func (t *Table[T]) Add(name *ir.OpName, value *T) {
	if t.all == nil {
		t.all = make(map[*ir.OpName]*T)
	}
	t.all[name] = value
}

// Check returns an error if no op can have the full name: its dialect is known to root's
// Context and lacks it, or it has no dialect and no op within root has it. Of a dialect
// that is not loaded nothing can be said.
func Check(root *ir.Operation, name string) error {
	dialect, _, dotted := strings.Cut(name, ".")
	if !dotted {
		for op := range root.Walk() {
			if op.Name() == name {
				return nil
			}
		}
		return fmt.Errorf("%q is not the full name of an op, which begins with its dialect's", name)
	}
	d := root.Context().Definition(dialect)
	if d == nil || d.AllowsUnknownOps() || slices.Contains(d.OpNames(), name) {
		return nil
	}
	return fmt.Errorf("the dialect %s has no op %q", dialect, name)
}

// Failure returns the error with which a pattern failed on an op of a kind. Unless it has a
// location already, it is given the op's.
func Failure(loc ir.Location, op *ir.OpName, pattern string, err error) error {
	if _, located := errors.AsType[*ir.Diagnostic](err); located {
		return err
	}
	return &locatedError{ir.Errorf(loc, "%v: the pattern %s failed: %v", op, pattern, err), err}
}

type locatedError struct {
	*ir.Diagnostic
	cause error
}

func (e *locatedError) Unwrap() []error { return []error{e.Diagnostic, e.cause} }
