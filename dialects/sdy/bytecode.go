package sdy

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// A form is the way in which bytecode stores a parameter.
type form uint8

const (
	asText form = iota
	asNumber
	asNumbers
	asBool
	asAttribute
	asAttributes
	asOptionalAttribute
	asOptionalNumber
	asNothing // the parameter is an empty list
)

// A layout is a kind of attribute, and the form of each of its parameters.
type layout struct {
	kind  string
	forms []form
}

// layouts is indexed by the code that begins an attribute. Portable artifacts use it
// too, so the last two, which have unreduced axes, are written only where there are some.
var layouts = [...]layout{
	{"manual_axes", []form{asAttributes}},
	{"mesh_axis", []form{asText, asNumber}},
	{"mesh", []form{asAttributes, asNumbers}},
	{"sub_axis_info", []form{asNumber, asNumber}},
	{"axis_ref", []form{asText, asOptionalAttribute}},
	{"dimension_sharding", []form{asAttributes, asBool, asOptionalNumber}},
	{"sharding", []form{asAttribute, asAttributes, asAttributes, asNothing}},
	{"sharding_per_value", []form{asAttributes}},
	{"dim_mapping", []form{asNumbers}},
	{"tensor_mapping", []form{asAttributes}},
	{"op_sharding_rule", []form{asNumbers, asAttributes, asAttributes, asNumbers, asNumbers, asNumbers, asNumbers, asBool}},
	{"axis_ref_list", []form{asAttributes}},
	{"list_of_axis_ref_lists", []form{asAttributes}},
	{"all_to_all_param", []form{asAttributes, asNumber, asNumber}},
	{"all_to_all_param_list", []form{asAttributes}},
	unreducedCode:         {"sharding", []form{asAttribute, asAttributes, asAttributes, asAttributes}},
	unreducedPerValueCode: {"sharding_per_value", []form{asAttributes}},
}

const unreducedCode, unreducedPerValueCode = 15, 16

func readAttribute(d define.Decoder) ir.Attribute {
	code := d.Uint()
	if code >= uint64(len(layouts)) {
		return nil
	}
	var all []ir.Attribute
	for _, f := range layouts[code].forms {
		all = append(all, f.read(d))
	}
	return newAttribute(d.Context(), layouts[code].kind, all...)
}

func (f form) read(d define.Decoder) ir.Attribute {
	ctx := d.Context()
	switch f {
	case asText:
		return attr.StringOf(ctx, d.Text())
	case asNumber:
		return attr.I64(ctx, d.Int())
	case asNumbers:
		return attr.I64Array(ctx, define.ReadList(d, d.Int)...)
	case asBool:
		return attr.Bool(ctx, d.Bool())
	case asAttribute:
		return d.Attribute()
	case asAttributes:
		return attr.ArrayOf(ctx, define.ReadList(d, d.Attribute)...)
	case asOptionalAttribute:
		return d.OptionalAttribute()
	case asOptionalNumber:
		if n := d.Uint(); n&1 != 0 {
			return attr.I64(ctx, int64(n>>1))
		}
		return nil
	case asNothing:
	}
	return attr.ArrayOf(ctx)
}

func writeAttribute(e define.Encoder, a ir.Attribute) bool {
	kind := kindOf(a)
	code := slices.IndexFunc(layouts[:], func(l layout) bool { return l.kind == kind })
	isUnreduced := func(s Sharding) bool { return len(s.Unreduced) > 0 }
	switch {
	case code < 0:
		return false
	case isUnreduced(stored.Value[Sharding](a)):
		code = unreducedCode
	case slices.ContainsFunc(stored.Value[[]Sharding](a), isUnreduced):
		code = unreducedPerValueCode
	}
	e.Uint(uint64(code))
	for i, f := range layouts[code].forms {
		f.write(e, parameter(a, i))
	}
	return true
}

func (f form) write(e define.Encoder, a ir.Attribute) {
	switch f {
	case asText:
		e.Text(stored.String(a))
	case asNumber:
		e.Int(stored.Int[int64](a))
	case asNumbers:
		define.WriteList(e, stored.Numbers[int64](a), e.Int)
	case asBool:
		e.Bool(stored.Bool(a))
	case asAttribute:
		e.Attribute(a)
	case asAttributes:
		define.WriteList(e, a.(*attr.Array).Elements(), e.Attribute)
	case asOptionalAttribute:
		e.OptionalAttribute(a)
	case asOptionalNumber:
		e.Uint(stored.Int[uint64](a)<<1 | uint64(stored.Count(a)))
	case asNothing:
	}
}
