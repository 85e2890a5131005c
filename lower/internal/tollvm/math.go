package tollvm

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func (l *Lowering) mathPatterns() []convert.Pattern {
	intrinsics := map[string]string{"absf": "intr.fabs", "powf": "intr.pow"}
	for _, name := range []string{
		"acos", "asin", "atan", "atan2", "ceil", "copysign", "cos", "cosh", "ctpop", "exp", "exp2", "floor", "fma",
		"log", "log10", "log2", "round", "roundeven", "sin", "sinh", "sqrt", "tan", "tanh", "trunc",
	} {
		intrinsics[name] = "intr." + name
	}
	patterns := append(l.twins("math", intrinsics),
		l.computed("math.absi", func(t ir.Type, x []*ir.Value) *ir.Value { return llvm.IntrAbs(l.b, t, x[0], false) }),
		l.computed("math.ctlz", func(_ ir.Type, x []*ir.Value) *ir.Value { return llvm.IntrCtlz(l.b, x[0], false) }),
		l.computed("math.cttz", func(_ ir.Type, x []*ir.Value) *ir.Value { return llvm.IntrCttz(l.b, x[0], false) }),
		l.computed("math.rsqrt", func(t ir.Type, x []*ir.Value) *ir.Value {
			one := l.uniform(t, attr.FloatOf(types.ElementOf(t), 1))
			return l.flagged(llvm.FDiv(l.b, one, l.flagged(llvm.IntrSqrt(l.b, x[0]))))
		}),
		l.computed("math.sincos",
			func(_ ir.Type, x []*ir.Value) *ir.Value { return l.flagged(llvm.IntrSin(l.b, x[0])) },
			func(_ ir.Type, x []*ir.Value) *ir.Value { return l.flagged(llvm.IntrCos(l.b, x[0])) }),
	)
	for _, name := range []string{"acosh", "asinh", "atanh", "cbrt", "erf", "erfc", "expm1", "log1p"} {
		patterns = append(patterns, l.named("math."+name, func(op *ir.Operation) bool { return l.libm(name, op) }))
	}
	return patterns
}

// libm lowers an op that LLVM has no intrinsic for to a call of C's function for each element.
func (l *Lowering) libm(name string, op *ir.Operation) bool {
	if t, ok := op.Result(0).Type().(*types.Vector); ok && t.IsScalable() {
		return l.r.Decline("libm has no %s for scalable vectors", name)
	}
	if !l.canCompute(op) {
		return false
	}
	scalar := types.ElementOf(op.Result(0).Type())
	wide := scalar
	if widthOf(scalar) < 32 {
		wide = types.F32(l.ctx)
	}
	name += map[int]string{32: "f", 80: "l", 128: "f128"}[widthOf(wide)]
	if l.module().symbols[name].defined {
		return l.r.Decline("it needs libm's %s, and the module defines a symbol of that name", name)
	}
	call := func(x *ir.Value) *ir.Value {
		if wide == scalar {
			return l.callRuntime(name, wide, x)
		}
		return llvm.FPTrunc(l.b, scalar, l.callRuntime(name, wide, llvm.FPExt(l.b, wide, x)))
	}
	return l.byRows(func(t ir.Type, x []*ir.Value) *ir.Value {
		row, ok := t.(*types.Vector)
		if !ok {
			return call(x[0])
		}
		elements := make([]*ir.Value, lanes(row))
		for i := range elements {
			elements[i] = call(l.lane(x[0], int64(i)))
		}
		return l.rowOf(t, elements)
	})
}
