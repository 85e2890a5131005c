package irdl

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
)

// A base is the name of a kind of type or attribute, with its sigil: "!builtin.integer".

// builtinBases returns the test for each builtin base but the floats, each format of which
// is a base of its own.
var builtinBases = sync.OnceValue(func() map[string]func(any) bool {
	return map[string]func(any) bool{
		"!builtin.complex":                  isA[*types.Complex],
		"!builtin.function":                 isA[*types.Function],
		"!builtin.graph":                    func(any) bool { return false }, // no text spells one
		"!builtin.index":                    isA[*types.IndexType],
		"!builtin.integer":                  isA[*types.Integer],
		"!builtin.memref":                   isA[*types.MemRef],
		"!builtin.none":                     isA[*types.NoneType],
		"!builtin.opaque":                   isA[*types.Opaque],
		"!builtin.tensor":                   isA[*types.Tensor],
		"!builtin.tuple":                    isA[*types.Tuple],
		"!builtin.unranked_memref":          isA[*types.UnrankedMemRef],
		"!builtin.unranked_tensor":          isA[*types.UnrankedTensor],
		"!builtin.vector":                   isA[*types.Vector],
		"#builtin.affine_map":               isA[*affinemap.Map],
		"#builtin.array":                    isA[*attr.Array],
		"#builtin.call_site_loc":            isLocation(ir.CallSiteLocation),
		"#builtin.dense_array":              isA[*attr.DenseArray],
		"#builtin.dense_int_or_fp_elements": isA[*attr.Dense],
		"#builtin.dense_resource_elements":  isA[*attr.DenseResource],
		"#builtin.dense_string_elements":    isA[*attr.DenseStrings],
		"#builtin.dictionary":               isA[*attr.Dictionary],
		"#builtin.distinct":                 isA[*attr.Distinct],
		"#builtin.file_line_range":          isLocation(ir.FileLocation),
		"#builtin.float":                    isA[*attr.Float],
		"#builtin.fused_loc":                isLocation(ir.FusedLocation),
		"#builtin.integer":                  isA[*attr.Integer],
		"#builtin.integer_set":              isA[*affinemap.Set],
		"#builtin.name_loc":                 isLocation(ir.NameLocation),
		"#builtin.opaque":                   isA[*attr.Opaque],
		"#builtin.opaque_loc":               isLocation(ir.OpaqueLocation),
		"#builtin.sparse_elements":          isA[*attr.Sparse],
		"#builtin.strided_layout":           isA[*attr.Strided],
		"#builtin.string":                   isA[*attr.String],
		"#builtin.symbol_ref":               isA[*attr.SymbolRef],
		"#builtin.type":                     isA[*attr.Type],
		"#builtin.unit":                     isA[*attr.UnitAttr],
		"#builtin.unknown_loc":              isLocation(ir.UnknownLocation),
	}
})

func isA[T any](subject any) bool {
	_, ok := subject.(T)
	return ok
}

func isLocation(kind ir.LocationKind) func(any) bool {
	return func(subject any) bool {
		location, ok := subject.(*attr.Location)
		return ok && location.Value().Kind() == kind
	}
}

// hasBase reports whether a, or the type that it holds, has the base. Nothing has the base "".
func hasBase(a ir.Attribute, base string) bool {
	var subject any = a
	if t, holdsType := a.(*attr.Type); holdsType && strings.HasPrefix(base, "!") {
		subject = t.Value()
	} else if !strings.HasPrefix(base, "#") {
		return false
	}
	switch subject := subject.(type) {
	case define.Instance:
		return define.NameOf(subject) == base[1:]
	case *types.Float:
		return base == "!builtin."+subject.String()
	}
	test := builtinBases()[base]
	return test != nil && test(subject)
}

func isBuiltinBase(ctx *ir.Context, base string) bool {
	t, _ := parser.ParseType(ctx, strings.TrimPrefix(base, "!builtin."))
	return builtinBases()[base] != nil || isA[*types.Float](t) && hasBase(attr.TypeOf(t), base)
}

// declares reports whether a dialect, which may be nil, has the base.
func declares(d *define.Dialect, base string) bool {
	_, name, _ := strings.Cut(base, ".")
	switch {
	case d == nil:
		return false
	case base[0] == '!':
		return slices.ContainsFunc(d.Types, func(t define.Type) bool { return t.Name == name })
	}
	return slices.ContainsFunc(d.Attributes, func(a define.Attribute) bool { return a.Name == name })
}
