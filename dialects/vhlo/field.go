package vhlo

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A field says how VHLO stores one property of an op. VHLO leaves nothing out, has few
// kinds of attribute, and spreads a record over several properties of its own.
type field struct {
	name  string
	parts []part
	// split gives the parts of a valid op's property, which may be nil.
	split func(op *ir.Operation, a ir.Attribute) []ir.Attribute
	// join is the inverse. It gives nil for the default.
	join func(s *source) ir.Attribute
}

// A part is a property in VHLO.
type part struct {
	name string
	only int // the one revision of the op that has it, or 0 for all
}

// A source hands out the parts of a field in turn. They may be damaged.
type source struct {
	ctx   *ir.Context
	op    *ir.Operation
	parts []ir.Attribute // nil for those that the revision lacks
	bad   ir.Attribute   // one that was of the wrong kind
}

func (s *source) next() (a ir.Attribute) {
	a, s.parts = s.parts[0], s.parts[1:]
	return a
}

// expect returns a as an A, and notes if it is neither that nor nil.
func expect[A ir.Attribute](s *source, a ir.Attribute) A {
	found, ok := a.(A)
	if !ok && a != nil {
		s.bad = a
	}
	return found
}

func (s *source) number() int64 {
	if n := expect[*attr.Integer](s, s.next()); n != nil {
		return n.Int64()
	}
	return 0
}

func (s *source) numbers() []int64 { return elements[int64](s, s.next()) }

// maxSplat limits a list that is stored as one element. It is StableHLO's limit on ranks.
const maxSplat = 1 << 10

func elements[T int64 | bool](s *source, a ir.Attribute) []T {
	d := expect[*attr.Dense](s, a)
	if d == nil {
		return nil
	}
	if d.ShapedType().Rank() == 1 && (!d.IsSplat() || d.Len() <= maxSplat) {
		if values, err := attr.Values[T](d); err == nil {
			return values
		}
	}
	s.bad = a
	return nil
}

// single is a field of one part of the same name.
func single(name string, split func(op *ir.Operation, a ir.Attribute) ir.Attribute, join func(s *source, a ir.Attribute) ir.Attribute) field {
	return field{
		name, []part{{name: name}},
		func(op *ir.Operation, a ir.Attribute) []ir.Attribute { return []ir.Attribute{split(op, a)} },
		func(s *source) ir.Attribute {
			if a := s.next(); a != nil {
				return join(s, a)
			}
			return nil
		},
	}
}

// added returns f as a field that the first revision lacks.
func (f field) added() field {
	f.parts = slices.Clone(f.parts)
	for i := range f.parts {
		f.parts[i].only = 2
	}
	return f
}

func asIs(_ *ir.Operation, a ir.Attribute) ir.Attribute { return a }

func same(name string) field {
	return single(name, asIs, func(_ *source, a ir.Attribute) ir.Attribute { return a })
}

// or returns a or, if that is nil, the usual value.
func or(a, usual ir.Attribute) ir.Attribute {
	if a == nil {
		return usual
	}
	return a
}

// unless returns a, or nil if it is the usual value.
func unless(a, usual ir.Attribute) ir.Attribute {
	if a == usual {
		return nil
	}
	return a
}

// usually is a property that StableHLO leaves out where it has the usual value.
func usually(name string, usual func(*ir.Context) ir.Attribute) field {
	return single(name,
		func(op *ir.Operation, a ir.Attribute) ir.Attribute { return or(a, usual(op.Context())) },
		func(s *source, a ir.Attribute) ir.Attribute { return unless(a, usual(s.ctx)) })
}

func noText(ctx *ir.Context) ir.Attribute        { return attr.StringOf(ctx, "") }
func noItems(ctx *ir.Context) ir.Attribute       { return attr.ArrayOf(ctx) }
func noEntries(ctx *ir.Context) ir.Attribute     { return attr.DictionaryOf(ctx) }
func noNumbers(ctx *ir.Context) ir.Attribute     { return tensorOf(ctx, nil) }
func lastDimension(ctx *ir.Context) ir.Attribute { return attr.I64(ctx, -1) }

func noComparisonType(ctx *ir.Context) ir.Attribute { return stablehlo.ComparisonTypeAttrOf(ctx, 0) }

func defaultAccuracy(ctx *ir.Context) ir.Attribute {
	return stablehlo.ResultAccuracyAttrOf(ctx, stablehlo.ResultAccuracy{})
}

// precisions is left out if each is the default, however many there are.
func precisions() field {
	usual := func(ctx *ir.Context) ir.Attribute { return stablehlo.PrecisionAttrOf(ctx, stablehlo.PrecisionDefault) }
	return single("precision_config",
		func(op *ir.Operation, a ir.Attribute) ir.Attribute {
			return or(a, attr.ArrayOf(op.Context(), usual(op.Context()), usual(op.Context())))
		},
		func(s *source, a ir.Attribute) ir.Attribute {
			if list, ok := a.(*attr.Array); ok && !slices.ContainsFunc(list.Elements(), func(p ir.Attribute) bool { return p != usual(s.ctx) }) {
				return nil
			}
			return a
		})
}

func flag(name string) field {
	return usually(name, func(ctx *ir.Context) ir.Attribute { return attr.Bool(ctx, false) })
}

func unit(name string) field {
	return single(name,
		func(op *ir.Operation, a ir.Attribute) ir.Attribute { return attr.Bool(op.Context(), a != nil) },
		func(s *source, a ir.Attribute) ir.Attribute {
			return stored.OfFlag(s.ctx, expect[*attr.Integer](s, a) != nil && stored.Bool(a))
		})
}

