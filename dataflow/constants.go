package dataflow

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// A Constant is the fact that a value is always the same. The zero Constant says nothing.
type Constant struct {
	Value ir.Attribute
	// Source is the kind of op that gave the value, whose dialect can create it.
	Source *ir.OpName
}

// Constants returns the lattice in which ops are folded, as [define.FoldWith] does it.
// Nothing else may be reading the IR while that is solved.
func Constants() Lattice[Constant] {
	return Lattice[Constant]{
		Unknown: func(*ir.Value) Constant { return Constant{} },
		Join: func(a, b Constant) Constant {
			if a.Value != b.Value {
				return Constant{}
			}
			return a
		},
		Transfer: foldConstants,
		Constant: func(c Constant) ir.Attribute { return c.Value },
	}
}

func foldConstants(op *ir.Operation, fact func(*ir.Value) Constant, results []Constant) {
	if op.Has(ir.ConstantLike) {
		if value := define.ConstantOf(op.Result(0)); value != nil && len(results) == 1 {
			results[0] = Constant{value, op.OpName()}
		}
		return
	}
	for i := range op.NumOperands() {
		if source := op.Operand(i).DefiningOp(); source != nil && source.HasUnknownProperties() {
			return // a fold may rely on what that means
		}
	}
	for i, f := range define.FoldWith(op, func(v *ir.Value) ir.Attribute { return fact(v).Value }) {
		switch {
		case f.Value == nil && f.Constant != nil:
			results[i] = Constant{f.Constant, op.OpName()}
		case f.Value != nil && f.Value.Type() == op.Result(i).Type():
			results[i] = fact(f.Value)
		}
	}
}
