package stablehlo

import (
	"cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func collectiveOps() []define.Op {
	operands, results := values{variadic("operands", general.tensor(), 0)}, values{variadic("results", general.tensor(), 0)}
	groups := define.Property{Name: "replica_groups", Is: is.AnyOf(isTable(), is.AttrKind[*ReplicaGroupMeshAxesAttr]())}
	channel, global := optional(channelProperty()), define.Property{Name: "use_global_device_ids", Is: is.UnitAttr, Optional: true}
	ops := []define.Op{{
		Name: "all_gather", Operands: operands, Results: results,
		Properties: properties{dimensionProperty("all_gather_dim"), groups, channel, global},
		Infer:      inferAllGather, Compatible: anyTypes, CountResults: oneForEach(1), VerifyRegions: verifyAllGather,
	}, {
		Name: "all_reduce", Operands: operands, Results: results,
		Properties: properties{groups, channel, global},
		Regions:    regions{region("computation")}, Traits: traits{yieldsTensors()},
		Infer: inferAllReduce, CountResults: oneForEach(1),
	}, {
		Name: "reduce_scatter", Operands: operand(general), Results: result(general),
		Properties: properties{dimensionProperty("scatter_dimension"), groups, channel, global},
		Regions:    regions{region("computation")}, Traits: traits{yieldsTensors()},
		Infer: inferReduceScatter, Compatible: anyTypes, VerifyRegions: verifyReduceScatter,
	}, {
		Name: "all_to_all", Operands: operands, Results: results,
		Properties: properties{
			dimensionProperty("split_dimension"), dimensionProperty("concat_dimension"), numberProperty("split_count", 64, is.AtLeast(1)), groups, channel,
		},
		Infer: inferAllToAll, Compatible: exactElements, CountResults: oneForEach(1),
	}, {
		Name: "collective_broadcast", Operands: operand(general), Results: result(general),
		Properties: properties{groups, channel},
		Infer:      inferCollectiveBroadcast, Compatible: exactElements,
	}}
	for i := range ops {
		ops[i].VerifySymbolUses = verifyMesh
	}
	identifier := func(name string) define.Op {
		return define.Op{
			Name: name, Results: result(unsigned), Effects: define.NoEffect,
			Infer: func(op *ir.Operation) ([]ir.Type, error) {
				return only(types.TensorOf(types.IntegerOf(op.Context(), 32, types.Unsigned)))
			},
			Format: "attr-dict `:` type(results)",
		}
	}
	return append(ops, identifier("replica_id"), identifier("partition_id"), define.Op{
		Name: "collective_permute", Operands: operand(general), Results: result(general),
		Properties: properties{pairsProperty("source_target_pairs"), channel},
		Infer:      inferCollectivePermute, Compatible: exactElements,
	}, define.Op{
		Name: "cross-replica-sum", Operands: operand(general), Results: result(general),
		Properties: properties{{Name: "replica_groups", Is: isTable()}},
		Infer:      inferOperands,
	})
}

var (
	encodeSourceTargetPairs = encodePairs
	decodeSourceTargetPairs = decodePairs
)

func fillComputation(b *ir.Builder, operands []*ir.Value, body func(total, next *ir.Value) *ir.Value) *ir.Region {
	if len(operands) == 0 {
		return new(ir.Region)
	}
	return fillBinary(b, scalarOf(operands[0].Type()), body)
}

// groupSize returns the number of processes in each group, or types.Dynamic if that
// depends on how the program is run.
func groupSize(op *ir.Operation) int64 {
	table, ok := op.Property("replica_groups").(*attr.Dense)
	if !ok || table.Len() == 0 || channelOf(op).Handle > 0 && op.Property("use_global_device_ids") == nil {
		return types.Dynamic
	}
	return table.ShapedType().Dim(1)
}

// verifyGlobalIDs checks that an op that uses global identifiers has a channel.
func verifyGlobalIDs(op *ir.Operation, least int64) error {
	if handle := channelOf(op).Handle; op.Property("use_global_device_ids") != nil && handle < least {
		return op.Errorf("expected a channel with a positive handle for use_global_device_ids, found %d", handle)
	}
	return nil
}

// scaled returns t with one dimension multiplied by up and divided by down, either
// of which may be types.Dynamic.
func scaled(t *types.Tensor, at, up, down int64) *types.Tensor {
	dims := dimsOf(t)
	if up == types.Dynamic || down == types.Dynamic {
		dims[at] = sized(types.Dynamic)
	} else {
		dims[at] = dims[at].apply(func(size int64) int64 { return size * up / down })
	}
	return withDims(t, dims)
}

