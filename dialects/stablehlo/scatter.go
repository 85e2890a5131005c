package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func scatterOps() []define.Op {
	return []define.Op{{
		Name: "scatter",
		Operands: values{
			variadic("inputs", general.tensor(), 1),
			value("scatter_indices", is.TensorOf(is.AnyOf(is.Integer(), is.Index))),
			variadic("updates", general.tensor(), 1),
		},
		OperandSizes: define.Evenly,
		Properties:   properties{kindProperty[*ScatterAttr]("scatter_dimension_numbers"), flag("indices_are_sorted"), flag("unique_indices")},
		Regions:      regions{region("update_computation")},
		Results:      values{variadic("results", general.tensor(), 0)},
		Traits:       traits{yieldsTensors()},
		Infer:        inferScatter,
		CountResults: oneForEach(2),
	}}
}

// ScatterDimensions says where [Scatter] puts the windows of its updates.
type ScatterDimensions struct {
	// UpdateWindow has the dimensions of the updates that run along a window. The
	// others are those of the indices.
	UpdateWindow []int64
	// InsertedWindow has the dimensions of a window, each of size 1, that the updates lack.
	InsertedWindow []int64
	// InputBatching and IndicesBatching pair up dimensions that both step through.
	InputBatching, IndicesBatching []int64
	// ScatterToOperand has the dimension of the inputs for each number of an index.
	ScatterToOperand []int64
	// IndexVector is the dimension of the indices that holds those numbers, or their
	// rank if each index is one number.
	IndexVector int64
}

// A ScatterAttr holds [ScatterDimensions]: #stablehlo.scatter<…>.
type ScatterAttr struct{ define.AttributeBase }

// ScatterAttrOf returns the attribute that holds n.
func ScatterAttrOf(ctx *ir.Context, n ScatterDimensions) *ScatterAttr {
	indexing := GatherDimensions{n.UpdateWindow, n.InsertedWindow, n.InputBatching, n.IndicesBatching, n.ScatterToOperand, n.IndexVector}
	return newAttribute[*ScatterAttr](ctx, "scatter", indexing.parameters(ctx)...)
}

// Value returns what the attribute holds.
func (a *ScatterAttr) Value() ScatterDimensions {
	n := indexingOf(a)
	return ScatterDimensions{n.Offset, n.Collapsed, n.OperandBatching, n.IndicesBatching, n.StartIndexMap, n.IndexVector}
}

var scatterNames = indexingNames{
	"update_window_dims", "inserted_window_dims", "input_batching_dims", "scatter_indices_batching_dims", "scatter_dims_to_operand_dims",
}

func declareScatter() define.Attribute {
	return scatterNames.declare("scatter", func() ir.Attribute { return new(ScatterAttr) })
}

func fillUpdateComputation(b *ir.Builder, operands []*ir.Value, body func(old, update []*ir.Value) []*ir.Value) *ir.Region {
	inputs, _ := halves(operands)
	return fillReducer(b, scalarsOf(ir.TypesOf(inputs)), body)
}

func inferScatter(op *ir.Operation) ([]ir.Type, error) {
	inputs, rest := halves(op.OperandTypes())
	input, inputErr := commonShape(op, inputs...)
	update, updateErr := commonShape(op, rest[1:]...)
	if err := cmp.Or(inputErr, updateErr); err != nil {
		return nil, err
	}
	n := indexingOf(op.Property("scatter_dimension_numbers").(*ScatterAttr))
	largest, err := n.layOut(scatterNames, input, rest[0].(*types.Tensor), dimsOf(input))
	if err != nil {
		return nil, first(op, err)
	}
	fits := len(largest) == update.Rank()
	for i := 0; fits && i < len(largest); i++ {
		fits = compatibleSizes(largest[i].size, update.Dim(i)) || slices.Contains(n.Offset, int64(i)) && update.Dim(i) < largest[i].size
	}
	if !fits {
		return nil, op.Errorf("expected updates like %v, or with smaller windows, found %v", withDims(update, largest), update)
	}
	return reducedTo(op, 0, inputs, scalarsOf(rest[1:]), nil, dimsOf(input))
}
