package attr

import (
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Replacer replaces types and attributes wherever they occur within others, and
// rebuilds what holds them. It works from the inside out, and meets each distinct one
// once. It is for one goroutine.
//
// It leaves the type of a number as it is, and that of elements unless the new one has
// as many of the same element type, since the bits would mean something else. Replace
// such a constant whole.
type Replacer struct {
	// Type and Attribute return what is to take the place of their argument, whose own
	// parts have been replaced. That may be the argument. Either may be nil.
	Type      func(ir.Type) ir.Type
	Attribute func(ir.Attribute) ir.Attribute

	done map[core.Node]core.Node
}

// InType returns t with the replacements made.
func (r *Replacer) InType(t ir.Type) ir.Type { return replaceOnce(r, t, r.Type) }

// InAttribute returns a with the replacements made.
func (r *Replacer) InAttribute(a ir.Attribute) ir.Attribute { return replaceOnce(r, a, r.Attribute) }

// InOp makes the replacements in the properties, attributes, results and block
// arguments of root and of all the ops within it.
func (r *Replacer) InOp(root *ir.Operation) {
	for op := range root.Walk() {
		for name, value := range op.Properties() {
			if other := r.InAttribute(value); other != value {
				op.SetProperty(name, other)
			}
		}
		for name, value := range op.Attributes() {
			if other := r.InAttribute(value); other != value {
				op.SetAttribute(name, other)
			}
		}
		values := op.Results()
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				values = append(values, b.Args()...)
			}
		}
		for _, v := range values {
			v.SetType(r.InType(v.Type()))
		}
	}
}

func replaceOnce[N core.Node](r *Replacer, n N, replace func(N) N) N {
	if core.IsNil(n) {
		return n
	}
	if known, ok := r.done[n]; ok {
		return known.(N)
	}
	other := ReplaceParts(n, r.InType, r.InAttribute)
	if replace != nil {
		other = replace(other)
	}
	if r.done == nil {
		r.done = make(map[core.Node]core.Node)
	}
	r.done[n] = other
	return other
}

// ReplaceParts is one step of a [Replacer]: it returns the type or attribute n with the
// results of the two functions in place of those that lie directly within it.
func ReplaceParts[N core.Node](n N, inType func(ir.Type) ir.Type, inAttribute func(ir.Attribute) ir.Attribute) N {
	p := parts{inType, inAttribute}
	switch rebuilt := core.Replace(n, func(a core.Attribute) core.Attribute { return inAttribute(a.(ir.Attribute)) }).(type) {
	case ir.Type:
		return p.ofType(rebuilt).(N)
	case ir.Attribute:
		return p.ofAttribute(rebuilt).(N)
	}
	return n
}

// parts rebuilds the builtin types and attributes.
type parts struct {
	inType      func(ir.Type) ir.Type
	inAttribute func(ir.Attribute) ir.Attribute
}

func (p parts) optional(a ir.Attribute) ir.Attribute {
	if a == nil {
		return nil
	}
	return p.inAttribute(a)
}

// replaceEach replaces each item of a list, and reports whether any has changed.
func replaceEach[N comparable](list []N, replace func(N) N) (changed bool) {
	for i, old := range list {
		list[i] = replace(old)
		changed = changed || list[i] != old
	}
	return changed
}

func (p parts) ofAttribute(a ir.Attribute) ir.Attribute {
	switch ctx := a.Context(); a := a.(type) {
	case *String:
		if t := p.inType(a.Type()); t != a.Type() {
			return TypedStringOf(t, a.Value())
		}
	case *Array:
		if elements := a.Elements(); replaceEach(elements, p.inAttribute) {
			return ArrayOf(ctx, elements...)
		}
	case *Dictionary:
		inEntry := func(e ir.NamedAttribute) ir.NamedAttribute {
			return ir.NamedAttribute{Name: e.Name, Value: p.inAttribute(e.Value)}
		}
		if entries := a.Entries(); replaceEach(entries, inEntry) {
			return DictionaryOf(ctx, entries...)
		}
	case *Distinct:
		if value := p.optional(a.Value()); value != a.Value() {
			return NewDistinct(value)
		}
	case *Type:
		if t := p.inType(a.Value()); t != a.Value() {
			return TypeOf(t)
		}
	case *Location:
		return LocationOf(ctx, p.ofLocation(ctx, a.Value()))
	case *Opaque:
		if t := a.Type(); t != nil {
			if t = p.inType(t); t != a.Type() {
				return OpaqueOf(ctx, a.Dialect(), a.Body(), t)
			}
		}
	case *OpaqueDense:
		if t, ok := p.inType(a.Type()).(*types.Opaque); ok {
			return OpaqueDenseOf(t, a.Literal())
		}
	case Elements:
		if t, ok := p.inType(a.ShapedType()).(types.Shaped); ok && t != a.ShapedType() {
			return retyped(a, t)
		}
	}
	return a
}

