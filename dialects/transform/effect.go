package transform

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// readers are the ops that only look at their handles and the payload, besides
// those that have a trait which says so.
var readers = []string{
	"cast", "collect_matching", "debug.emit_param_as_remark", "debug.emit_remark_at", "dlti.query", "get_type",
	"match.param.cmpi", "match.structured.yield", "merge_handles", "pdl_match", "replicate", "split_handle", "tune.knob", "verify", "yield",
}

// addEffects declares the effects of an op that changes nothing, so that it is dead
// if its results are. Those of any other stay unknown.
func addEffects(op *define.Op) {
	switch {
	case op.Effects != 0:
		return
	case op.Has(traitPossibleTopLevelTransform()):
		op.Accesses = accessesTopLevel
	case op.Name == "foreach", op.Name == "match.structured", op.Name == "tune.alternatives":
		op.Effects = define.Read | define.NestedEffects
	case slices.Contains(readers, op.Name), op.Has(traitNavigationTransform), op.Has(traitParamProducerTransform),
		op.Has(traitSingleOpMatcher), op.Has(traitAtMostOneOpMatcher), op.Has(traitSingleValueMatcher):
		op.Effects = define.Read
	case op.Name == "structured.multitile_sizes", op.Name == "structured.continuous_tile_sizes":
		op.Accesses = accessesTileSizes
	default:
		return
	}
	for i := range op.Results {
		op.Results[i].Effects = define.Allocate | define.Write
	}
}

// Sizes that are not parameters are computed by ops that are added to the payload.
func accessesTileSizes(op *ir.Operation) []define.Access {
	if op.NumResults() > 0 && sortOf(op.Result(0).Type()) == parameter {
		return []define.Access{{Effect: define.Read}}
	}
	return []define.Access{{Effect: define.Write}}
}

// A script only reads if its transforms do. One that starts from the whole payload
// must also make no handles.
func accessesTopLevel(op *ir.Operation) []define.Access {
	for inner := range op.Region(0).Entry().Ops() {
		if inner.OpName().Dialect() == "pdl" {
			continue
		}
		accesses, known := define.EffectsOf(inner)
		if !known || op.NumOperands() == 0 && inner.NumResults() > 0 ||
			slices.ContainsFunc(accesses, func(a define.Access) bool { return a.Value == nil && a.Effect != define.Read }) {
			return []define.Access{{Effect: define.Write}}
		}
	}
	return []define.Access{{Effect: define.Read}}
}
