package wasm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// predicatedHandler knows the intrinsics that take a mask, and then how many lanes count. What
// they give in the other lanes is mostly poison, so all lanes can be worked out.
func predicatedHandler(name string) handler {
	name, ok := strings.CutPrefix(name, "vp.")
	kind, reduces := strings.CutPrefix(name, "reduce.")
	switch o := operationNamed(name); {
	case !ok:
		return nil
	case name == "select" || name == "merge":
		return func(f *function, op *ir.Operation) {
			x, lanes := f.split(op.Operand(1)), f.split(op.Operand(2))
			for i, set := range f.enabled(op, 0, len(x)) {
				lanes[i] = f.choose(set, x[i], lanes[i])
			}
			f.join(lanes)
		}
	case reduces:
		return func(f *function, op *ir.Operation) {
			s, result, lanes := f.shape(op.Result(0)), f.parts(op.Operand(0)), f.split(op.Operand(1))
			for i, set := range f.enabled(op, 2, len(lanes)) {
				result = f.choose(set, f.apply(reducing(kind), s, s, result, lanes[i]).parts, result)
			}
			f.give(result...)
		}
	case o.name != "" && castHandler(name) == nil: // trunc names a cast here
		return func(f *function, op *ir.Operation) { f.predicated(o, op) }
	}
	return castHandler(name)
}

// enabled returns for each of n lanes whether it counts, given which operand is the mask.
func (f *function) enabled(op *ir.Operation, mask, n int) []*ssa.Value {
	lanes, length := slices.Clone(f.parts(op.Operand(mask))), f.one(op.Operand(op.NumOperands()-1))
	if len(lanes) != n {
		f.refuse("expected a mask of %d lanes, found %d", n, len(lanes))
	}
	for i, set := range lanes {
		lanes[i] = f.Op(ssa.And, set, f.With(ssa.GtU, length, int64(i)))
	}
	return lanes
}

func (f *function) predicated(o operation, op *ir.Operation) {
	s, n := f.shape(op.Result(0)), op.NumOperands()-2
	operands := make([][]*ssa.Value, n)
	for i := range operands {
		if operands[i] = f.parts(op.Operand(i)); f.shape(op.Operand(i)) != s {
			f.refuse("expected operands of the type of the result")
		}
	}
	if o.name[1:] == "div" && o.name != "fdiv" || o.name[1:] == "rem" && o.name != "frem" { // a lane that does not count must not trap
		divisors, one := f.split(op.Operand(1)), f.resize(numberShape(1), s.element, []*ssa.Value{f.i32(1)}, false)
		for i, set := range f.enabled(op, n, len(divisors)) {
			divisors[i] = f.choose(set, divisors[i], one)
		}
		operands[1] = f.pack(s, slices.Concat(divisors...))
	}
	f.give(f.apply(o, s, s, operands...).parts...)
}
