package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func gatherOps() []define.Op {
	operands := values{value("operand", general.tensor()), value("start_indices", integers.tensor())}
	numbers, sorted := kindProperty[*GatherAttr]("dimension_numbers"), flag("indices_are_sorted")
	return []define.Op{{
		Name:       "gather",
		Operands:   operands,
		Properties: properties{numbers, listProperty("slice_sizes"), sorted},
		Results:    result(general),
		Traits:     traits{define.SameElements("operand", "result")},
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			sizes := list(op, "slice_sizes")
			if err := verifySizes(op, "slice_sizes", sizes); err != nil {
				return nil, err
			}
			return gathered(op, sizedDims(sizes))
		},
	}, {
		Name:       "dynamic_gather",
		Operands:   slices.Concat(operands, values{value("slice_sizes", integers.shape())}),
		Properties: properties{numbers, sorted},
		Results:    result(general),
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			slice, err := shapeAt(op, 2)
			if err != nil {
				return nil, err
			}
			return gathered(op, slice)
		},
	}}
}

// GatherDimensions says how [Gather] finds its slices and lays them out.
type GatherDimensions struct {
	// Offset has the dimensions of the result that run along a slice. The others are
	// those of the indices.
	Offset []int64
	// Collapsed has the dimensions of a slice, each of size 1, that the result lacks.
	Collapsed []int64
	// OperandBatching and IndicesBatching pair up dimensions that both step through.
	OperandBatching, IndicesBatching []int64
	// StartIndexMap has the dimension of the operand for each number of an index.
	StartIndexMap []int64
	// IndexVector is the dimension of the indices that holds those numbers, or their
	// rank if each index is one number.
	IndexVector int64
}

// A GatherAttr holds [GatherDimensions]: #stablehlo.gather<…>.
type GatherAttr struct{ define.AttributeBase }

// GatherAttrOf returns the attribute that holds n.
func GatherAttrOf(ctx *ir.Context, n GatherDimensions) *GatherAttr {
	return newAttribute[*GatherAttr](ctx, "gather", n.parameters(ctx)...)
}

// Value returns what the attribute holds.
func (a *GatherAttr) Value() GatherDimensions { return indexingOf(a) }

func (n GatherDimensions) parameters(ctx *ir.Context) []ir.Attribute {
	return []ir.Attribute{
		attr.I64Array(ctx, n.Offset...), attr.I64Array(ctx, n.Collapsed...), attr.I64Array(ctx, n.OperandBatching...),
		attr.I64Array(ctx, n.IndicesBatching...), attr.I64Array(ctx, n.StartIndexMap...), attr.I64(ctx, n.IndexVector),
	}
}

// indexingOf reads a GatherAttr, or a ScatterAttr, which has the same fields under other names.
func indexingOf(a define.Instance) GatherDimensions {
	return GatherDimensions{listAt(a, 0), listAt(a, 1), listAt(a, 2), listAt(a, 3), listAt(a, 4), numberAt(a, 5)}
}

// indexingNames has the names in the text of the lists of a GatherDimensions.
type indexingNames struct{ offset, collapsed, operandBatching, indicesBatching, indexMap string }

var gatherNames = indexingNames{"offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims", "start_index_map"}

func (names indexingNames) declare(name string, create func() ir.Attribute) define.Attribute {
	return record(name, create, listParameter(names.offset), listParameter(names.collapsed), listParameter(names.operandBatching),
		listParameter(names.indicesBatching), listParameter(names.indexMap), numberParameter("index_vector_dim"))
}

func declareGather() define.Attribute {
	return gatherNames.declare("gather", func() ir.Attribute { return new(GatherAttr) })
}

// layOut has the rules that gather and scatter share. It returns the dimensions of
// all the slices together, given those of one, which has the operand's rank.
func (n GatherDimensions) layOut(names indexingNames, operand, indices *types.Tensor, slice []dim) ([]dim, error) {
	if n.IndexVector < 0 || n.IndexVector > int64(indices.Rank()) {
		return nil, fmt.Errorf("expected index_vector_dim to be from 0 to %d, found %d", indices.Rank(), n.IndexVector)
	}
	batch, numbers := omit(dimsOf(indices), n.IndexVector), int64(1)
	if n.IndexVector < int64(indices.Rank()) {
		numbers = indices.Dim(int(n.IndexVector))
	}
	if !compatibleSizes(numbers, int64(len(n.StartIndexMap))) {
		return nil, fmt.Errorf("expected an entry in %s for each of the %d numbers of an index, found %d", names.indexMap, numbers, len(n.StartIndexMap))
	}
	rank := len(batch) + len(n.Offset)
	err := cmp.Or(
		checkLength(names.offset+", "+names.collapsed+" or "+names.operandBatching, len(n.Offset)+len(n.Collapsed)+len(n.OperandBatching), operand.Rank()),
		checkSorted(names.offset, n.Offset), checkSorted(names.collapsed, n.Collapsed), checkSorted(names.operandBatching, n.OperandBatching),
		checkDimensions(names.offset, rank, n.Offset),
		checkDimensions(names.collapsed+" and "+names.operandBatching, operand.Rank(), n.Collapsed, n.OperandBatching),
		checkDimensions(names.indexMap+" and "+names.operandBatching, operand.Rank(), n.StartIndexMap, n.OperandBatching),
		checkDimensions(names.indicesBatching, indices.Rank(), n.IndicesBatching),
		checkDimensions(names.indicesBatching+" and index_vector_dim", indices.Rank()+1, n.IndicesBatching, []int64{n.IndexVector}))
	if err != nil {
		return nil, err
	}
	if a, b := pick(operand.Shape(), n.OperandBatching), pick(indices.Shape(), n.IndicesBatching); !slices.EqualFunc(a, b, compatibleSizes) {
		return nil, fmt.Errorf("expected %s and %s to pair up dimensions of one size in %v and %v", names.operandBatching, names.indicesBatching, operand, indices)
	}
	dims := batch
	for i, d := range omit(slice, slices.Concat(n.Collapsed, n.OperandBatching)...) {
		dims = slices.Insert(dims, int(n.Offset[i]), d)
	}
	return dims, nil
}

func gathered(op *ir.Operation, slice []dim) ([]ir.Type, error) {
	t, n := tensorAt(op, 0), stored.Value[GatherDimensions](op.Property("dimension_numbers"))
	sizes := tensorOf(t.Element(), slice).Shape()
	if err := verifyFits(op, "slice_sizes", sizes); err != nil {
		return nil, err
	}
	dims, err := n.layOut(gatherNames, t, tensorAt(op, 1), slice)
	if err != nil {
		return nil, first(op, err)
	}
	for _, d := range slices.Concat(n.Collapsed, n.OperandBatching) {
		if sizes[d] > 1 {
			return nil, op.Errorf("expected a slice of at most 1 in dimension %d, which is collapsed or batched, found %d", d, sizes[d])
		}
	}
	return only(tensorOf(t.Element(), dims))
}
