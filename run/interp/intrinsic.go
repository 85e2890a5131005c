package interp

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

func addIntrinsics(t table) {
	type Int = number.Int
	intrinsics := maps.Collect(synonyms(`abs=absi ctlz cttz ctpop smax=maxsi smin=minsi umax=maxui umin=minui fabs=absf pow=powf powi=fpowi
		maximum=maximumf minimum=minimumf maxnum=maxnumf minnum=minnumf fma fmuladd=fma rint=roundeven nearbyint=roundeven ptrmask=andi
		acos asin atan atan2 ceil copysign cos cosh exp exp2 floor log log10 log2 round roundeven sin sinh sqrt tan tanh trunc`))
	maps.Copy(intrinsics, map[string]operation{
		"exp10":    named("exp10"),
		"ldexp":    withInteger(func(x float64, n Int) float64 { return math.Ldexp(x, int(max(min(n.Int64(), 1<<16), -1<<16))) }),
		"sadd.sat": saturating(Int.Add, Int.AddWraps, number.WrapsSigned, 0), "uadd.sat": saturating(Int.Add, Int.AddWraps, number.WrapsUnsigned, -1),
		"ssub.sat": saturating(Int.Sub, Int.SubWraps, number.WrapsSigned, 0), "usub.sat": saturating(Int.Sub, Int.SubWraps, number.WrapsUnsigned, 0),
		"sshl.sat": shift(saturatingShift(number.WrapsSigned)), "ushl.sat": shift(saturatingShift(number.WrapsUnsigned)),
		"fshl": funnelShift(true), "fshr": funnelShift(false), "bswap": reversal(8), "bitreverse": reversal(1),
		"scmp": threeWay(Int.CompareS), "ucmp": threeWay(Int.CompareU),
		"lrint": rounding(number.ToNearestEven), "llrint": rounding(number.ToNearestEven),
		"lround": rounding(number.ToNearestAway), "llround": rounding(number.ToNearestAway),
	})
	for name, o := range intrinsics {
		t["llvm.intr."+name] = elementwise(o)
	}
	t["llvm.intr.is.fpclass"] = func(c *compiler, op *ir.Operation) step {
		classes := op.Property("bit").(*attr.Integer).Uint64()
		return elementwise(classifying(func(x number.Float) bool { return classes>>classOf(x)&1 != 0 }))(c, op)
	}
	all := operations()
	t["llvm.intr.sincos"] = pair(all["sin"], all["cos"])
	for name, wraps := range map[string]func(x, y Int) number.Wraps{"add": Int.AddWraps, "sub": Int.SubWraps, "mul": Int.MulWraps} {
		t["llvm.intr.s"+name+".with.overflow"] = pair(all[name+"i"], overflows(wraps, number.WrapsSigned))
		t["llvm.intr.u"+name+".with.overflow"] = pair(all[name+"i"], overflows(wraps, number.WrapsUnsigned))
	}
	for name := range strings.FieldsSeq("lifetime.start lifetime.end prefetch dbg.value dbg.declare dbg.label experimental.noalias.scope.decl") {
		t["llvm.intr."+name] = nothing
	}
	t.share("llvm.intr.expect llvm.intr.expect.with.probability llvm.intr.ssa.copy llvm.intr.threadlocal.address", forward)
	t["llvm.intr.vscale"] = fixedIndex(1)
	t["llvm.intr.stepvector"] = prepareStep
	t.share("llvm.intr.trap llvm.intr.debugtrap llvm.intr.ubsantrap", func(*compiler, *ir.Operation) step {
		return func(f *frame) { f.fault(run.ErrAssertion, "the program traps") }
	})
	t["llvm.intr.assume"] = func(c *compiler, _ *ir.Operation) step {
		holds := c.operand(0)
		return func(f *frame) {
			if !f.truth(holds) {
				f.fault(run.ErrUndefined, "what it assumes is false")
			}
		}
	}
	position := func(op *ir.Operation) int64 { return op.Property("pos").(*attr.Integer).Int64() }
	t["llvm.intr.vector.extract"] = func(c *compiler, op *ir.Operation) step { return c.extractLanes(position(op)) }
	t["llvm.intr.vector.insert"] = func(c *compiler, op *ir.Operation) step {
		return c.insertLanes(op.Operand(1), op.Operand(0), []int64{position(op)})
	}
	addPredicated(t)
}

