package chlo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const signature = " attr-dict `:` functional-type(operands, results)"

func broadcastOps() (ops []define.Op) {
	each := func(names string, c is.Type, core ir.Trait) {
		for name := range strings.FieldsSeq(names) {
			op := broadcasting(name, c, nil)
			op.Core = core
			ops = append(ops, op)
		}
	}
	each("add maximum minimum multiply", anyTensor(), ir.Commutative)
	each("and or xor", tensorOf(is.Integer()), ir.Commutative)
	each("atan2 divide next_after polygamma power remainder shift_left shift_right_arithmetic shift_right_logical subtract", anyTensor(), 0)
	each("zeta", tensorOf(is.Float), 0)

	complexOp := broadcasting("complex", tensorOf(is.Float), func(part ir.Type) ir.Type { return types.ComplexOf(part) })
	compare := broadcasting("compare", anyTensor(), func(t ir.Type) ir.Type { return types.I1(t.Context()) })
	compare.Properties = append(compare.Properties,
		define.Property{Name: "comparison_direction", Is: is.AttrKind[*ComparisonDirectionAttr]()},
		define.Property{Name: "compare_type", Is: is.AttrKind[*ComparisonTypeAttr](), Optional: true})

	return append(ops, complexOp, compare, define.Op{
		Name:       "broadcast_select",
		Operands:   append(named(is.TensorOf(isBoolean()), "pred"), named(anyTensor(), "on_true", "on_false")...),
		Results:    named(anyTensor(), "result"),
		Infer:      inferSelect,
		Compatible: anyElements,
		Format:     "$pred `,` $on_true `,` $on_false" + signature,
	})
}

// broadcasting declares a binary op. The function gives the element of its result
// from that of its operands, unless it is nil and they are the same.
func broadcasting(name string, c is.Type, element func(ir.Type) ir.Type) define.Op {
	return define.Op{
		Name:       "broadcast_" + name,
		Operands:   named(c, "lhs", "rhs"),
		Properties: []define.Property{{Name: "broadcast_dimensions", Is: is.DenseArrayAttr(is.SignlessInteger(64)), Optional: true}},
		Results:    named(anyTensor(), "result"),
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			t, err := broadcastOperands(op, 0, stored.Numbers[int64](op.Property("broadcast_dimensions")))
			if err == nil && element != nil {
				return []ir.Type{types.WithElement(t, element(t.Element()))}, nil
			}
			return []ir.Type{t}, err
		},
		Format: "$lhs `,` $rhs" + signature,
	}
}

// broadcastOperands broadcasts the operand at i with the next.
func broadcastOperands(op *ir.Operation, i int, mapping []int64) (types.Shaped, error) {
	a, b := shapedAt(op, i), shapedAt(op, i+1)
	if !stablehlo.Compatible(types.TensorOf(a.Element()), types.TensorOf(b.Element())) {
		return nil, op.Errorf("expected operands with one type of element, found %v and %v", a, b)
	}
	return broadcast(a, b, mapping), nil
}

// broadcast returns the tensor of a's element that a and b broadcast to. The mapping
// places the dimensions of the one of lower rank, which are last if it is nil. If
// they do not broadcast, which CHLO leaves to fail later, the tensor has no rank.
func broadcast(a, b types.Shaped, mapping []int64) types.Shaped {
	unknown := types.UnrankedTensorOf(a.Element())
	if !a.HasRank() || !b.HasRank() {
		return unknown
	}
	high, low := a.Shape(), b.Shape()
	if len(high) < len(low) {
		high, low = low, high
	}
	if mapping != nil {
		if len(mapping) != len(low) || slices.ContainsFunc(mapping, func(d int64) bool { return d < 0 || d >= int64(len(high)) }) {
			return unknown
		}
		placed := slices.Repeat([]int64{1}, len(high))
		for i, d := range mapping {
			placed[d] = low[i]
		}
		low = placed
	}
	if shape, ok := types.Broadcast(high, low); ok {
		return types.TensorOf(a.Element(), shape...)
	}
	return unknown
}

func inferSelect(op *ir.Operation) ([]ir.Type, error) {
	t, err := broadcastOperands(op, 1, nil)
	if err != nil {
		return nil, err
	}
	return []ir.Type{broadcast(t, shapedAt(op, 0), nil)}, nil
}