// verifyMultiple checks that whole is a number of parts joined along one dimension.
func verifyMultiple(op *ir.Operation, whole, part *types.Tensor, at int64) error {
	if whole.Rank() != part.Rank() || !types.CompatibleDims(omit(whole.Shape(), at), omit(part.Shape(), at)) {
		return op.Errorf("expected %v and %v to differ only in dimension %d", whole, part, at)
	}
	if all, each := whole.Dim(int(at)), part.Dim(int(at)); each == 0 || all != types.Dynamic && each != types.Dynamic && all%each != 0 {
		return op.Errorf("expected dimension %d of %v to be a multiple of that of %v, which is not 0", at, whole, part)
	}
	return nil
}

func inferAllGather(op *ir.Operation) ([]ir.Type, error) {
	if err := cmp.Or(verifyReplicaGroups(op, false), verifyGlobalIDs(op, 0)); err != nil {
		return nil, err
	}
	results := op.OperandTypes()
	for i := range results {
		if err := verifyDimension(op, "all_gather_dim", tensorAt(op, i)); err != nil {
			return nil, err
		}
		results[i] = scaled(tensorAt(op, i), integer(op, "all_gather_dim"), groupSize(op), 1)
	}
	return results, nil
}

func verifyAllGather(op *ir.Operation) error {
	for i, t := range op.ResultTypes() {
		whole, part := t.(*types.Tensor), tensorAt(op, i)
		if whole.Element() != part.Element() {
			return op.Errorf("expected a result with the elements of %v, found %v", part, whole)
		}
		if err := verifyMultiple(op, whole, part, integer(op, "all_gather_dim")); err != nil {
			return err
		}
	}
	return nil
}

// reducedAcross returns t with the element that the op's computation gives it.
func reducedAcross(op *ir.Operation, t *types.Tensor) ([]ir.Type, error) {
	return reducedTo(op, 0, []ir.Type{t}, []ir.Type{scalarOf(t)}, nil, dimsOf(t))
}

func inferAllReduce(op *ir.Operation) (results []ir.Type, err error) {
	for i := range op.NumOperands() {
		reduced, err := reducedAcross(op, tensorAt(op, i))
		if err != nil {
			return nil, err
		}
		results = append(results, reduced...)
	}
	return results, cmp.Or(verifyReplicaGroups(op, true), verifyGlobalIDs(op, 1))
}

func inferReduceScatter(op *ir.Operation) ([]ir.Type, error) {
	t := tensorAt(op, 0)
	if err := cmp.Or(verifyReplicaGroups(op, false), verifyGlobalIDs(op, 1), verifyDimension(op, "scatter_dimension", t)); err != nil {
		return nil, err
	}
	return reducedAcross(op, scaled(t, integer(op, "scatter_dimension"), 1, groupSize(op)))
}

func verifyReduceScatter(op *ir.Operation) error {
	t, at := tensorAt(op, 0), integer(op, "scatter_dimension")
	if t.Dim(int(at)) == 0 {
		return op.Errorf("expected something to scatter in dimension %d, found %v", at, t)
	}
	total := op.Region(0).Entry().Last().Operand(0).Type()
	return cmp.Or(verifyMultiple(op, t, resultTensor(op), at), verifyResultElement(op, types.ElementOf(total)))
}

func inferAllToAll(op *ir.Operation) ([]ir.Type, error) {
	if err := verifyReplicaGroups(op, false); err != nil {
		return nil, err
	}
	split, count, results := integer(op, "split_dimension"), integer(op, "split_count"), op.OperandTypes()
	if table, ok := op.Property("replica_groups").(*attr.Dense); ok && table.Len() > 0 && table.ShapedType().Dim(1) != count {
		return nil, op.Errorf("expected groups of %d, which is the split_count, found %v", count, table.Type())
	}
	for i := range results {
		t := tensorAt(op, i)
		if err := cmp.Or(verifyDimension(op, "split_dimension", t), verifyDimension(op, "concat_dimension", t)); err != nil {
			return nil, err
		}
		if size := t.Dim(int(split)); size != types.Dynamic && size%count != 0 {
			return nil, op.Errorf("expected dimension %d of %v to split into %d parts", split, t, count)
		}
		results[i] = scaled(scaled(t, split, 1, count), integer(op, "concat_dimension"), count, 1)
	}
	return results, nil
}

func inferCollectiveBroadcast(op *ir.Operation) ([]ir.Type, error) {
	ids, err := listedReplicas(op)
	return op.OperandTypes(), cmp.Or(err, verifyDistinct(op, "replica_groups", ids))
}

func inferCollectivePermute(op *ir.Operation) ([]ir.Type, error) {
	table := op.Property("source_target_pairs")
	if !isPairs(table) {
		return nil, op.Errorf("expected pairs as source_target_pairs, found %v", table.(*attr.Dense).Type())
	}
	var sources, targets []int64
	for _, pair := range decodeSourceTargetPairs(table) {
		sources, targets = append(sources, pair[0]), append(targets, pair[1])
	}
	return op.OperandTypes(), cmp.Or(verifyDistinct(op, "the sources", sources), verifyDistinct(op, "the targets", targets))
}
