package tollvm

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// twins returns the patterns for the elementwise ops of a dialect that llvm has under other names.
func (l *Lowering) twins(dialect string, names map[string]string) (patterns []convert.Pattern) {
	for from, to := range names {
		var name *ir.OpName
		create := func(t ir.Type, x []*ir.Value) *ir.Value {
			if name == nil {
				name = l.ctx.OpName("llvm." + to)
			}
			return l.flagged(l.b.Create(name, ir.Parts{Operands: x, Results: []ir.Type{t}}).Result(0))
		}
		patterns = append(patterns, l.computed(dialect+"."+from, create))
	}
	return patterns
}

// computed returns the pattern for an elementwise op that does arithmetic.
func (l *Lowering) computed(name string, results ...rowFunc) convert.Pattern {
	return l.named(name, func(op *ir.Operation) bool { return l.canCompute(op) && l.byRows(results...) })
}

// canCompute declines an op on floats that LLVM has no arithmetic for, or that rounds in a way
// that LLVM's instructions do not.
func (l *Lowering) canCompute(op *ir.Operation) bool {
	for _, t := range [...]ir.Type{op.Operand(0).Type(), op.Result(0).Type()} {
		if IsEmulated(t) {
			return l.r.Decline("LLVM has no arithmetic for %v", types.ElementOf(t))
		}
	}
	if truncate, ok := ir.As[arith.TruncFOp](op); ok {
		if mode, given := truncate.Roundingmode(); given && mode != arith.RoundingModeToNearestEven {
			return l.r.Decline("LLVM's fptrunc does not round %v", mode)
		}
	}
	return true
}

// flagged gives the op that made v the flags of the op that is being lowered, and returns v.
func (l *Lowering) flagged(v *ir.Value) *ir.Value {
	to := v.DefiningOp()
	set := func(name string, value ir.Attribute) {
		if to.OpName().HasProperty(name) {
			to.SetProperty(name, value)
		}
	}
	for name, value := range l.op.Properties() {
		switch value := value.(type) {
		case *arith.OverflowAttr:
			if flags := value.Value(); flags != arith.OverflowNone {
				set("overflowFlags", l.overflow(llvm.IntegerOverflowFlags(flags)))
			}
		case *arith.FastMathAttr:
			if flags := value.Value(); flags != arith.FastMathNone {
				set("fastmathFlags", llvm.FastmathAttrOf(l.ctx, fastmath(flags)))
			}
		case *attr.UnitAttr:
			set(name, value) // isExact
		}
	}
	return v
}

func (l *Lowering) overflow(flags llvm.IntegerOverflowFlags) ir.Attribute {
	return attr.I32(l.ctx, int32(flags))
}

// fastmath converts flags, whose bits differ in that arith has reassoc first and llvm last.
func fastmath(flags arith.FastMathFlags) llvm.FastmathFlags {
	converted := llvm.FastmathFlags(flags >> 1)
	if flags&arith.FastMathReassoc != 0 {
		converted |= llvm.FastmathReassoc
	}
	return converted
}

func (l *Lowering) arithPatterns() []convert.Pattern {
	return append(l.twins("arith", map[string]string{
		"addi": "add", "subi": "sub", "muli": "mul", "divsi": "sdiv", "divui": "udiv", "remsi": "srem", "remui": "urem",
		"andi": "and", "ori": "or", "xori": "xor", "shli": "shl", "shrsi": "ashr", "shrui": "lshr",
		"maxsi": "intr.smax", "maxui": "intr.umax", "minsi": "intr.smin", "minui": "intr.umin",
		"addf": "fadd", "subf": "fsub", "mulf": "fmul", "divf": "fdiv", "remf": "frem", "negf": "fneg",
		"maximumf": "intr.maximum", "minimumf": "intr.minimum", "maxnumf": "intr.maxnum", "minnumf": "intr.minnum",
		"extsi": "sext", "extui": "zext", "trunci": "trunc", "extf": "fpext", "truncf": "fptrunc",
		"sitofp": "sitofp", "uitofp": "uitofp", "fptosi": "fptosi", "fptoui": "fptoui",
	}),
		on(l, l.arithConstant),
		on(l, func(op arith.CmpIOp) bool { return l.compareIntegers(llvm.ICmpPredicate(op.Predicate())) }),
		on(l, func(op arith.CmpFOp) bool {
			return l.canCompute(op.Op()) && l.byRows(func(_ ir.Type, x []*ir.Value) *ir.Value {
				return l.flagged(llvm.FCmp(l.b, llvm.FCmpPredicate(op.Predicate()), x[0], x[1]))
			})
		}),
		on(l, func(arith.SelectOp) bool {
			return l.byRows(func(_ ir.Type, x []*ir.Value) *ir.Value { return llvm.Select(l.b, x[0], x[1], x[2]) })
		}),
		on(l, func(arith.BitcastOp) bool { return l.byRows(l.bitcast) }),
		l.computed("arith.index_cast", l.resizer(true)),
		l.computed("arith.index_castui", l.resizer(false)),
		l.computed("arith.addui_extended", l.sum, func(t ir.Type, x []*ir.Value) *ir.Value {
			return llvm.ICmp(l.b, llvm.ICmpUlt, l.sum(t, x), x[0])
		}),
		l.computed("arith.mulsi_extended", l.lowProduct, l.highProduct(true)),
		l.computed("arith.mului_extended", l.lowProduct, l.highProduct(false)),
	)
}

