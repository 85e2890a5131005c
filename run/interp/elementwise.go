package interp

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// A kernel computes one scalar from up to three. It ignores those beyond its own.
type kernel func(f *frame, x, y, z *value) value

// An operation makes the kernel for some types and flags.
type operation func(s signature) kernel

// A signature is all that a kernel depends on.
type signature struct {
	in, second, out *layout // of the scalars of the first two operands, and of the result
	flags
}

// flags are what an op promises of its operands. Its result is poison where they break that.
type flags struct {
	noWrap                       number.Wraps
	exact, disjoint, nonNegative bool
	noNaN, noInf                 bool
	zeroOrMinIsPoison            bool

	predicate uint8
	rounding  number.Rounding
}

func flagsOf(op *ir.Operation) (fl flags) {
	integer := func(name string) uint8 {
		if a, ok := op.Property(name).(*attr.Integer); ok {
			return uint8(a.Uint64())
		}
		return 0
	}
	switch a := op.Property("overflowFlags").(type) {
	case *arith.OverflowAttr:
		fl.noWrap = number.Wraps(a.Value())
	case *attr.Integer: // of llvm
		fl.noWrap = number.Wraps(a.Uint64())
	}
	if a, ok := op.Property("fastmath").(*arith.FastMathAttr); ok {
		fl.noNaN, fl.noInf = a.Value()&arith.FastMathNnan != 0, a.Value()&arith.FastMathNinf != 0
	}
	if a, ok := op.Property("fastmathFlags").(*llvm.FastmathAttr); ok {
		fl.noNaN, fl.noInf = a.Value()&llvm.FastmathNnan != 0, a.Value()&llvm.FastmathNinf != 0
	}
	fl.exact, fl.disjoint, fl.nonNegative = op.Property("isExact") != nil, op.Property("isDisjoint") != nil, op.Property("nonNeg") != nil
	fl.zeroOrMinIsPoison = integer("is_zero_poison")|integer("is_int_min_poison") != 0
	fl.predicate, fl.rounding = integer("predicate"), number.Rounding(integer("roundingmode"))
	if cmp, ok := ir.As[index.CmpOp](op); ok {
		fl.predicate = uint8(cmp.Pred())
	}
	return fl
}

func (c *compiler) signature(operands []*ir.Value, result *layout) signature {
	return signature{c.scalars(operands[0]), c.scalars(operands[min(1, len(operands)-1)]), result, flagsOf(c.op)}
}

// plain returns an operation's kernel for operands and a result of one layout, with no flags.
func plain(o operation, l *layout) kernel { return o(signature{in: l, second: l, out: l}) }

// elementwise returns the preparer of an op with an operation for each of its results.
func elementwise(operations ...operation) preparer {
	return func(c *compiler, op *ir.Operation) step {
		steps := make([]step, len(operations))
		for i, o := range operations {
			steps[i] = c.lift(o, op.Operands(), op.Result(i).Type(), c.slot(op.Result(i)))
		}
		if len(steps) == 1 {
			return steps[0]
		}
		return func(f *frame) {
			for _, s := range steps {
				s(f)
			}
		}
	}
}

// lift returns the step that applies an operation to scalars, or to the elements of
// vectors or tensors, among which a scalar goes with each element.
func (c *compiler) lift(o operation, operands []*ir.Value, t ir.Type, r slot) step {
	out := c.layout(types.ElementOf(t))
	if out.form == referenceForm {
		refuse(c.op, "the interpreter cannot compute with %v", types.ElementOf(t))
	}
	k := counted(o(c.signature(operands, out)), max(out.width, c.scalars(operands[0]).width))
	var in [3]slot
	var shaped [3]bool
	for i := range in {
		v := operands[min(i, len(operands)-1)]
		_, shaped[i] = v.Type().(types.Shaped)
		in[i] = c.slot(v)
	}
	if vector, ok := t.(*types.Vector); ok {
		n := c.layout(vector).count
		for _, v := range operands {
			if _, isShaped := v.Type().(types.Shaped); isShaped {
				c.needLanes(v, n)
			}
		}
		return func(f *frame) {
			lanes := f.newLanes(n)
			lane := func(operand, i int) *value {
				if shaped[operand] {
					return &f.lanes(in[operand])[i]
				}
				return &f.slots[in[operand]]
			}
			for i := range lanes {
				lanes[i] = k(f, lane(0, i), lane(1, i), lane(2, i))
			}
			f.slots[r] = aggregateOf(lanes)
		}
	}
	if isTensor(t) {
		return func(f *frame) { f.slots[r] = f.mapTensors(k, in, shaped, t.(types.Shaped), out) }
	}
	if shaped != [3]bool{} {
		refuse(c.op, "expected scalars as the operands for a result of type %v", t)
	}
	x, y, z := in[0], in[1], in[2]
	return func(f *frame) {
		s := f.slots
		s[r] = k(f, &s[x], &s[y], &s[z])
	}
}

// counted returns k, with the time and memory of very wide integers held to the limits.
func counted(k kernel, width int) kernel {
	if width <= 256 {
		return k
	}
	return func(f *frame, x, y, z *value) value {
		f.reserve(int64(width / 8))
		f.spend(width)
		return k(f, x, y, z)
	}
}

// needLanes refuses the op unless v is a vector of n lanes, which not every verifier sees to.
func (c *compiler) needLanes(v *ir.Value, n int64) {
	if l := c.layout(v.Type()); l.form != listForm || l.count != n {
		refuse(c.op, "expected a vector of %d lanes, found %v", n, v.Type())
	}
}

func (f *frame) mapTensors(k kernel, in [3]slot, shaped [3]bool, t types.Shaped, out *layout) value {
	var views [3]*view
	var x [3]value
	var result *view
	for i, s := range in {
		if x[i] = f.slots[s]; shaped[i] {
			if views[i] = f.view(s); result == nil {
				result = f.newTensor(out, views[i].sizes)
			}
			f.sameShape(result.sizes, views[i].sizes)
		}
	}
	if t.HasRank() {
		f.sameShape(t.Shape(), result.sizes)
	}
	for i := range int(f.count(result.sizes)) {
		f.spend(1)
		for j, v := range views {
			if v != nil {
				x[j] = f.getAt(v, i)
			}
		}
		f.setAt(result, i, k(f, &x[0], &x[1], &x[2]))
	}
	return tensorValue(result)
}

// strict returns the kernel whose result is undefined if an operand is, and otherwise k's.
func strict(k kernel) kernel {
	return func(f *frame, x, y, z *value) value {
		if u := spoiled(x, y, z); u != nil {
			return *u
		}
		return k(f, x, y, z)
	}
}

func selection(signature) kernel {
	return func(_ *frame, condition, x, y *value) value {
		switch {
		case condition.ref != nil:
			return *condition
		case condition.bits != 0:
			return *x
		}
		return *y
	}
}

func prepareSelect(c *compiler, op *ir.Operation) step {
	if _, shaped := op.Operand(0).Type().(types.Shaped); shaped {
		return elementwise(selection)(c, op)
	}
	condition, x, y, r, fill := c.operand(0), c.operand(1), c.operand(2), c.result(), c.filler(op.Result(0).Type())
	return func(f *frame) {
		switch v := &f.slots[condition]; {
		case v.ref != nil:
			f.slots[r] = fill(f, *v)
		case v.bits != 0:
			f.slots[r] = f.slots[x]
		default:
			f.slots[r] = f.slots[y]
		}
	}
}
