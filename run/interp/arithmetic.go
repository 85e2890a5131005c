package interp

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// operations holds what the ops of arith and math compute, by their names in those dialects.
var operations = sync.OnceValue(func() map[string]operation {
	type Int = number.Int
	type Float = number.Float
	all := map[string]operation{
		"addi": wrapping(Int.Add, Int.AddWraps), "subi": wrapping(Int.Sub, Int.SubWraps), "muli": wrapping(Int.Mul, Int.MulWraps),
		"andi": total(Int.And), "ori": total(Int.Or), "xori": total(Int.Xor),
		"maxsi": total(Int.MaxS), "maxui": total(Int.MaxU), "minsi": total(Int.MinS), "minui": total(Int.MinU),
		"divsi": division(Int.DivS), "divui": division(Int.DivU), "remsi": division(Int.RemS), "remui": division(Int.RemU),
		"ceildivsi": division(Int.CeilDivS), "ceildivui": division(Int.CeilDivU), "floordivsi": division(Int.FloorDivS),
		"shli": shift(Int.Shl), "shrsi": shift(Int.ShrS), "shrui": shift(Int.ShrU), "cmpi": compareIntegers,
		"extsi": resizing(Int.ResizeS), "extui": resizing(Int.ResizeU), "trunci": resizing(Int.ResizeU),
		"index_cast": resizing(Int.ResizeS), "index_castui": resizing(Int.ResizeU), "bitcast": bitcast,

		"addf": arithmetic(Float.Add), "subf": arithmetic(Float.Sub), "mulf": arithmetic(Float.Mul),
		"divf": arithmetic(Float.Div), "remf": arithmetic(Float.Rem), "negf": negation, "cmpf": compareFloats,
		"maximumf": extreme(Float.Maximum), "minimumf": extreme(Float.Minimum), "maxnumf": extreme(Float.MaxNum), "minnumf": extreme(Float.MinNum),
		"extf": convertFloat, "truncf": convertFloat, "scaling_extf": scaling(Float.Mul), "scaling_truncf": scaling(Float.Div),
		"sitofp": toFloat(Int.FloatS), "uitofp": toFloat(Int.FloatU), "fptosi": toInteger(Float.IntS), "fptoui": toInteger(Float.IntU),

		"absi": absoluteInteger, "ipowi": integerPower,
		"ctlz": counting(Int.LeadingZeros), "cttz": counting(Int.TrailingZeros), "ctpop": counting(Int.OnesCount),
		"absf": named("fabs"), "powf": named("pow"), "fpowi": withInteger(powerOfInteger), "clampf": clampFloat,
		"isfinite": classifying(Float.IsFinite), "isinf": classifying(Float.IsInf), "isnan": classifying(Float.IsNaN), "isnormal": classifying(Float.IsNormal),
	}
	for name := range strings.FieldsSeq(`acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1
		floor fma log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc`) {
		all[name] = named(name)
	}
	return all
})

// synonyms yields the ops in a list such as "add=addi cos", each with the operation of
// arith or math that it stands for.
func synonyms(list string) iter.Seq2[string, operation] {
	return func(yield func(string, operation) bool) {
		for entry := range strings.FieldsSeq(list) {
			name, meaning, _ := strings.Cut(entry, "=")
			if !yield(name, operations()[cmp.Or(meaning, name)]) {
				return
			}
		}
	}
}

func addArithmetic(t table) {
	all := operations()
	for name, o := range all { // no name is in both dialects
		t.share("arith."+name+" math."+name, func(c *compiler, op *ir.Operation) step {
			general := elementwise(o)(c, op)
			if op.NumOperands() != 2 {
				return general
			}
			return shortcut(name, c.signature(op.Operands(), c.layout(op.Result(0).Type())), c.operand(0), c.operand(1), c.result(), general)
		})
	}
	t["arith.select"] = prepareSelect
	t["arith.bitcast"] = prepareBitcast
	t["arith.addui_extended"] = elementwise(all["addi"], overflows(number.Int.AddWraps, number.WrapsUnsigned))
	t["arith.mulsi_extended"] = elementwise(all["muli"], total(number.Int.MulHighS))
	t["arith.mului_extended"] = elementwise(all["muli"], total(number.Int.MulHighU))
	t["math.sincos"] = elementwise(all["sin"], all["cos"])

	for name, o := range synonyms(`add=addi sub=subi mul=muli and=andi or=ori xor=xori maxs=maxsi maxu=maxui mins=minsi minu=minui
		divs=divsi divu=divui rems=remsi remu=remui ceildivs=ceildivsi ceildivu=ceildivui floordivs=floordivsi
		shl=shli shrs=shrsi shru=shrui cmp=cmpi casts=index_cast castu=index_castui`) {
		t["index."+name] = elementwise(o)
	}
	t["index.sizeof"] = fixedIndex(64)
}

func prepareBitcast(c *compiler, op *ir.Operation) step {
	t, shaped := op.Result(0).Type().(types.Shaped)
	if _, isVector := t.(*types.Vector); !shaped || isVector || isTensor(t) {
		return elementwise(bitcast)(c, op)
	}
	l := c.layout(t.Element())
	return c.rearranging(func(_ *frame, v *view) *view {
		return &view{buffer: v.buffer, layout: l, base: v.base, offset: v.offset, sizes: v.sizes, strides: slices.Clone(v.strides)}
	})
}

func fixedIndex(n int64) preparer {
	return func(c *compiler, _ *ir.Operation) step {
		return c.computing(func(*frame) value { return indexValue(n) })
	}
}

// atomicKernel returns the kernel that combines what is in memory with an operand.
func atomicKernel(kind arith.AtomicRMWKind, l *layout) kernel {
	name := map[arith.AtomicRMWKind]string{
		arith.AtomicRMWMaxs: "maxsi", arith.AtomicRMWMaxu: "maxui", arith.AtomicRMWMins: "minsi", arith.AtomicRMWMinu: "minui",
	}[kind]
	if kind == arith.AtomicRMWAssign {
		return replacement
	}
	return plain(operations()[cmp.Or(name, kind.String())], l)
}

func replacement(_ *frame, _, y, _ *value) value { return *y }

// identity returns the value that an atomic kind's kernel leaves the other operand of as it is.
func identity(kind arith.AtomicRMWKind, l *layout) value {
	if l.element.IsFloat() {
		return floatValue(number.FloatOf(map[arith.AtomicRMWKind]float64{
			arith.AtomicRMWMulf: 1, arith.AtomicRMWMaximumf: math.Inf(-1), arith.AtomicRMWMinimumf: math.Inf(1),
			arith.AtomicRMWMaxnumf: math.NaN(), arith.AtomicRMWMinnumf: math.NaN(),
		}[kind], l.format))
	}
	switch kind {
	case arith.AtomicRMWMuli:
		return intValue(number.IntOf(1, l.width))
	case arith.AtomicRMWAndi, arith.AtomicRMWMinu:
		return intValue(number.IntOf(-1, l.width))
	case arith.AtomicRMWMins:
		return intValue(greatest(l.width))
	case arith.AtomicRMWMaxs:
		return intValue(greatest(l.width).Not())
	}
	return intValue(number.IntOf(0, l.width))
}

// greatest returns the greatest signed integer of a width.
func greatest(width int) number.Int {
	if x, ok := number.IntOf(-1, width).ShrU(number.IntOf(1, width)); ok {
		return x
	}
	return number.IntOf(0, width)
}