// pair returns the preparer of an intrinsic whose result is a struct of two operations' results.
func pair(first, second operation) preparer {
	return func(c *compiler, op *ir.Operation) step {
		t, ok := op.Result(0).Type().(*llvm.StructType)
		if !ok || len(t.Members()) != 2 {
			refuse(op, "expected a struct of two members as its result")
		}
		a, b := c.newSlot(), c.newSlot()
		makeFirst, makeSecond := c.lift(first, op.Operands(), t.Members()[0], a), c.lift(second, op.Operands(), t.Members()[1], b)
		return c.computing(func(f *frame) value {
			makeFirst(f)
			makeSecond(f)
			return aggregateOf([]value{f.slots[a], f.slots[b]})
		})
	}
}

// limit returns what a result saturates to, given the left operand and the unsigned limit.
func limit(x number.Int, how number.Wraps, unsigned int64) number.Int {
	switch {
	case how == number.WrapsUnsigned:
		return number.IntOf(unsigned, x.Width())
	case x.IsNegative():
		return greatest(x.Width()).Not()
	}
	return greatest(x.Width())
}

func saturating(op func(x, y number.Int) number.Int, wraps func(x, y number.Int) number.Wraps, how number.Wraps, unsigned int64) operation {
	return total(func(x, y number.Int) number.Int {
		if wraps(x, y)&how != 0 {
			return limit(x, how, unsigned)
		}
		return op(x, y)
	})
}

func saturatingShift(how number.Wraps) partial {
	return func(x, y number.Int) (number.Int, bool) {
		shifted, ok := x.Shl(y)
		if x.ShlWraps(y)&how != 0 {
			return limit(x, how, -1), ok
		}
		return shifted, ok
	}
}

func funnelShift(left bool) operation {
	return func(s signature) kernel {
		width := s.in.width
		return strict(func(_ *frame, x, y, z *value) value {
			high, low, all := x.int(width), y.int(width), number.IntOf(int64(width), width)
			n, _ := z.int(width).RemU(all)
			switch {
			case n.Is(0) && left:
				return *x
			case n.Is(0):
				return *y
			case !left:
				n = all.Sub(n)
			}
			high, _ = high.Shl(n)
			low, _ = low.ShrU(all.Sub(n))
			return intValue(high.Or(low))
		})
	}
}

// reversal returns the operation that reverses the groups of bits in an integer.
func reversal(group int) operation {
	return func(s signature) kernel {
		e, _ := run.ElementOf(types.IntegerOf(ir.NewContext(), group, types.Signless))
		piece := numberLayout(e)
		return func(f *frame, x, _, _ *value) value {
			pieces := f.recast([]value{*x}, s.in, piece, int64(s.in.width/group))
			slices.Reverse(pieces)
			return f.recast(pieces, piece, s.in, 1)[0]
		}
	}
}

func threeWay(compare func(x, y number.Int) int) operation {
	return func(s signature) kernel {
		return strict(func(_ *frame, x, y, _ *value) value {
			return intValue(number.IntOf(int64(compare(x.int(s.in.width), y.int(s.in.width))), s.out.width))
		})
	}
}

func rounding(r number.Rounding) operation {
	return toInteger(func(x number.Float, width int) (number.Int, bool) { return x.Whole(r).IntS(width) })
}

// classOf returns the bit that stands for x's class in the mask of llvm.intr.is.fpclass.
func classOf(x number.Float) int {
	fromZero := 1 // a subnormal number
	switch {
	case x.IsNaN() && x.Maximum(x) == x: // it is quiet already
		return 1
	case x.IsNaN():
		return 0
	case x.IsZero():
		fromZero = 0
	case x.IsNormal():
		fromZero = 2
	case x.IsInf():
		fromZero = 3
	}
	if x.Signbit() {
		return 5 - fromZero
	}
	return 6 + fromZero
}
