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
	has := func(trait string) bool { return op.Has(define.Trait{Name: trait}) }
	switch {
	case op.Effects != 0:
		return
	case has("PossibleTopLevelTransform"), op.Name == "foreach", op.Name == "match.structured", op.Name == "tune.alternatives":
		op.Effects = define.Read | define.NestedEffects
	case slices.Contains(readers, op.Name), has("NavigationTransform"), has("ParamProducerTransform"),
		has("SingleOpMatcher"), has("AtMostOneOpMatcher"), has("SingleValueMatcher"):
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
