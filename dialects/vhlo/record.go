package vhlo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// record is a field whose attribute holds a T, each member of which is a part. The
// names have spaces between them, and a + after those that the second revision added.
func record[T any, A ir.Attribute](name, names string, of func(*ir.Context, T) A, members func(*T) []member) field {
	f := field{name: name}
	for name := range strings.FieldsSeq(names) {
		p := part{name: name}
		if name, added := strings.CutSuffix(name, "+"); added {
			p = part{name, 2}
		}
		f.parts = append(f.parts, p)
	}
	f.split = func(op *ir.Operation, a ir.Attribute) (parts []ir.Attribute) {
		for _, m := range members(new(stored.Value[T](a))) {
			parts = append(parts, m.get(op.Context()))
		}
		return parts
	}
	f.join = func(s *source) ir.Attribute {
		var v T
		for _, m := range members(&v) {
			m.set(s)
		}
		if s.bad != nil {
			return nil
		}
		return of(s.ctx, v)
	}
	return f
}

// A member is a field of a Go struct, as a part.
type member struct {
	get func(*ir.Context) ir.Attribute
	set func(*source)
}

func number[T ~int64](p *T) member {
	return member{func(ctx *ir.Context) ir.Attribute { return attr.I64(ctx, int64(*p)) }, func(s *source) { *p = T(s.number()) }}
}

func numbers(p *[]int64) member {
	return member{func(ctx *ir.Context) ir.Attribute { return tensorOf(ctx, *p) }, func(s *source) { *p = s.numbers() }}
}

func boolean(p *bool) member {
	return member{func(ctx *ir.Context) ir.Attribute { return attr.Bool(ctx, *p) }, func(s *source) { *p = s.number() != 0 }}
}

func typ(p *ir.Type) member {
	return member{
		func(*ir.Context) ir.Attribute { return stored.OfType(*p) },
		func(s *source) { *p = stored.Type[ir.Type](stored.Of(expect[*attr.Type](s, s.next()))) },
	}
}

func channel() field {
	return record("channel_handle", "channel_id channel_type", stablehlo.ChannelHandleAttrOf,
		func(c *stablehlo.ChannelHandle) []member { return []member{number(&c.Handle), number(&c.Type)} })
}

func gatherDimensions() field {
	const names = "offset_dims collapsed_slice_dims operand_batching_dims+ start_indices_batching_dims+ start_index_map index_vector_dim"
	return record("dimension_numbers", names, stablehlo.GatherAttrOf, func(n *stablehlo.GatherDimensions) []member {
		return []member{
			numbers(&n.Offset), numbers(&n.Collapsed), numbers(&n.OperandBatching), numbers(&n.IndicesBatching),
			numbers(&n.StartIndexMap), number(&n.IndexVector),
		}
	})
}

func scatterDimensions() field {
	const names = "update_window_dims inserted_window_dims input_batching_dims+ scatter_indices_batching_dims+ scatter_dims_to_operand_dims index_vector_dim"
	return record("scatter_dimension_numbers", names, stablehlo.ScatterAttrOf, func(n *stablehlo.ScatterDimensions) []member {
		return []member{
			numbers(&n.UpdateWindow), numbers(&n.InsertedWindow), numbers(&n.InputBatching), numbers(&n.IndicesBatching),
			numbers(&n.ScatterToOperand), number(&n.IndexVector),
		}
	})
}

func dotDimensions() field {
	const names = "lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions rhs_contracting_dimensions"
	return record("dot_dimension_numbers", names, stablehlo.DotAttrOf, func(n *stablehlo.DotDimensions) []member {
		return []member{numbers(&n.LhsBatching), numbers(&n.RhsBatching), numbers(&n.LhsContracting), numbers(&n.RhsContracting)}
	})
}

func convDimensions() field {
	const names = `input_batch_dimension input_feature_dimension input_spatial_dimensions
		kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions
		output_batch_dimension output_feature_dimension output_spatial_dimensions`
	return record("dimension_numbers", names, stablehlo.ConvAttrOf, func(n *stablehlo.ConvDimensions) []member {
		return []member{
			number(&n.InputBatch), number(&n.InputFeature), numbers(&n.InputSpatial),
			number(&n.KernelInputFeature), number(&n.KernelOutputFeature), numbers(&n.KernelSpatial),
			number(&n.OutputBatch), number(&n.OutputFeature), numbers(&n.OutputSpatial),
		}
	})
}

// dotAlgorithm is optional. Where it is absent, each part is the type none.
func dotAlgorithm() field {
	const names = `lhs_precision_type rhs_precision_type accumulation_type
		lhs_component_count rhs_component_count num_primitive_operations allow_imprecise_accumulation`
	whole := record("algorithm", names, stablehlo.DotAlgorithmAttrOf, func(a *stablehlo.DotAlgorithm) []member {
		return []member{
			typ(&a.LhsType), typ(&a.RhsType), typ(&a.AccumulationType),
			number(&a.LhsComponents), number(&a.RhsComponents), number(&a.Products), boolean(&a.ImpreciseAccumulation),
		}
	}).added()
	none := func(ctx *ir.Context) ir.Attribute { return attr.TypeOf(types.None(ctx)) }
	f := whole
	f.split = func(op *ir.Operation, a ir.Attribute) []ir.Attribute {
		if a == nil {
			return slices.Repeat([]ir.Attribute{none(op.Context())}, len(f.parts))
		}
		return whole.split(op, a)
	}
	f.join = func(s *source) ir.Attribute {
		if slices.ContainsFunc(s.parts, func(a ir.Attribute) bool { return unless(a, none(s.ctx)) != nil }) {
			return whole.join(s)
		}
		return nil
	}
	return f
}