func toSymbol(a ir.Attribute) ir.Attribute {
	if name, ok := a.(*attr.String); ok {
		return attr.SymbolRefOf(a.Context(), name.Value())
	}
	return a
}

func symbol(name string) field {
	return single(name, asIs, func(_ *source, a ir.Attribute) ir.Attribute { return toSymbol(a) })
}

func tensorOf(ctx *ir.Context, numbers []int64) ir.Attribute {
	return stored.OfTensor(types.I64(ctx), numbers)
}

func list(name string) field {
	return single(name, asIs, func(s *source, a ir.Attribute) ir.Attribute { return attr.I64Array(s.ctx, elements[int64](s, a)...) })
}

func optionalList(name string) field {
	return single(name,
		func(op *ir.Operation, a ir.Attribute) ir.Attribute { return or(a, noNumbers(op.Context())) },
		func(s *source, a ir.Attribute) ir.Attribute {
			return unless(attr.I64Array(s.ctx, elements[int64](s, a)...), attr.I64Array(s.ctx))
		})
}

// windowRank is the number of dimensions of op's window, which are all but so many of
// its first operand's.
func windowRank(op *ir.Operation, others int) int {
	return max(op.Operand(0).Type().(types.Shaped).Rank()-others, 0)
}

// uniform is a list for each dimension of a window, which is left out if all are the usual value.
func uniform[T int64 | bool](name string, others int, element func(*ir.Context) *types.Integer, usual T) field {
	return single(name,
		func(op *ir.Operation, a ir.Attribute) ir.Attribute {
			return or(a, attr.DenseArrayOf(element(op.Context()), slices.Repeat([]T{usual}, windowRank(op, others))))
		},
		func(s *source, a ir.Attribute) ir.Attribute {
			values := elements[T](s, a)
			if len(values) > 0 && !slices.ContainsFunc(values, func(v T) bool { return v != usual }) {
				return nil
			}
			return attr.DenseArrayOf(element(s.ctx), values)
		})
}

func ones(name string, others int) field { return uniform(name, others, types.I64, int64(1)) }
func reversal() field                    { return uniform("window_reversal", 2, types.I1, false) }

// windowOrOnes may be left out of an op, but is kept when it is read.
func windowOrOnes() field {
	f := ones("window_dimensions", 0)
	f.join = list(f.name).join
	return f
}

func padding(others int) field {
	return single("padding",
		func(op *ir.Operation, a ir.Attribute) ir.Attribute {
			n := windowRank(op, others)
			return or(a, attr.DenseOf(types.TensorOf(types.I64(op.Context()), int64(n), 2), make([]int64, 2*n)))
		},
		func(s *source, a ir.Attribute) ir.Attribute {
			if d, ok := a.(*attr.Dense); ok && d.IsSplat() && d.At(0) == ir.Attribute(attr.I64(s.ctx, 0)) {
				return nil
			}
			return a
		})
}

// unusedPadding is what the first dynamic_conv had beside the operand that takes its place.
func unusedPadding() field {
	f := padding(2)
	f.parts[0].only, f.join = 1, func(*source) ir.Attribute { return nil }
	return f
}

// channelID is a channel whose type is not stored, since it means nothing to a collective op.
func channelID() field {
	return field{"channel_handle", []part{{name: "channel_id"}},
		func(op *ir.Operation, a ir.Attribute) []ir.Attribute {
			return []ir.Attribute{attr.I64(op.Context(), stored.Value[stablehlo.ChannelHandle](a).Handle)}
		},
		func(s *source) ir.Attribute {
			if id := s.number(); id != 0 {
				return stablehlo.ChannelHandleAttrOf(s.ctx, stablehlo.ChannelHandle{Handle: id})
			}
			return nil
		},
	}
}

// typedCall is the api_version of a custom call whose backend_config is a dictionary.
const typedCall = 4

func isTypedCall(op *ir.Operation) bool {
	return stored.Int[int64](op.Property("api_version")) == typedCall
}

func backendConfig() field {
	return single("backend_config",
		func(op *ir.Operation, a ir.Attribute) ir.Attribute {
			if isTypedCall(op) {
				return or(a, noEntries(op.Context()))
			}
			return or(a, noText(op.Context()))
		},
		func(s *source, a ir.Attribute) ir.Attribute {
			return unless(unless(a, noText(s.ctx)), noEntries(s.ctx))
		})
}

func apiVersion() field {
	return single("api_version",
		func(op *ir.Operation, a ir.Attribute) ir.Attribute {
			return storeAs(apiVersionCode, or(a, attr.I32(op.Context(), 1)))
		},
		func(s *source, a ir.Attribute) ir.Attribute { return unless(a, attr.I32(s.ctx, 1)) })
}

func calledComputations() field {
	f := usually("called_computations", noItems)
	f.join = func(s *source) ir.Attribute {
		return unless(attr.ArrayOf(s.ctx, stored.List(expectList(s), toSymbol)...), noItems(s.ctx))
	}
	return f
}

func expectList(s *source) ir.Attribute { return stored.Of(expect[*attr.Array](s, s.next())) }

// layouts is one of two lists that an op has both or neither of.
func layouts(name, other string) field {
	f := usually(name, noItems)
	f.join = func(s *source) ir.Attribute {
		if a := s.next(); a != noItems(s.ctx) || or(s.op.Property(other), a) != a {
			return a
		}
		return nil
	}
	return f
}

// compositeVersion has 32 bits, but where it is absent a zero of 64 is stored.
func compositeVersion() field {
	f := usually("version", func(ctx *ir.Context) ir.Attribute { return attr.I64(ctx, 0) })
	f.join = func(s *source) ir.Attribute { return unless(unless(s.next(), attr.I64(s.ctx, 0)), attr.I32(s.ctx, 0)) }
	return f
}
