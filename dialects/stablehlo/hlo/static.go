package hlo

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// A twin is a static op that is being made to take the place of a dynamic one.
type twin struct {
	b     *ir.Builder
	of    *ir.Operation
	r     *refiner
	kind  *ir.OpName
	parts ir.Parts
	// unknown tells that an operand which must become a property is no constant.
	unknown bool
}

// statics has the way to make the twin of each dynamic op, and of each custom call by which
// JAX stands in for one that StableHLO lacks.
var statics = map[string]func(t *twin){
	"stablehlo.dynamic_iota":             func(t *twin) { t.shaped("stablehlo.iota", 0) },
	"stablehlo.dynamic_reshape":          func(t *twin) { t.shaped("stablehlo.reshape", 1) },
	"stablehlo.dynamic_broadcast_in_dim": func(t *twin) { t.shaped("stablehlo.broadcast_in_dim", 1) },
	"stablehlo.dynamic_pad": func(t *twin) {
		t.listed("stablehlo.pad", 2, "edge_padding_low", "edge_padding_high", "interior_padding")
	},
	"stablehlo.dynamic_gather":     func(t *twin) { t.listed("stablehlo.gather", 2, "slice_sizes") },
	"stablehlo.real_dynamic_slice": (*twin).slice,
	"stablehlo.dynamic_conv": func(t *twin) {
		t.listed("stablehlo.convolution", 2)
		t.padding(2)
	},
	"@stablehlo.dynamic_reduce_window":     (*twin).reduceWindow,
	"@stablehlo.dynamic_rng_bit_generator": func(t *twin) { t.shaped("stablehlo.rng_bit_generator", 1) },
	"@stablehlo.dynamic_top_k": func(t *twin) {
		t.of.Context().Load(chlo.Dialect)
		t.listed("chlo.top_k", 1)
		t.set("k", t.number(1))
	},
	"@stablehlo.dynamic_approx_top_k": (*twin).approximateTopK,
}

// kindName returns the name of op or, for a custom call, @ and its target.
func kindName(op *ir.Operation) string {
	if target := targetOf(op); target != "" {
		return "@" + target
	}
	return op.Name()
}

// makeStatic replaces a dynamic op with its twin, whose result types are yet to be inferred.
// It returns any other op as it is.
func (r *refiner) makeStatic(op *ir.Operation) (*ir.Operation, error) {
	build := statics[kindName(op)]
	if build == nil {
		return op, nil
	}
	if err := takeShapeOperands(op); err != nil {
		return nil, err
	}
	t := twin{b: r.before(op), of: op, r: r}
	if build(&t); t.unknown {
		return nil, op.Errorf("expected the shapes of the arguments to decide its sizes")
	}
	static := t.b.Create(t.kind, t.parts)
	op.ReplaceAllUses(static.Results()...)
	op.Erase()
	return static, verify.Op(static)
}

func numbersOf(v *ir.Value) []int64 { return stored.Numbers[int64](stored.Of(sizesOf(v))) }

func (t *twin) numbers(i int) (numbers []int64) {
	if i >= 0 && i < t.of.NumOperands() {
		numbers = numbersOf(t.of.Operand(i))
	}
	t.unknown = t.unknown || numbers == nil
	return numbers
}

func (t *twin) number(i int) ir.Attribute {
	numbers := t.numbers(i)
	t.unknown = t.unknown || len(numbers) != 1
	return attr.I64(t.b.Context(), append(numbers, 0)[0])
}

func (t *twin) set(name string, value ir.Attribute) {
	t.parts.Properties = append(slices.DeleteFunc(t.parts.Properties, func(p ir.NamedAttribute) bool { return p.Name == name }),
		ir.NamedAttribute{Name: name, Value: value})
}

// listed begins an op that keeps the first n operands, and has the next as the named lists.
func (t *twin) listed(kind string, n int, names ...string) {
	t.kind = t.b.Context().OpName(kind)
	t.parts = partsOf(t.of, t.kind)
	t.parts.Operands = t.parts.Operands[:min(max(n, 0), len(t.parts.Operands))]
	for i, name := range names {
		t.set(name, attr.I64Array(t.b.Context(), t.numbers(n+i)...))
	}
}

// shaped begins an op that keeps the first n operands. The next is the shape of its last result.
func (t *twin) shaped(kind string, n int) {
	t.listed(kind, n)
	last := len(t.parts.Results) - 1
	if last < 0 || !isDynamic(t.parts.Results[last]) {
		return
	}
	sizes := t.numbers(n)
	if t.unknown = t.unknown || len(sizes) > 0 && slices.Min(sizes) < 0; !t.unknown {
		t.parts.Results[last] = types.TensorOf(types.ElementOf(t.parts.Results[last]), sizes...)
	}
}

func (t *twin) padding(i int) {
	pairs := t.numbers(i)
	t.set("padding", attr.DenseOf(types.TensorOf(types.I64(t.b.Context()), int64(len(pairs)/2), 2), pairs))
}

// slice makes a slice or, if only the sizes are known and not where it starts, a dynamic_slice.
func (t *twin) slice() {
	start, limit := t.of.Operand(1), t.of.Operand(2)
	if numbersOf(start) != nil {
		t.listed("stablehlo.slice", 1, "start_indices", "limit_indices", "strides")
		return
	}
	t.listed("stablehlo.dynamic_slice", 1)
	var sizes []int64
	if sum, ok := ir.As[stablehlo.AddOp](limit.DefiningOp()); ok && sum.Lhs() == start {
		sizes = numbersOf(sum.Rhs())
	} else if ok && sum.Rhs() == start {
		sizes = numbersOf(sum.Lhs())
	}
	t.unknown = slices.ContainsFunc(t.numbers(3), func(stride int64) bool { return stride != 1 }) || t.unknown || sizes == nil
	t.set("slice_sizes", attr.I64Array(t.b.Context(), sizes...))
	for i := range int64(len(sizes)) {
		t.parts.Operands = append(t.parts.Operands, stablehlo.ReshapeTo(t.b, stablehlo.Slice(t.b, start, []int64{i}, []int64{i + 1}, []int64{1})))
	}
}

// reduceWindow takes inputs, initial values and five lists. The body is a function.
func (t *twin) reduceWindow() {
	n := t.of.NumOperands() - 5
	t.listed("stablehlo.reduce_window", n, "window_dimensions", "window_strides", "base_dilations", "window_dilations")
	t.padding(n + 4)
	names := stored.List(t.of.Property("called_computations"), stored.String)
	if len(names) != 1 || !isPlain(t.r.table.Lookup(names[0])) {
		t.unknown = true
		return
	}
	body := t.r.table.Lookup(names[0]).Region(0).Clone(nil)
	end := body.Entry().Last()
	t.b.Within(body.Entry(), func() { stablehlo.Return(t.b, end.Operands()...) })
	end.Erase()
	t.parts.Regions = []*ir.Region{body}
}

// approximateTopK moves the last operand, k, into the configuration of XLA's own target.
func (t *twin) approximateTopK() {
	const config = "mhlo.backend_config"
	ctx, last := t.b.Context(), t.of.NumOperands()-1
	entries := append(stored.As[*attr.Dictionary](t.of.Attribute(config)).Entries(), ir.NamedAttribute{Name: "top_k", Value: t.number(last)})
	t.of.SetAttribute(config, attr.DictionaryOf(ctx, entries...))
	keepOperands(t.of, max(last, 0))
	t.listed(t.of.Name(), last)
	t.set("call_target_name", attr.StringOf(ctx, "ApproxTopK"))
}
