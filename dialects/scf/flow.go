package scf

import (
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

const (
	passesCondition     = "args"
	countersOfForRegion = 1
)

func flowFor() []define.Edge {
	return flow.Counted("initArgs", func(op *ir.Operation, known define.Constants) (int, bool) {
		return steps(define.MustView[ForOp](op), known)
	})
}

// steps returns how often a loop runs, as 0, 1 or 2 for more, and false if that is not known.
func steps(op ForOp, known define.Constants) (int, bool) {
	if op.LowerBound() == op.UpperBound() {
		return 0, true
	}
	value := func(v *ir.Value) *big.Int {
		switch n, ok := known(v).(*attr.Integer); {
		case !ok:
			return nil
		case op.UnsignedCmp():
			return n.BigUnsigned()
		default:
			return n.Big()
		}
	}
	switch from, to, step := value(op.LowerBound()), value(op.UpperBound()), value(op.Step()); {
	case from == nil || to == nil:
		return 0, false
	case to.Cmp(from) <= 0:
		return 0, true
	case step == nil || step.Sign() <= 0:
		return 0, false
	case new(big.Int).Add(from, step).Cmp(to) >= 0:
		return 1, true
	}
	return 2, true
}

// mayBe opens a path unless the first operand of its sender is known not to be truth.
func mayBe(truth bool) func(define.Path, define.Constants) bool {
	return func(p define.Path, known define.Constants) bool {
		c, ok := known(p.Sender.Operand(0)).(*attr.Integer)
		return !ok || c.Bool() == truth
	}
}

func flowIf() []define.Edge {
	return []define.Edge{
		{To: "thenRegion", Open: mayBe(true)}, {To: "elseRegion", Open: mayBe(false)},
		{From: "thenRegion"}, {From: "elseRegion"},
	}
}

func flowWhile() []define.Edge {
	return []define.Edge{
		{To: "before", Operands: "inits"},
		{From: "before", To: "after", Open: mayBe(true)}, {From: "before", Open: mayBe(false)},
		{From: "after", To: "before"},
	}
}

func flowIndexSwitch() []define.Edge {
	chosen := func(p define.Path, known define.Constants) bool {
		c, ok := known(p.Op.Operand(0)).(*attr.Integer)
		if !ok {
			return true
		}
		cases := p.Op.Property("cases").(*attr.DenseArray)
		if i := p.To.Index(); i > 0 {
			return cases.Int(i-1) == c.Int64()
		}
		return !slices.Contains(cases.Ints(), c.Int64())
	}
	return []define.Edge{{To: "defaultRegion", Open: chosen}, {To: "caseRegions", Open: chosen}, {From: "defaultRegion"}, {From: "caseRegions"}}
}

func flowExecuteRegion() []define.Edge { return flow.Once("region") }

// speculatableFor is true where the counter cannot step over the bound, so the loop ends.
func speculatableFor(op ForOp) bool {
	step, ok := define.ConstantOf(op.Step()).(*attr.Integer)
	return ok && step.IsInt64() && step.Int64() == 1
}
