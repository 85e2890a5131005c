package graph

import (
	"strings"

	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/types"
)

func addElementwise(t table) {
	t.share("stablehlo", kernel.Elementwise, expressed(named))
	t.share("chlo", `_asin_acos_kernel acos acosh asin asinh atan atanh bessel_i1e conj cosh digamma erf erf_inv erfc
		is_inf is_neg_inf is_pos_inf lgamma mulhi next_after polygamma sinh square tan zeta`, expressed(named))
	for name := range strings.FieldsSeq(`add and atan2 complex divide maximum minimum multiply next_after or polygamma
		power remainder select shift_left shift_right_arithmetic shift_right_logical subtract xor zeta`) {
		t["chlo.broadcast_"+name] = broadcasting(func(o *operation) []*value { return o.apply(name) })
	}
	t.share("stablehlo", "convert uniform_quantize uniform_dequantize", func(o *operation) []*value {
		return []*value{o.convert(o.args[0], o.types[0].Element())}
	})
	on(t, expressed, func(o *operation, op stablehlo.CompareOp) []*value {
		kind, _ := op.CompareType()
		return o.compare(op.ComparisonDirection(), kind)
	})
	on(t, broadcasting, func(o *operation, op chlo.BroadcastCompareOp) []*value {
		kind, _ := op.CompareType()
		return o.compare(op.ComparisonDirection(), kind)
	})
	on(t, expressed, func(o *operation, op stablehlo.ReducePrecisionOp) []*value {
		exponent, mantissa := int(op.ExponentBits()), int(op.MantissaBits())
		return o.elementwise(func(f *kernel.Formula, x []kernel.Term) kernel.Term {
			return f.ReducePrecision(x[0], exponent, mantissa)
		})
	})
	t["stablehlo.bitcast_convert"] = func(o *operation) []*value {
		e := o.element()
		if kernel.CanBitcast(o.args[0].element, e) && sameShape(o.args[0], &value{t: o.types[0]}) {
			return o.elementwise(func(f *kernel.Formula, x []kernel.Term) kernel.Term { return f.Bitcast(x[0], e) })
		}
		return o.whole(func(m *machine, x []*array) *array { return m.Bitcast(x[0], e) })
	}
}

func (o *operation) elementwise(term func(f *kernel.Formula, x []kernel.Term) kernel.Term) []*value {
	return []*value{o.each(o.types[0], term, o.args...)}
}

// named is the meaning of an op that the kernels know by its name.
func named(o *operation) []*value {
	_, name, _ := strings.Cut(o.op.Name(), ".")
	return o.apply(name)
}

func (o *operation) apply(name string) []*value {
	return o.elementwise(func(f *kernel.Formula, x []kernel.Term) kernel.Term { return f.Apply(name, x...) })
}

func (o *operation) compare(direction stablehlo.ComparisonDirection, kind stablehlo.ComparisonType) []*value {
	return o.elementwise(func(f *kernel.Formula, x []kernel.Term) kernel.Term {
		return f.Compare(kernel.Direction(direction), kernel.Comparison(kind), x[0], x[1])
	})
}

// broadcasting is like expressed, and also gives the meaning operands of one shape.
func broadcasting(m meaning) meaning {
	return expressed(func(o *operation) []*value {
		dims, list := kernel.Ints(stored.Numbers[int64](o.op.Property("broadcast_dimensions"))), make([]types.Shaped, len(o.args))
		for i, v := range o.args {
			list[i] = withElement(o.types[0], v.t.Element())
		}
		o.args = o.node(o.args, list, func(c *call) []*array { return kernel.BroadcastTogether(c.args, dims) })
		return m(o)
	})
}
