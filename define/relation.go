package define

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A relation is a rule on the types of some fields: operands, results, or
// properties that have a type. Fields that are absent do not count.
func relation(name string, names []string, attach func(d *opDef, fields []field)) Trait {
	return Trait{Name: applied(name, names...), local: true, attach: func(d *opDef) error {
		fields := make([]field, len(names))
		for i, name := range names {
			var ok bool
			if fields[i], ok = d.fields[name]; !ok || fields[i].kind > propertyField {
				return fmt.Errorf("field %s: there is no operand, result or property of that name", name)
			}
		}
		attach(d, fields)
		return nil
	}}
}

// typeOfAttribute returns the type that a property stands for in a relation, or nil.
func typeOfAttribute(a ir.Attribute) ir.Type {
	switch a := a.(type) {
	case attr.Typed:
		return a.Type()
	case *attr.Type:
		return a.Value()
	}
	return nil
}

// appendTypes appends the types of the field.
func (d *opDef) appendTypes(list []ir.Type, op *ir.Operation, f field) []ir.Type {
	if f.kind == propertyField {
		if t := typeOfAttribute(op.PropertyAt(f.index)); t != nil {
			return append(list, t)
		}
		return list
	}
	values := d.valuesOfKind(f.kind)
	for at, to := values.span(op, f.index); at < to; at++ {
		list = append(list, values.at(op, at).Type())
	}
	return list
}

func (d *opDef) arity(f field) Arity {
	switch {
	case f.index == wholeList:
		return Variadic
	case f.kind <= resultField:
		return d.valuesOfKind(f.kind).fields[f.index].Arity
	case f.kind == regionField && d.Regions[f.index].Variadic, f.kind == successorField && d.Successors[f.index].Variadic:
		return Variadic
	}
	return Single
}

// Same is the rule that the fields have the same type or, if all are variadic, the
// same list of types. Formats and [Create] then need only one of them.
//
//go:noinline
func Same(fields ...string) Trait {
	return relation("Same", fields, func(d *opDef, list []field) {
		pairwise := !slices.ContainsFunc(list, func(f field) bool { return d.arity(f) != Variadic })
		d.deriveAmong(pairwise, list)
		if !pairwise {
			d.checks = append(d.checks, agreement(d, "type", fields, list, itself))
			return
		}
		d.checks = append(d.checks, func(op *ir.Operation) error {
			first := d.appendTypes(nil, op, list[0])
			for i, f := range list[1:] {
				if other := d.appendTypes(nil, op, f); !slices.Equal(first, other) {
					return op.Errorf("expected %s to have the types of %s, %v, found %v", fields[i+1], fields[0], first, other)
				}
			}
			return nil
		})
	})
}

func agreement[K comparable](d *opDef, what string, names []string, fields []field, key func(ir.Type) K) func(*ir.Operation) error {
	return func(op *ir.Operation) error {
		all := make([]ir.Type, 0, 8)
		for _, f := range fields {
			all = d.appendTypes(all, op, f)
		}
		if !allAgree(all, key) && (what == "type" || !anyUnparsed(all)) {
			return op.Errorf("expected the same %s for %s, found %v", what, strings.Join(names, ", "), slices.Clone(all))
		}
		return nil
	}
}

func sameBy[K comparable](name, what string, fields []string, key func(ir.Type) K) Trait {
	return relation(name, fields, func(d *opDef, list []field) {
		d.checks = append(d.checks, agreement(d, what, fields, list, key))
	})
}

// SameElements is the rule that the fields have the same element type. A type that
// is not shaped counts as its own.
//
//go:noinline
func SameElements(fields ...string) Trait {
	return sameBy("SameElements", "element type", fields, types.ElementOf)
}

// SameRank is the rule that the fields have the same rank.
//
//go:noinline
func SameRank(fields ...string) Trait { return sameBy("SameRank", "rank", fields, rankOf) }

// SameShape is the rule that the fields have the very same sizes.
//
//go:noinline
func SameShape(fields ...string) Trait {
	return sameBy("SameShape", "shape", fields, func(t ir.Type) ir.Type {
		if s, ok := t.(types.Shaped); ok { // as in MLIR, no rank counts as rank 0
			return types.TensorOf(types.I1(t.Context()), s.Shape()...)
		}
		return nil
	})
}

// SameCount is the rule that the fields have the same number of elements.
//
//go:noinline
func SameCount(fields ...string) Trait {
	return sameBy("SameCount", "number of elements", fields, func(t ir.Type) (n int64) {
		if s, ok := t.(types.Shaped); ok {
			n, _ = types.NumElements(s)
		}
		return n
	})
}

// SameKind is the rule that the fields' types are of one kind, such as all tensors.
//
//go:noinline
func SameKind(fields ...string) Trait {
	return sameBy("SameKind", "kind of type", fields, func(t ir.Type) reflect.Type { return reflect.TypeOf(t) })
}

// FieldIs is the rule that the type of the field satisfies one more constraint.
//
//go:noinline
func FieldIs(name string, c is.Type) Trait {
	return relation("FieldIs", []string{name}, func(d *opDef, list []field) {
		d.checks = append(d.checks, func(op *ir.Operation) error {
			for _, t := range d.appendTypes(make([]ir.Type, 0, 4), op, list[0]) {
				if !c.Holds(t) {
					return op.Errorf("expected %s to be %v, found %v", name, c, t)
				}
			}
			return nil
		})
	})
}

// Derived is the rule that derive gives the type of one field from that of
// another, or nil if there is none. Formats and [Create] can then leave the first
// out. The description names the outcome, as in "its element type".
//
//go:noinline
func Derived(from, to, description string, derive func(ir.Type) ir.Type) Trait {
	return derived(from, to, description, derivation{one: derive})
}

// DerivedList is like [Derived] where all the types of a variadic field follow.
//
//go:noinline
func DerivedList(from, to, description string, derive func(ir.Type) []ir.Type) Trait {
	return derived(from, to, description, derivation{list: derive})
}

func derived(from, to, description string, how derivation) Trait {
	return relation("Derived", []string{from, to}, func(d *opDef, list []field) {
		how := how
		how.from, how.to = list[0], list[1]
		how.pairwise = d.arity(how.from) == Variadic && d.arity(how.to) == Variadic
		d.derivations = append(d.derivations, how)
		d.checks = append(d.checks, func(op *ir.Operation) error {
			source, found := d.appendTypes(make([]ir.Type, 0, 4), op, how.from), d.appendTypes(make([]ir.Type, 0, 4), op, how.to)
			if !how.pairwise && (len(source) == 0 || len(found) == 0 && how.list == nil) {
				return nil
			}
			want, ok := how.apply(make([]ir.Type, 0, 4), source, len(found))
			switch {
			case anyUnparsed(source):
			case !ok:
				return op.Errorf("expected %s to follow from %s as %s, but none follows from %v", to, from, description, slices.Clone(source))
			case !slices.Equal(want, found):
				return op.Errorf("expected %s to be %v, which follows from %s as %s, found %v", to, slices.Clone(want), from, description, slices.Clone(found))
			}
			return nil
		})
	})
}
