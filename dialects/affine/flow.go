package affine

import (
	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

const countersOfForRegion = 1

func flowFor() []define.Edge {
	return flow.Counted("inits", func(op *ir.Operation, _ define.Constants) (int, bool) {
		return steps(define.MustView[ForOp](op))
	})
}

// steps returns how often a loop runs, as 0, 1 or 2 for more, and false if that is not known.
func steps(op ForOp) (int, bool) {
	from, lowerKnown := constantOf(op.LowerBoundMap())
	to, upperKnown := constantOf(op.UpperBoundMap())
	switch {
	case !lowerKnown || !upperKnown || op.Step() <= 0:
		return 0, false
	case to <= from:
		return 0, true
	case uint64(to-from) <= uint64(op.Step()):
		return 1, true
	}
	return 2, true
}

// constantOf returns the one result of m, if that is a number.
func constantOf(m *affinemap.Map) (int64, bool) {
	if m.NumResults() != 1 || m.Result(0).Kind() != affinemap.KindConstant {
		return 0, false
	}
	return m.Result(0).Value(), true
}

func flowIf() []define.Edge { return append(flow.Once("thenRegion"), flow.Once("elseRegion")...) }

func speculatableFor(op ForOp) bool { return op.Step() == 1 }

// speculatableApply is false where the map may divide by zero.
func speculatableApply(op *ir.Operation) bool {
	for _, result := range op.Property("map").(*affinemap.Map).Results() {
		for e := range result.Walk() {
			if k := e.Kind(); k.IsBinary() && k != affinemap.KindAdd && k != affinemap.KindMul &&
				(e.RHS().Kind() != affinemap.KindConstant || e.RHS().Value() <= 0) {
				return false
			}
		}
	}
	return true
}

var speculatableMin, speculatableMax = speculatableApply, speculatableApply
