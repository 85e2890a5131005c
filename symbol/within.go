package symbol

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A replacer finds the references within attributes and types, at any depth, and
// rebuilds what holds those that it replaces. It enters a shared part once.
type replacer struct {
	reference func(*attr.SymbolRef) *attr.SymbolRef
	clean     map[core.Node]bool      // what holds no reference, as most do
	done      map[core.Node]core.Node // the rest
	met       int                     // rises with each reference
	stuck     ir.Type                 // one that should have been rebuilt, and cannot be
}

// replace returns n with its references replaced. Nil stays nil.
func replace[N core.Node](r *replacer, n N) N {
	switch node := core.Node(n).(type) {
	case nil, *attr.Integer, *attr.Float, *attr.DenseArray, *attr.UnitAttr, *types.Integer, *types.Float, *types.IndexType, *types.NoneType:
		return n
	case *attr.SymbolRef:
		r.met++
		return core.Node(r.reference(node)).(N)
	case *attr.String:
		if _, untyped := node.Type().(*types.NoneType); untyped {
			return n
		}
	}
	return r.enter(n).(N)
}

func (r *replacer) enter(n core.Node) core.Node {
	if r.clean[n] {
		return n
	}
	if rebuilt, ok := r.done[n]; ok {
		r.met++
		return rebuilt
	}
	if r.clean == nil {
		r.clean = make(map[core.Node]bool)
	}
	before := r.met
	rebuilt := r.rebuild(n)
	if r.met == before {
		r.clean[n] = true
	} else {
		r.record(n, rebuilt)
	}
	return rebuilt
}

func (r *replacer) record(n, rebuilt core.Node) {
	if r.done == nil {
		r.done = make(map[core.Node]core.Node)
	}
	r.done[n] = rebuilt
}

// A structure is a type whose members need be no part of its identity, as in a
// struct that is known by its name and may hold itself.
type structure interface {
	ir.Type
	Members() []ir.Type
}

func (r *replacer) inType(t ir.Type) ir.Type                { return replace(r, t) }
func (r *replacer) inAttribute(a ir.Attribute) ir.Attribute { return replace(r, a) }

func (r *replacer) rebuild(old core.Node) core.Node {
	n := attr.ReplaceParts(old, r.inType, r.inAttribute)
	switch n := n.(type) {
	case structure:
		if n == old {
			r.record(n, n)
			for _, member := range n.Members() {
				if replace(r, member) != member {
					r.stuck = n
				}
			}
		}
	case *attr.Opaque:
		if body := r.replaceInText(n.Context(), n.Body()); body != n.Body() {
			return attr.OpaqueOf(n.Context(), n.Dialect(), body, n.Type())
		}
	case *types.Opaque:
		if body := r.replaceInText(n.Context(), n.Body()); body != n.Body() {
			return types.OpaqueOf(n.Context(), n.Dialect(), body)
		}
	case interface{ Context() *ir.Context }:
		return core.EditText(n.(core.Node), func(text string) string { return r.replaceInText(n.Context(), text) })
	}
	return n
}
