package vhlo

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A form is one version of an op, such as gather_v2.
type form struct {
	name     string // of the op in StableHLO or func
	mnemonic string
	revision int
	since    version
	fields   []field
}

func (f *form) has(p part) bool { return p.only == 0 || p.only == f.revision }

// A table has every form.
type table struct {
	all    []*form
	stored map[string]*form   // by the full name in VHLO
	plain  map[string][]*form // by the full name in StableHLO or func, the oldest first
}

// add adds ops that have the fields, each in a revision for each of the versions.
func (t *table) add(names string, since []version, fields ...field) {
	for name := range strings.FieldsSeq(names) {
		for i, v := range since {
			f := &form{name, name + "_v" + strconv.Itoa(i+1), i + 1, v, fields}
			t.all, t.stored["vhlo."+f.mnemonic] = append(t.all, f), f
			t.plain[f.plainName()] = append(t.plain[f.plainName()], f)
		}
	}
}

func (f *form) plainName() string {
	if f.name == "func" || f.name == "call" {
		return "func." + f.name
	}
	return "stablehlo." + f.name
}

var forms = sync.OnceValue(func() *table {
	t := &table{stored: make(map[string]*form), plain: make(map[string][]*form)}
	always := []version{oldest}
	revised := func(v version) []version { return []version{oldest, v} }

	t.add("func", always, same("sym_name"), same("function_type"), usually("sym_visibility", noText), usually("arg_attrs", noItems), usually("res_attrs", noItems))
	t.add("call", always, symbol("callee"))
	t.add(`return abs add after_all and atan2 bitcast_convert case ceil clamp complex convert count_leading_zeros create_token divide
		dynamic_pad dynamic_reshape dynamic_update_slice floor if imag is_finite maximum minimum multiply negate not optimization_barrier
		or partition_id popcnt power real real_dynamic_slice remainder replica_id reshape round_nearest_afz round_nearest_even select
		shift_left shift_right_arithmetic shift_right_logical sign subtract tuple uniform_dequantize uniform_quantize while xor`, always)
	t.plain["func.return"] = t.plain["stablehlo.return"]

	accuracy := usually("result_accuracy", defaultAccuracy).added()
	t.add("exponential", revised(109), accuracy)
	t.add("cbrt cosine exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tanh", revised(110), accuracy)
	t.add("tan", []version{104, 110}, accuracy)

	t.add("constant", always, same("value"))
	t.add("iota dynamic_iota", always, same("iota_dimension"))
	t.add("compare", always, same("comparison_direction"), usually("compare_type", noComparisonType))
	t.add("reduce_precision", always, same("exponent_bits"), same("mantissa_bits"))
	t.add("broadcast", always, list("broadcast_sizes"))
	t.add("broadcast_in_dim", always, list("broadcast_dimensions"))
	t.add("dynamic_broadcast_in_dim", always, list("broadcast_dimensions"),
		optionalList("known_expanding_dimensions"), optionalList("known_nonexpanding_dimensions"))
	t.add("concatenate get_dimension_size set_dimension_size", always, same("dimension"))
	t.add("map reduce reverse", always, list("dimensions"))
	t.add("transpose", always, list("permutation"))
	t.add("slice", always, list("start_indices"), list("limit_indices"), list("strides"))
	t.add("dynamic_slice", always, list("slice_sizes"))
	t.add("pad", always, list("edge_padding_low"), list("edge_padding_high"), list("interior_padding"))
	t.add("get_tuple_element", always, same("index"))
	t.add("sort", always, usually("dimension", lastDimension), flag("is_stable"))
	t.add("torch_index_select", always, same("dim"), same("batch_dims"))

	sorted := flag("indices_are_sorted")
	t.add("gather", revised(101), gatherDimensions(), list("slice_sizes"), sorted)
	t.add("dynamic_gather", revised(101), gatherDimensions(), sorted)
	t.add("scatter", revised(101), scatterDimensions(), sorted, flag("unique_indices"))

	precision := precisions()
	t.add("dot", always, precision)
	t.add("dot_general", revised(106), dotDimensions(), precision, dotAlgorithm())
	t.add("einsum unary_einsum", always, same("einsum_config"))
	convolution := []field{
		convDimensions(), ones("window_strides", 2), ones("lhs_dilation", 2), ones("rhs_dilation", 2), reversal(),
		same("feature_group_count"), same("batch_group_count"), precision,
	}
	t.add("convolution", always, slices.Concat(convolution, []field{padding(2)})...)
	t.add("dynamic_conv", revised(20), slices.Concat(convolution, []field{unusedPadding()})...)
	t.add("reduce_window", always, list("window_dimensions"), ones("window_strides", 0), ones("base_dilations", 0), ones("window_dilations", 0), padding(0))
	t.add("select_and_scatter", always, windowOrOnes(), ones("window_strides", 0), padding(0))

	t.add("batch_norm_grad batch_norm_inference batch_norm_training", always, same("epsilon"), same("feature_index"))
	t.add("cholesky", always, flag("lower"))
	t.add("triangular_solve", always, same("left_side"), same("lower"), same("unit_diagonal"), same("transpose_a"))
	t.add("fft", always, same("fft_type"), list("fft_length"))
	t.add("rng", always, same("rng_distribution"))
	t.add("rng_bit_generator", always, same("rng_algorithm"))

	groups, global := same("replica_groups"), unit("use_global_device_ids")
	t.add("all_gather", revised(105), same("all_gather_dim"), groups, channelID(), global)
	t.add("all_reduce", revised(105), groups, channelID(), global)
	t.add("all_to_all", revised(105), same("split_dimension"), same("concat_dimension"), same("split_count"), groups, channelID())
	t.add("reduce_scatter", always, same("scatter_dimension"), groups, channelID(), global)
	t.add("collective_broadcast", []version{16}, groups, channelID())
	t.add("collective_permute", always, same("source_target_pairs"), channelID())
	t.add("cross-replica-sum", always, groups)
	t.add("async_start async_done", []version{115})
	t.add("send recv", revised(112), channel(), flag("is_host_transfer"), usually("source_target_pairs", noNumbers).added())
	t.add("infeed", always, usually("infeed_config", noText), usually("layout", noItems))
	t.add("outfeed", always, usually("outfeed_config", noText))

	t.add("custom_call", always, same("call_target_name"), flag("has_side_effect"), backendConfig(), apiVersion(), calledComputations(),
		layouts("operand_layouts", "result_layouts"), layouts("result_layouts", "operand_layouts"), usually("output_operand_aliases", noItems))
	t.add("composite", []version{19, 114}, same("name"), usually("composite_attributes", noEntries), symbol("decomposition"), compositeVersion())
	return t
})
