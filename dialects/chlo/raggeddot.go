package chlo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// RaggedDotDimensions says how [RaggedDot] pairs up its operands, and which
// dimension its group sizes divide.
//
//nolint:revive // Lhs is spelled as the builders spell it
type RaggedDotDimensions struct {
	stablehlo.DotDimensions
	// LhsRagged has the one dimension of lhs that is divided into groups.
	LhsRagged []int64
	// RhsGroup has the dimension of rhs with an entry for each group. It is empty if
	// the ragged dimension is a batching or a contracting one.
	RhsGroup []int64
}

// A RaggedDotAttr holds [RaggedDotDimensions]: #chlo.ragged_dot<…>.
type RaggedDotAttr struct{ define.AttributeBase }

// RaggedDotAttrOf returns the attribute that holds n.
func RaggedDotAttrOf(ctx *ir.Context, n RaggedDotDimensions) *RaggedDotAttr {
	var parameters []ir.Attribute
	for _, list := range [][]int64{n.LhsBatching, n.RhsBatching, n.LhsContracting, n.RhsContracting, n.LhsRagged, n.RhsGroup} {
		parameters = append(parameters, attr.I64Array(ctx, list...))
	}
	return define.NewAttribute(ctx, Dialect, "ragged_dot", parameters...).(*RaggedDotAttr)
}

// Value returns what the attribute holds.
func (a *RaggedDotAttr) Value() RaggedDotDimensions {
	at := func(i int) []int64 { return stored.Numbers[int64](define.ParameterOf(a, i)) }
	return RaggedDotDimensions{
		stablehlo.DotDimensions{LhsBatching: at(0), RhsBatching: at(1), LhsContracting: at(2), RhsContracting: at(3)}, at(4), at(5),
	}
}

func declareRaggedDotAttr() define.Attribute {
	a := define.Attribute{
		Name: "ragged_dot", New: func() ir.Attribute { return new(RaggedDotAttr) },
		Format: "`<` struct(params) `>`", TrailingComma: true,
	}
	for name := range strings.FieldsSeq("lhs_batching rhs_batching lhs_contracting rhs_contracting lhs_ragged rhs_group") {
		a.Parameters = append(a.Parameters, define.Parameter{
			Name: name + "_dimensions", Notation: notation.DenseArray(is.SignlessInteger(64)), Default: "array<i64>",
		})
	}
	return a
}

func declareRaggedDot() define.Op {
	return define.Op{
		Name:     "ragged_dot",
		Operands: append(named(is.AllOf(anyTensor(), is.TensorOf(is.AnyType)), "lhs", "rhs"), named(isRankedIntegers(), "group_sizes")...),
		Properties: []define.Property{
			{Name: "ragged_dot_dimension_numbers", Is: is.AttrKind[*RaggedDotAttr]()},
			{Name: "precision_config", Is: is.AllOf(is.ArrayAttr(is.AttrKind[*PrecisionAttr]()), is.Length(is.AtMost(2))), Optional: true},
		},
		Results:    named(is.AllOf(anyTensor(), is.TensorOf(is.AnyType)), "result"),
		Infer:      inferRaggedDot,
		Compatible: anyElements,
	}
}

func encodePrecisionConfig(ctx *ir.Context, config []stablehlo.Precision) ir.Attribute {
	return stored.OfList(ctx, config, func(p stablehlo.Precision) ir.Attribute { return PrecisionAttrOf(ctx, p) })
}

func decodePrecisionConfig(a ir.Attribute) []stablehlo.Precision {
	return stored.List(a, stored.Value[stablehlo.Precision])
}

func inferRaggedDot(op *ir.Operation) ([]ir.Type, error) {
	lhs, rhs, sizes := shapedAt(op, 0), shapedAt(op, 1), shapedAt(op, 2)
	n := stored.Value[RaggedDotDimensions](op.Property("ragged_dot_dimension_numbers"))
	shape, err := n.Shape(lhs.Shape(), rhs.Shape())
	if err != nil {
		return nil, op.Errorf("%v", err)
	}
	if len(n.LhsRagged) != 1 || n.LhsRagged[0] < 0 || n.LhsRagged[0] >= int64(lhs.Rank()) {
		return nil, op.Errorf("expected one ragged dimension of %v, found %v", lhs, n.LhsRagged)
	}
	var outer []int64
	for _, d := range n.beforeRagged() {
		outer = append(outer, lhs.Dim(int(d)))
	}
	if last := sizes.Rank() - 1; last < 0 || last > 0 && !types.CompatibleDims(sizes.Shape()[:last], outer) {
		return nil, op.Errorf("expected group_sizes to be a vector, or one for each index of %v, found %v", types.TensorOf(lhs.Element(), outer...), sizes)
	}

	groups, contracted := sizes.Dim(sizes.Rank()-1), slices.Contains(n.LhsContracting, n.LhsRagged[0])
	switch paired := contracted || slices.Contains(n.LhsBatching, n.LhsRagged[0]); {
	case paired && len(n.RhsGroup) > 0:
		return nil, op.Errorf("expected no group dimension of rhs where the ragged one is batching or contracting, found %v", n.RhsGroup)
	case contracted:
		shape = slices.Insert(shape, 0, groups)
	case !paired:
		free := unpaired(int64(rhs.Rank()), n.RhsBatching, n.RhsContracting)
		if len(n.RhsGroup) != 1 || !slices.Contains(free, n.RhsGroup[0]) || !compatibleSizes(rhs.Dim(int(n.RhsGroup[0])), groups) {
			return nil, op.Errorf("expected one group dimension of %v, unpaired and of the size of the last of %v, found %v", rhs, sizes, n.RhsGroup)
		}
		at := len(shape) - len(free) + slices.Index(free, n.RhsGroup[0])
		shape = slices.Delete(shape, at, at+1)
	}
	return []ir.Type{types.TensorOf(stablehlo.ProductElement(lhs.Element(), rhs.Element()), shape...)}, nil
}

// unpaired returns the dimensions below the limit that are in neither list.
func unpaired(limit int64, batching, contracting []int64) (free []int64) {
	for d := range limit {
		if !slices.Contains(batching, d) && !slices.Contains(contracting, d) {
			free = append(free, d)
		}
	}
	return free
}

// beforeRagged returns the dimensions of lhs along which the groups may differ: the
// batching ones, and those of the ragged one's kind that come before it.
func (n RaggedDotDimensions) beforeRagged() []int64 {
	ragged := n.LhsRagged[0]
	if i := slices.Index(n.LhsBatching, ragged); i >= 0 {
		return n.LhsBatching[:i]
	}
	if i := slices.Index(n.LhsContracting, ragged); i >= 0 {
		return slices.Concat(n.LhsBatching, n.LhsContracting[:i])
	}
	return slices.Concat(n.LhsBatching, unpaired(ragged, n.LhsBatching, n.LhsContracting))
}
