package symbol

import (
	"slices"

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
		if t := replace(r, node.Type()); t != node.Type() {
			return core.Node(attr.TypedStringOf(t, node.Value())).(N)
		}
		return n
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

// replaceAll is replace for each of a list, and reports whether any has changed.
func replaceAll[N core.Node](r *replacer, list []N) (changed bool) {
	for i, old := range list {
		list[i] = replace(r, old)
		changed = changed || core.Node(list[i]) != core.Node(old)
	}
	return changed
}

func (r *replacer) rebuild(n core.Node) core.Node {
	old := n
	n = core.Replace(n, func(a core.Attribute) core.Attribute { return replace(r, a) })
	if s, ok := n.(structure); ok && n == old {
		if r.record(n, n); replaceAll(r, s.Members()) {
			r.stuck = s
		}
	}
	if t, ok := n.(ir.Type); ok {
		return r.rebuildType(t)
	}
	return r.rebuildAttribute(n.(ir.Attribute))
}

func (r *replacer) rebuildAttribute(a ir.Attribute) ir.Attribute {
	switch ctx := a.Context(); a := a.(type) {
	case *attr.Array:
		if elements := a.Elements(); replaceAll(r, elements) {
			return attr.ArrayOf(ctx, elements...)
		}
	case *attr.Dictionary:
		entries := a.Entries()
		for i, e := range entries {
			entries[i].Value = replace(r, e.Value)
		}
		if !slices.Equal(entries, a.Entries()) {
			return attr.DictionaryOf(ctx, entries...)
		}
	case *attr.Distinct:
		if value := replace(r, a.Value()); value != a.Value() {
			return attr.NewDistinct(value)
		}
	case *attr.Type:
		if t := replace(r, a.Value()); t != a.Value() {
			return attr.TypeOf(t)
		}
	case *attr.Location:
		return attr.LocationOf(ctx, r.rebuildLocation(ctx, a.Value()))
	case *attr.Opaque:
		if body, t := r.replaceInText(ctx, a.Body()), replace(r, a.Type()); body != a.Body() || t != a.Type() {
			return attr.OpaqueOf(ctx, a.Dialect(), body, t)
		}
	case *attr.OpaqueDense:
		if t := replace(r, a.Type()); t != a.Type() {
			return attr.OpaqueDenseOf(t.(*types.Opaque), a.Literal())
		}
	case attr.Elements:
		if t := replace(r, a.ShapedType()); t != a.ShapedType() {
			return retyped(a, t)
		}
	}
	return a
}

// retyped returns the same elements with another type.
func retyped(a attr.Elements, t types.Shaped) ir.Attribute {
	switch a := a.(type) {
	case *attr.Dense:
		return attr.DenseOfRaw(t, a.Raw())
	case *attr.DenseStrings:
		return attr.DenseStringsOf(t, a.Values()...)
	case *attr.DenseResource:
		return attr.DenseResourceOf(t, a.Resource())
	case *attr.Sparse:
		return attr.SparseOf(t, a.Indices(), a.Values())
	}
	return a
}

func (r *replacer) rebuildLocation(ctx *ir.Context, loc ir.Location) ir.Location {
	parts, metadata := loc.Parts(), replace(r, loc.Metadata())
	for i, part := range parts {
		parts[i] = replace(r, attr.LocationOf(ctx, part)).Value()
	}
	if metadata == loc.Metadata() && slices.Equal(parts, loc.Parts()) {
		return loc
	}
	switch loc.Kind() {
	case ir.NameLocation:
		return ir.NameLoc(ctx, loc.Name(), parts[0])
	case ir.CallSiteLocation:
		return ir.CallSiteLoc(ctx, parts[0], parts[1])
	case ir.FusedLocation:
		return ir.FusedLoc(ctx, metadata, parts...)
	}
	return loc // an opaque one, which only its maker can rebuild
}

func (r *replacer) rebuildType(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *types.Opaque:
		if body := r.replaceInText(t.Context(), t.Body()); body != t.Body() {
			return types.OpaqueOf(t.Context(), t.Dialect(), body)
		}
	case *types.Function:
		if all, n := append(t.Inputs(), t.Results()...), t.NumInputs(); replaceAll(r, all) {
			return types.FunctionOf(t.Context(), all[:n], all[n:])
		}
	case *types.Tuple:
		if members := t.Types(); replaceAll(r, members) {
			return types.TupleOf(t.Context(), members...)
		}
	case *types.Vector:
		if element := replace(r, t.Element()); element != t.Element() {
			return types.ScalableVectorOf(element, t.Shape(), t.ScalableDims())
		}
	case *types.Tensor:
		if element, encoding := replace(r, t.Element()), replace(r, t.Encoding()); element != t.Element() || encoding != t.Encoding() {
			return types.TensorOf(element, t.Shape()...).WithEncoding(encoding)
		}
	case *types.UnrankedTensor:
		if element := replace(r, t.Element()); element != t.Element() {
			return types.UnrankedTensorOf(element)
		}
	case *types.MemRef:
		element, layout, space := replace(r, t.Element()), replace(r, t.Layout()), replace(r, t.MemorySpace())
		if element != t.Element() || layout != t.Layout() || space != t.MemorySpace() {
			return types.MemRefOf(element, t.Shape()...).WithLayout(layout).WithMemorySpace(space)
		}
	case *types.UnrankedMemRef:
		if element, space := replace(r, t.Element()), replace(r, t.MemorySpace()); element != t.Element() || space != t.MemorySpace() {
			return types.UnrankedMemRefOf(element, space)
		}
	}
	return t
}