func (l *Lowering) compareIntegers(p llvm.ICmpPredicate) bool {
	return l.byRows(func(_ ir.Type, x []*ir.Value) *ir.Value { return llvm.ICmp(l.b, p, x[0], x[1]) })
}

func (l *Lowering) bitcast(t ir.Type, x []*ir.Value) *ir.Value {
	if x[0].Type() == t {
		return x[0]
	}
	return llvm.Bitcast(l.b, t, x[0])
}

func (l *Lowering) resizer(signed bool) rowFunc {
	return func(t ir.Type, x []*ir.Value) *ir.Value {
		if _, descriptor := t.(*llvm.StructType); descriptor {
			if t := l.op.Operand(0).Type(); l.r.Type(types.ElementOf(t)) != l.r.Type(types.ElementOf(l.op.Result(0).Type())) {
				l.r.Fail(l.op.Errorf("a memref cannot be cast to one whose elements have another size"))
			}
			return x[0]
		}
		return l.resize(t, x[0], signed)
	}
}

func (l *Lowering) sum(_ ir.Type, x []*ir.Value) *ir.Value { return llvm.Add(l.b, x[0], x[1]) }

func (l *Lowering) lowProduct(_ ir.Type, x []*ir.Value) *ir.Value { return llvm.Mul(l.b, x[0], x[1]) }

func (l *Lowering) highProduct(signed bool) rowFunc {
	return func(t ir.Type, x []*ir.Value) *ir.Value {
		wide := types.WithElement(t, l.integer(2*widthOf(t)))
		product := llvm.Mul(l.b, l.resize(wide, x[0], signed), l.resize(wide, x[1], signed))
		return llvm.Trunc(l.b, t, llvm.LShr(l.b, product, l.constant(wide, int64(widthOf(t)))))
	}
}

func (l *Lowering) indexPatterns() []convert.Pattern {
	return append(l.twins("index", map[string]string{
		"add": "add", "sub": "sub", "mul": "mul", "divs": "sdiv", "divu": "udiv", "rems": "srem", "remu": "urem",
		"and": "and", "or": "or", "xor": "xor", "shl": "shl", "shrs": "ashr", "shru": "lshr",
		"maxs": "intr.smax", "maxu": "intr.umax", "mins": "intr.smin", "minu": "intr.umin",
	}),
		l.computed("index.casts", l.resizer(true)),
		l.computed("index.castu", l.resizer(false)),
		on(l, func(op index.CmpOp) bool { return l.compareIntegers(llvm.ICmpPredicate(op.Pred())) }),
		l.named("index.constant", l.plainConstant),
		l.named("index.bool.constant", l.plainConstant),
		l.named("index.sizeof", func(*ir.Operation) bool { return l.replace(l.constant(l.index, int64(l.index.Width()))) }),
	)
}

func (l *Lowering) plainConstant(op *ir.Operation) bool {
	return l.replace(llvm.MlirConstant(l.b, l.resultType(), scalarAs(l.resultType(), op.Property("value"))))
}

func (l *Lowering) ubPatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, func(ub.PoisonOp) bool { return l.replace(llvm.MlirPoison(l.b, l.resultType())) }),
		on(l, func(ub.UnreachableOp) bool {
			llvm.Unreachable(l.b)
			return l.replace()
		}),
	}
}

func (l *Lowering) complexPatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, func(op complexops.CreateOp) bool {
			return l.replace(l.aggregate(l.resultType(), l.r.Operands(op.Op())...))
		}),
		on(l, func(op complexops.ReOp) bool { return l.replace(l.member(l.r.Value(op.Complex()), 0)) }),
		on(l, func(op complexops.ImOp) bool { return l.replace(l.member(l.r.Value(op.Complex()), 1)) }),
		on(l, func(op complexops.ConstantOp) bool {
			t := l.r.Type(op.Complex().Type().(*types.Complex).Element())
			part := func(i int) *ir.Value { return llvm.MlirConstant(l.b, t, scalarAs(t, op.Value().At(i))) }
			return l.replace(l.aggregate(l.resultType(), part(0), part(1)))
		}),
	}
}
