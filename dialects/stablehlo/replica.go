package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ReplicaGroups says which processes take part in a collective op together.
type ReplicaGroups struct {
	// IDs lists the members of each group. Only [AllReduce] allows groups of
	// different sizes.
	IDs [][]int64
	// Mesh, if it is not nil, gives the groups in place of IDs.
	Mesh *ReplicaGroupMeshAxesAttr
}

// noReplica fills up the rows of groups that are smaller than the largest.
const noReplica = -1

func isNoReplica(id int64) bool { return id == noReplica }

func encodeReplicaGroups(ctx *ir.Context, groups ReplicaGroups) ir.Attribute {
	if groups.Mesh != nil {
		return groups.Mesh
	}
	width, flat := 0, []int64{}
	for _, group := range groups.IDs {
		width = max(width, len(group))
	}
	for _, group := range groups.IDs {
		flat = append(append(flat, group...), slices.Repeat([]int64{noReplica}, width-len(group))...)
	}
	return attr.DenseOf(types.TensorOf(types.I64(ctx), int64(len(groups.IDs)), int64(width)), flat)
}

func decodeReplicaGroups(a ir.Attribute) ReplicaGroups {
	groups := ReplicaGroups{Mesh: stored.As[*ReplicaGroupMeshAxesAttr](a)}
	if table, ok := a.(*attr.Dense); ok && table.Len() > 0 && table.ShapedType().Rank() == 2 {
		for group := range slices.Chunk(stored.Numbers[int64](a), int(table.ShapedType().Dim(1))) {
			groups.IDs = append(groups.IDs, slices.DeleteFunc(group, isNoReplica))
		}
	}
	return groups
}

// listedReplicas returns all the entries of op's groups, or none if a mesh gives those.
func listedReplicas(op *ir.Operation) ([]int64, error) {
	switch table, ok := op.Property("replica_groups").(*attr.Dense); {
	case !ok:
		return nil, nil
	case table.ShapedType().Rank() != 2:
		return nil, op.Errorf("expected a row for each group in replica_groups, found %v", table.Type())
	case table.Len() == 0 && op.Property("use_global_device_ids") != nil:
		return nil, op.Errorf("expected replica_groups not to be empty with use_global_device_ids")
	}
	return list(op, "replica_groups"), nil
}

// verifyDistinct checks that no identifier is negative or repeated, and sorts them.
func verifyDistinct(op *ir.Operation, what string, ids []int64) error {
	slices.Sort(ids)
	for i, id := range ids {
		if id < 0 || i > 0 && id == ids[i-1] {
			return op.Errorf("expected different identifiers in %s, none negative, found %d", what, id)
		}
	}
	return nil
}

// verifyReplicaGroups checks that the groups have each of the first so many processes once.
func verifyReplicaGroups(op *ir.Operation, ragged bool) error {
	ids, err := listedReplicas(op)
	if ragged {
		ids = slices.DeleteFunc(ids, isNoReplica)
	}
	if err := cmp.Or(err, verifyDistinct(op, "replica_groups", ids)); err != nil {
		return err
	}
	for i, id := range ids {
		if id != int64(i) {
			return op.Errorf("expected each identifier below %d in replica_groups, found no %d", len(ids), i)
		}
	}
	return nil
}
