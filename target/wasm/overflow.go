package wasm

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// An overflow tells whether an operation on integers of a width has wrapped to give its result.
type overflow func(f *function, width int, x, y, result *ssa.Value) *ssa.Value

// overflowOf is for names such as sadd, whose first letter tells the sign. It is nil for any other.
func overflowOf(name string) overflow {
	negative := func(f *function, width int, v *ssa.Value) *ssa.Value {
		return f.compare(ssa.LtS, width, v, f.Int(v.Type, 0))
	}
	return map[string]overflow{
		"uadd": func(f *function, _ int, x, _, result *ssa.Value) *ssa.Value { return f.Op(ssa.LtU, result, x) },
		"usub": func(f *function, _ int, x, y, _ *ssa.Value) *ssa.Value { return f.Op(ssa.LtU, x, y) },
		"sadd": func(f *function, width int, x, y, result *ssa.Value) *ssa.Value {
			return negative(f, width, f.Op(ssa.And, f.Op(ssa.Xor, x, result), f.Op(ssa.Xor, y, result)))
		},
		"ssub": func(f *function, width int, x, y, result *ssa.Value) *ssa.Value {
			return negative(f, width, f.Op(ssa.And, f.Op(ssa.Xor, x, result), f.Op(ssa.Xor, x, y)))
		},
		"ushl": func(f *function, _ int, x, y, result *ssa.Value) *ssa.Value {
			return f.Op(ssa.Ne, f.Op(ssa.ShrU, result, y), x)
		},
		"sshl": func(f *function, width int, x, y, result *ssa.Value) *ssa.Value {
			return f.Op(ssa.Ne, f.Op(ssa.ShrS, f.signed(result, width), y), f.signed(x, width))
		},
		"umul": func(f *function, width int, x, y, result *ssa.Value) *ssa.Value {
			return f.productWraps(width, x, y, result, false)
		},
		"smul": func(f *function, width int, x, y, result *ssa.Value) *ssa.Value {
			return f.productWraps(width, x, y, result, true)
		},
	}[name]
}

func (f *function) productWraps(width int, x, y, result *ssa.Value, signed bool) *ssa.Value {
	if x.Type.IsVector() {
		f.Lacking = true
		return x
	}
	wide, own := numberShape(128), numberShape(width)
	extended := func(v *ssa.Value) []*ssa.Value { return f.resize(own, wide, []*ssa.Value{v}, signed) }
	return f.compareLimbs(ssa.Ne, wide, f.applyToLimbs("mul", wide, append(extended(x), extended(y)...)), extended(result))
}

func saturating(name string) computation {
	wrapping, wraps := integerOperation(name[1:]), overflowOf(name)
	return func(f *function, width int, x []*ssa.Value) *ssa.Value {
		result, t := wrapping(f, width, x), x[0].Type
		limit := f.Int(t, 0)
		if name[0] == 's' {
			limit = f.Select(f.compare(ssa.LtS, width, x[0], limit), f.Const(t, 1<<(width-1)), f.Const(t, 1<<(width-1)-1))
		} else if name != "usub" {
			limit = f.trimmed(f.Int(t, -1), width)
		}
		return f.Select(wraps(f, width, x[0], x[1], result), limit, result)
	}
}

func withOverflow(name string) handler {
	wrapping, wraps := operationNamed(name[1:]), overflowOf(name)
	flag := operation{name + ".overflow", func(f *function, width int, x []*ssa.Value) *ssa.Value {
		return wraps(f, width, x[0], x[1], wrapping.compute(f, width, x))
	}}
	return func(f *function, op *ir.Operation) {
		members, x, y := f.shape(op.Result(0)).members, f.parts(op.Operand(0)), f.parts(op.Operand(1))
		in := f.shape(op.Operand(0))
		if len(members) != 2 || members[0].shape != in || members[1].parts != max(in.count, 1) {
			f.refuse("expected the result to be the value and a flag")
		}
		f.give(append(f.apply(wrapping, in, in, x, y).parts, f.apply(flag, in, members[1].shape, x, y).parts...)...)
	}
}