// retyped returns the same elements with another type, if that can hold them.
func retyped(a Elements, t types.Shaped) ir.Attribute {
	old := a.ShapedType()
	if strings, ok := a.(*DenseStrings); ok && slices.Equal(t.Shape(), old.Shape()) {
		return DenseStringsOf(t, strings.Values()...)
	}
	_, number := types.Width(old.Element())
	if number && t.Element() != old.Element() || !t.HasRank() || !slices.Equal(t.Shape(), old.Shape()) {
		return a
	}
	switch a := a.(type) {
	case *Dense:
		if t.Element() == old.Element() {
			return DenseOfRaw(t, a.Raw())
		}
	case *DenseResource:
		return DenseResourceOf(t, a.Resource())
	case *Sparse:
		return SparseOf(t, a.Indices(), a.Values())
	}
	return a
}

func (p parts) ofLocation(ctx *ir.Context, loc ir.Location) ir.Location {
	inner, metadata := loc.Parts(), p.optional(loc.Metadata())
	changed := replaceEach(inner, func(part ir.Location) ir.Location {
		if other, ok := p.inAttribute(LocationOf(ctx, part)).(*Location); ok {
			return other.Value()
		}
		return part
	})
	if !changed && metadata == loc.Metadata() {
		return loc
	}
	switch loc.Kind() {
	case ir.NameLocation:
		return ir.NameLoc(ctx, loc.Name(), inner[0])
	case ir.CallSiteLocation:
		return ir.CallSiteLoc(ctx, inner[0], inner[1])
	case ir.FusedLocation:
		return ir.FusedLoc(ctx, metadata, inner...)
	}
	return loc // an opaque one, which only its maker can rebuild
}

func (p parts) ofType(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *types.Function:
		if all, n := append(t.Inputs(), t.Results()...), t.NumInputs(); replaceEach(all, p.inType) {
			return types.FunctionOf(t.Context(), all[:n], all[n:])
		}
	case *types.Tuple:
		if members := t.Types(); replaceEach(members, p.inType) {
			return types.TupleOf(t.Context(), members...)
		}
	case *types.Complex:
		if element := p.inType(t.Element()); element != t.Element() {
			return types.ComplexOf(element)
		}
	case *types.Vector:
		if element := p.inType(t.Element()); element != t.Element() {
			return types.ScalableVectorOf(element, t.Shape(), t.ScalableDims())
		}
	case *types.Tensor:
		if element, encoding := p.inType(t.Element()), p.optional(t.Encoding()); element != t.Element() || encoding != t.Encoding() {
			return types.TensorOf(element, t.Shape()...).WithEncoding(encoding)
		}
	case *types.UnrankedTensor:
		if element := p.inType(t.Element()); element != t.Element() {
			return types.UnrankedTensorOf(element)
		}
	case *types.MemRef:
		element, arrangement, space := p.inType(t.Element()), p.optional(t.Layout()), p.optional(t.MemorySpace())
		if element != t.Element() || arrangement != t.Layout() || space != t.MemorySpace() {
			return types.MemRefOf(element, t.Shape()...).WithLayout(arrangement).WithMemorySpace(space)
		}
	case *types.UnrankedMemRef:
		if element, space := p.inType(t.Element()), p.optional(t.MemorySpace()); element != t.Element() || space != t.MemorySpace() {
			return types.UnrankedMemRefOf(element, space)
		}
	}
	return t
}
