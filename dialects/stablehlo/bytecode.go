package stablehlo

import (
	"math"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// This file reads the encodings that jaxlib's bytecode has for the types and attributes.
// They may change from one version to the next, so what is written has the text instead,
// which jaxlib reads too.

const (
	tokenCode = iota
	futureCode
)

const (
	channelCode = iota + 1
	comparisonDirectionCode
	comparisonTypeCode
	convCode
	dotCode
	fftTypeCode
	gatherCode
	precisionCode
	rngAlgorithmCode
	rngDistributionCode
	scatterCode
	transposeCode
	boundsCode
	aliasCode
	algorithmCode
	accuracyModeCode
	accuracyCode
	meshGroupsCode
	subAxisCode
	axisRefCode
	meshAxisCode
	meshCode
)

func readType(d define.Decoder) ir.Type {
	switch d.Uint() {
	case tokenCode:
		return TokenTypeOf(d.Context())
	case futureCode:
		return FutureTypeOf(d.Context(), define.ReadList(d, d.Type)...)
	}
	return nil
}

func readAttribute(d define.Decoder) ir.Attribute {
	ctx := d.Context()
	of := func(kind string, parameters ...ir.Attribute) ir.Attribute {
		return define.NewAttribute(ctx, Dialect, kind, parameters...)
	}
	numbers := func() []int64 { return define.ReadList(d, d.Int) }
	number := func() ir.Attribute { return attr.I64(ctx, d.Int()) }
	enum := func(kind string, first int64) ir.Attribute {
		return of(kind, attr.I64(ctx, int64(min(d.Uint(), math.MaxInt32))-first))
	}
	optional := func() ir.Attribute {
		if d.Bool() {
			return d.Attribute()
		}
		return nil
	}
	switch d.Uint() {
	case comparisonDirectionCode:
		return enum("comparison_direction", 0)
	case comparisonTypeCode:
		return enum("comparison_type", 0)
	case fftTypeCode:
		return enum("fft_type", 0)
	case precisionCode:
		return enum("precision", 0)
	case rngAlgorithmCode:
		return enum("rng_algorithm", 0)
	case rngDistributionCode:
		return enum("rng_distribution", 1)
	case transposeCode:
		return enum("transpose", 0)
	case accuracyModeCode:
		return enum("result_accuracy_mode", 0)
	case channelCode:
		return ChannelHandleAttrOf(ctx, ChannelHandle{d.Int(), ChannelType(d.Int())})
	case convCode:
		return ConvAttrOf(ctx, ConvDimensions{d.Int(), d.Int(), numbers(), d.Int(), d.Int(), numbers(), d.Int(), d.Int(), numbers()})
	case dotCode:
		return DotAttrOf(ctx, DotDimensions{numbers(), numbers(), numbers(), numbers()})
	case gatherCode:
		return GatherAttrOf(ctx, GatherDimensions{numbers(), numbers(), numbers(), numbers(), numbers(), d.Int()})
	case scatterCode:
		return ScatterAttrOf(ctx, ScatterDimensions{numbers(), numbers(), numbers(), numbers(), numbers(), d.Int()})
	case boundsCode:
		return BoundsAttrOf(ctx, numbers())
	case aliasCode:
		return OutputOperandAliasAttrOf(ctx, OutputOperandAlias{numbers(), d.Int(), numbers()})
	case algorithmCode:
		return DotAlgorithmAttrOf(ctx, DotAlgorithm{d.Type(), d.Type(), d.Type(), d.Int(), d.Int(), d.Int(), d.Bool()})
	case accuracyCode:
		return of("result_accuracy", attr.F64(ctx, d.Float()), attr.F64(ctx, d.Float()), number(), d.Attribute())
	case meshGroupsCode:
		return of("replica_group_mesh_axes", d.Attribute(), attr.ArrayOf(ctx, define.ReadList(d, d.Attribute)...))
	case subAxisCode:
		return of("sub_axis_info", number(), number())
	case axisRefCode:
		return of("axis_ref", attr.StringOf(ctx, d.Text()), optional())
	case meshAxisCode:
		return of("mesh_axis", attr.StringOf(ctx, d.Text()), number())
	case meshCode:
		return of("mesh", d.Attribute(), optional())
	}
	return nil
}
