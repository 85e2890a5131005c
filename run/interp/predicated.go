package interp

import (
	"maps"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
)

// addPredicated adds llvm's reductions, and its intrinsics whose last two operands are a
// mask and the number of lanes that count.
func addPredicated(t table) {
	for name, o := range synonyms(`add=addi mul=muli and=andi or=ori xor=xori smax=maxsi smin=minsi umax=maxui umin=minui
		fadd=addf fmul=mulf fmax=maxnumf fmin=minnumf fmaximum=maximumf fminimum=minimumf`) {
		t["llvm.intr.vector.reduce."+name] = func(c *compiler, op *ir.Operation) step {
			source := op.Operand(op.NumOperands() - 1)
			var first *ir.Value
			if op.NumOperands() == 2 {
				first = op.Operand(0)
			}
			return c.reduction(source, first, -1, plain(o, c.scalars(source)), value{})
		}
		t["llvm.intr.vp.reduce."+name] = predicated(func(c *compiler, operands []*ir.Value, mask slot) step {
			c.needLanes(operands[1], c.layout(c.op.Operand(2).Type()).count)
			return c.reduction(operands[1], operands[0], mask, plain(o, c.scalars(operands[1])), value{})
		})
	}
	lanewise := maps.Collect(synonyms(llvmOperations + " smax=maxsi smin=minsi umax=maxui umin=minui fma fmuladd=fma"))
	lanewise["srem"] = signedRemainder()
	for name, o := range lanewise {
		t["llvm.intr.vp."+name] = predicated(func(c *compiler, operands []*ir.Value, mask slot) step {
			c.sameLanes(c.op.Operands()[:len(operands)+1])
			k, in := o(c.signature(operands, c.scalars(c.op.Result(0)))), c.list(operands)
			return c.lanewise(0, func(f *frame, i int, _ []int64) value {
				if !f.enabled(mask, i) {
					return f.poison("the lane is masked")
				}
				lane := func(operand int) *value { return &f.lanes(in[min(operand, len(in)-1)])[i] }
				return k(f, lane(0), lane(1), lane(2))
			})
		})
	}
	for name, merges := range map[string]bool{"select": false, "merge": true} {
		t["llvm.intr.vp."+name] = func(c *compiler, _ *ir.Operation) step {
			c.sameLanes(c.op.Operands()[:3])
			mask, x, y, length := c.operand(0), c.operand(1), c.operand(2), c.operand(3)
			return c.lanewise(0, func(f *frame, i int, _ []int64) value {
				switch counts := int64(i) < f.index(length); {
				case counts && f.enabled(mask, i):
					return f.lanes(x)[i]
				case counts || merges:
					return f.lanes(y)[i]
				}
				return f.poison("the lane is past the length")
			})
		}
	}
}

// sameLanes refuses the op unless some operands have as many lanes as its result.
func (c *compiler) sameLanes(operands []*ir.Value) {
	for _, v := range append(operands, c.op.Result(0)) {
		c.needLanes(v, c.layout(c.op.Result(0).Type()).count)
	}
}

// predicated returns the preparer that joins an op's mask and length into one mask.
func predicated(prepare func(c *compiler, operands []*ir.Value, mask slot) step) preparer {
	return func(c *compiler, op *ir.Operation) step {
		n := op.NumOperands() - 2
		mask, length, both := c.operand(n), c.operand(n+1), c.newSlot()
		s := prepare(c, op.Operands()[:n], both)
		return func(f *frame) {
			lanes := f.cloneLanes(f.lanes(mask))
			clear(lanes[min(f.index(length), int64(len(lanes))):])
			f.slots[both] = aggregateOf(lanes)
			s(f)
		}
	}
}

// addMaskedMemory adds the intrinsics that move the enabled lanes of a vector.
func addMaskedMemory(t table) {
	// A placement gives the address of lane i, which is the taken'th that is enabled.
	type placement func(f *frame, pointers *value, i, taken, size int) value
	along := func(f *frame, pointer *value, i, _, size int) value {
		return value{bits: f.word(pointer) + uint64(i*size)}
	}
	packed := func(f *frame, pointer *value, _, taken, size int) value { return along(f, pointer, taken, 0, size) }
	listed := func(_ *frame, pointers *value, i, _, _ int) value { return pointers.parts()[i] }
	for name, place := range map[string]placement{"load": along, "expandload": packed, "gather": listed} {
		t["llvm.intr.masked."+name] = func(c *compiler, op *ir.Operation) step {
			pointers, mask, l := c.operand(0), c.operand(1), c.scalars(op.Result(0))
			otherwise := c.undefinedOf(op.Result(0).Type(), run.ErrPoison)
			if op.NumOperands() > 2 {
				passthru := c.operand(2)
				otherwise = func(f *frame) value { return f.slots[passthru] }
			}
			return c.computing(func(f *frame) value {
				initial, taken := otherwise(f), 0
				lanes := f.cloneLanes(initial.parts())
				for i := range lanes {
					if f.enabled(mask, i) {
						pointer := place(f, &f.slots[pointers], i, taken, l.size)
						lanes[i], taken = f.peek(&pointer, l), taken+1
					}
				}
				return aggregateOf(lanes)
			})
		}
	}
	for name, place := range map[string]placement{"store": along, "compressstore": packed, "scatter": listed} {
		t["llvm.intr.masked."+name] = func(c *compiler, op *ir.Operation) step {
			source, pointers, mask, l := c.operand(0), c.operand(1), c.operand(2), c.scalars(op.Operand(0))
			return func(f *frame) {
				taken := 0
				for i := range f.lanes(source) {
					if f.enabled(mask, i) {
						pointer := place(f, &f.slots[pointers], i, taken, l.size)
						f.poke(&pointer, l, &f.lanes(source)[i])
						taken++
					}
				}
			}
		}
	}
}
