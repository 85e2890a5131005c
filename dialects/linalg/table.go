package linalg

import "github.com/gomlir/gomlir/ir"

// A named describes a structured op whose name implies its loops and its body.
type named struct {
	// indexing has the indices of each operand, with an arrow before the output's.
	// The loops are a, b, c and so on, and x+y is a window: loop x times a stride,
	// plus loop y times a dilation. It is empty if the loops follow the output's rank,
	// or the op states them.
	indexing string
	// body returns the output's new element.
	body func(e *emitter, in []*ir.Value, out *ir.Value) *ir.Value
	// inputs is their number, or 0 if that depends on the op.
	inputs int
}

var namedOps = map[string]named{
	"abs":          pointwise(ElementwiseAbs),
	"ceil":         pointwise(ElementwiseCeil),
	"erf":          pointwise(ElementwiseErf),
	"exp":          pointwise(ElementwiseExp),
	"floor":        pointwise(ElementwiseFloor),
	"log":          pointwise(ElementwiseLog),
	"negf":         pointwise(ElementwiseNegf),
	"reciprocal":   pointwise(ElementwiseReciprocal),
	"round":        pointwise(ElementwiseRound),
	"rsqrt":        pointwise(ElementwiseRsqrt),
	"sqrt":         pointwise(ElementwiseSqrt),
	"square":       pointwise(ElementwiseSquare),
	"tanh":         pointwise(ElementwiseTanh),
	"add":          pointwise(ElementwiseAdd),
	"div":          pointwise(ElementwiseDiv),
	"div_unsigned": pointwise(ElementwiseDivUnsigned),
	"max":          pointwise(ElementwiseMaxSigned),
	"min":          pointwise(ElementwiseMinSigned),
	"mul":          pointwise(ElementwiseMul),
	"powf":         pointwise(ElementwisePowf),
	"sub":          pointwise(ElementwiseSub),
	"select":       pointwise(ElementwiseSelect),

	"copy":        {"", copyElement, 1},
	"fill":        {"", fillElement, 1},
	"fill_rng_2d": {", , -> a b", randomElement, 3},
	"elementwise": {"", applyKind, 0},

	"contract":               {"", accumulate, 2},
	"matmul":                 {"a c, c b -> a b", accumulate, 2},
	"batch_matmul":           {"a b d, a d c -> a b c", accumulate, 2},
	"batch_reduce_matmul":    {"a b d, a d c -> b c", accumulateSigned, 2},
	"batch_matvec":           {"a b c, a c -> a b", accumulate, 2},
	"batch_mmt4d":            {"a b d e g, a c d f g -> a b c e f", accumulate, 2},
	"batch_vecmat":           {"a c, a c b -> a b", accumulate, 2},
	"dot":                    {"a, a ->", accumulate, 2},
	"matvec":                 {"a b, b -> a", accumulate, 2},
	"mmt4d":                  {"a c d f, b c e f -> a b d e", accumulate, 2},
	"quantized_batch_matmul": {"a b d, a d c, , -> a b c", accumulate, 4},
	"quantized_matmul":       {"a c, c b, , -> a b", accumulate, 4},
	"vecmat":                 {"b, b a -> a", accumulate, 2},

	"conv_1d":               {"a+b, b -> a", accumulate, 2},
	"conv_1d_ncw_fcw":       {"a d c+e, b d e -> a b c", accumulate, 2},
	"conv_1d_nwc_wcf":       {"a b+d e, d e c -> a b c", accumulate, 2},
	"conv_2d":               {"a+c b+d, c d -> a b", accumulate, 2},
	"conv_2d_nchw_fchw":     {"a e c+f d+g, b e f g -> a b c d", accumulate, 2},
	"conv_2d_nchw_fchw_q":   {"a e c+f d+g, b e f g, , -> a b c d", accumulate, 4},
	"conv_2d_ngchw_fgchw":   {"a b f d+g e+h, c b f g h -> a b c d e", accumulate, 2},
	"conv_2d_ngchw_gfchw":   {"a b f d+g e+h, b c f g h -> a b c d e", accumulate, 2},
	"conv_2d_ngchw_gfchw_q": {"a b f d+g e+h, b c f g h, , -> a b c d e", accumulate, 4},
	"conv_2d_nhwc_fhwc":     {"a b+e c+f g, d e f g -> a b c d", accumulate, 2},
	"conv_2d_nhwc_fhwc_q":   {"a b+e c+f g, d e f g, , -> a b c d", accumulate, 4},
	"conv_2d_nhwc_hwcf":     {"a b+e c+f g, e f g d -> a b c d", accumulate, 2},
	"conv_2d_nhwc_hwcf_q":   {"a b+e c+f g, e f g d, , -> a b c d", accumulate, 4},
	"conv_2d_nhwgc_gfhwc":   {"a b+f c+g d h, d e f g h -> a b c d e", accumulate, 2},
	"conv_2d_nhwgc_gfhwc_q": {"a b+f c+g d h, d e f g h, , -> a b c d e", accumulate, 4},
	"conv_3d":               {"a+d b+e c+f, d e f -> a b c", accumulate, 2},
	"conv_3d_ncdhw_fcdhw":   {"a f c+g d+h e+i, b f g h i -> a b c d e", accumulate, 2},
	"conv_3d_ndhwc_dhwcf":   {"a b+f c+g d+h i, f g h i e -> a b c d e", accumulate, 2},
	"conv_3d_ndhwc_dhwcf_q": {"a b+f c+g d+h i, f g h i e, , -> a b c d e", accumulate, 4},

	"depthwise_conv_1d_ncw_cw":      {"a c b+d, c d -> a c b", accumulate, 2},
	"depthwise_conv_1d_nwc_wc":      {"a b+d c, d c -> a b c", accumulate, 2},
	"depthwise_conv_1d_nwc_wcm":     {"a b+e c, e c d -> a b c d", accumulate, 2},
	"depthwise_conv_2d_nchw_chw":    {"a d b+e c+f, d e f -> a d b c", accumulate, 2},
	"depthwise_conv_2d_nhwc_hwc":    {"a b+e c+f d, e f d -> a b c d", accumulate, 2},
	"depthwise_conv_2d_nhwc_hwc_q":  {"a b+e c+f d, e f d, , -> a b c d", accumulate, 4},
	"depthwise_conv_2d_nhwc_hwcm":   {"a b+f c+g d, f g d e -> a b c d e", accumulate, 2},
	"depthwise_conv_2d_nhwc_hwcm_q": {"a b+f c+g d, f g d e, , -> a b c d e", accumulate, 4},
	"depthwise_conv_3d_ncdhw_cdhw":  {"a h b+e c+f d+g, h e f g -> a h b c d", accumulate, 2},
	"depthwise_conv_3d_ndhwc_dhwc":  {"a b+e c+f d+g h, e f g h -> a b c d h", accumulate, 2},
	"depthwise_conv_3d_ndhwc_dhwcm": {"a b+f c+g d+h i, f g h i e -> a b c d i e", accumulate, 2},

	"pooling_nchw_max":          {"a b c+e d+f, e f -> a b c d", pool(ElementwiseMaxSigned, TypeFnCastSigned), 2},
	"pooling_nchw_sum":          {"a b c+e d+f, e f -> a b c d", pool(ElementwiseAdd, TypeFnCastSigned), 2},
	"pooling_ncw_max":           {"a b c+d, d -> a b c", pool(ElementwiseMaxSigned, TypeFnCastSigned), 2},
	"pooling_ncw_sum":           {"a b c+d, d -> a b c", pool(ElementwiseAdd, TypeFnCastSigned), 2},
	"pooling_ndhwc_max":         {"a b+f c+g d+h e, f g h -> a b c d e", pool(ElementwiseMaxSigned, TypeFnCastSigned), 2},
	"pooling_ndhwc_min":         {"a b+f c+g d+h e, f g h -> a b c d e", pool(ElementwiseMinSigned, TypeFnCastSigned), 2},
	"pooling_ndhwc_sum":         {"a b+f c+g d+h e, f g h -> a b c d e", pool(ElementwiseAdd, TypeFnCastSigned), 2},
	"pooling_nhwc_max":          {"a b+e c+f d, e f -> a b c d", pool(ElementwiseMaxSigned, TypeFnCastSigned), 2},
	"pooling_nhwc_max_unsigned": {"a b+e c+f d, e f -> a b c d", pool(ElementwiseMaxUnsigned, TypeFnCastUnsigned), 2},
	"pooling_nhwc_min":          {"a b+e c+f d, e f -> a b c d", pool(ElementwiseMinSigned, TypeFnCastSigned), 2},
	"pooling_nhwc_min_unsigned": {"a b+e c+f d, e f -> a b c d", pool(ElementwiseMinUnsigned, TypeFnCastUnsigned), 2},
	"pooling_nhwc_sum":          {"a b+e c+f d, e f -> a b c d", pool(ElementwiseAdd, TypeFnCastSigned), 2},
	"pooling_nwc_max":           {"a b+d c, d -> a b c", pool(ElementwiseMaxSigned, TypeFnCastSigned), 2},
	"pooling_nwc_max_unsigned":  {"a b+d c, d -> a b c", pool(ElementwiseMaxUnsigned, TypeFnCastUnsigned), 2},
	"pooling_nwc_min":           {"a b+d c, d -> a b c", pool(ElementwiseMinSigned, TypeFnCastSigned), 2},
	"pooling_nwc_min_unsigned":  {"a b+d c, d -> a b c", pool(ElementwiseMinUnsigned, TypeFnCastUnsigned), 2},
	"pooling_nwc_sum":           {"a b+d c, d -> a b c", pool(ElementwiseAdd, TypeFnCastSigned), 2},
}
