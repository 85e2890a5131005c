package chlo

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func declareTopK() define.Op {
	return define.Op{
		Name:        "top_k",
		Operands:    named(anyTensor(), "operand"),
		Properties:  []define.Property{i64Property("k", is.Number{})},
		Results:     named(anyTensor(), "values", "indices"),
		Infer:       inferTopK,
		NameResults: define.ResultNames("values", "indices"),
		Format:      "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`",
	}
}

func inferTopK(op *ir.Operation) ([]ir.Type, error) {
	kept, k := op.Operand(0).Type(), stored.Int[int64](op.Property("k"))
	if t, ok := kept.(*types.Tensor); ok {
		last := t.Rank() - 1
		if k < 0 || last < 0 || t.Dim(last) != types.Dynamic && t.Dim(last) < k {
			return nil, op.Errorf("expected k to be from 0 to the size of the last dimension of %v, found %d", t, k)
		}
		top := types.TensorOf(t.Element(), append(t.Shape()[:last:last], k)...)
		if bounds, ok := t.Encoding().(*stablehlo.BoundsAttr); ok && len(bounds.Value()) > last {
			if others := bounds.Value()[:last]; last > 0 && slices.Max(others) != types.Dynamic {
				top = top.WithEncoding(stablehlo.BoundsAttrOf(t.Context(), append(others, types.Dynamic)))
			}
		}
		kept = top
	}
	return []ir.Type{kept, types.WithElement(kept, types.I32(op.Context()))}, nil
}
