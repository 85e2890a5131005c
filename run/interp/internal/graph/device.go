package graph

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
)

// addDevices has the ops that speak of other devices, as they are where there is just one.
func addDevices(t table) {
	t.share("stablehlo", "replica_id partition_id", func(o *operation) []*value {
		return []*value{o.constant(kernel.Scalar(o.element(), 0), o.types[0])}
	})
	t.share("stablehlo", "all_gather all_reduce all_to_all reduce_scatter collective_broadcast cross-replica-sum", func(o *operation) []*value {
		o.expectAlone("replica_groups")
		for i, v := range o.args {
			o.args[i] = o.convert(v, o.types[i].Element())
		}
		return o.args
	})
	t["stablehlo.collective_permute"] = func(o *operation) []*value {
		if o.expectAlone("source_target_pairs") > 0 {
			return o.args
		}
		return expressed(func(o *operation) []*value {
			return o.view(func(x *array) *array { return kernel.Scalar(x.Element, 0).Broadcast(x.Shape, nil) })
		})(o)
	}
	// Shardy's ops have the shapes of whole tensors, wherever the parts may lie.
	t.share("sdy", `sharding_constraint reshard propagation_barrier data_flow_edge func_data_flow_edge all_gather all_slice all_to_all
		collective_permute all_reduce reduce_scatter sharded_to_unreduced replicated_to_unreduced`, forward)
	t["sdy.sharding_group"] = func(*operation) []*value { return nil }
	t["sdy.named_computation"] = inlineRegion
	t["sdy.manual_computation"] = func(o *operation) []*value {
		body := o.op.Region(0).Entry()
		if !slices.Equal(body.ArgTypes(), o.op.OperandTypes()) || !slices.Equal(body.Last().OperandTypes(), o.op.ResultTypes()) {
			refuse("it needs more than one device")
		}
		return inlineRegion(o)
	}
}

// expectAlone refuses an op whose property lists any device but the first. It returns how many it lists.
func (o *operation) expectAlone(property string) int {
	ids, listed := o.op.Property(property).(*attr.Dense)
	if !listed && o.op.NumRegions() > 0 || listed && slices.ContainsFunc(stored.Numbers[int64](ids), func(id int64) bool { return id > 0 }) {
		refuse("it needs more than one device")
	}
	if !listed {
		return 1
	}
	return int(ids.Len())
}
