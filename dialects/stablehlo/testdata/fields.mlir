module {
  func.func @main(%arg0: tensor<2x2x4x4xf32>, %arg1: tensor<2xi32>) -> (tensor<2x2x4x4xf32>, tensor<2xi32>, tensor<5x3x2x2x16x!quant.uniform<i8:f32:3, {1.000000e+00,2.000000e+00}>>, tensor<2xi32>) {
    %0 = stablehlo.convolution(%arg0, %arg0) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {pad = [[1, 2], [3, 4]], reverse = [true, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]} : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x8xf32>
    %1 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [1], contracting_dims = [2] x [3], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 6, allow_imprecise_accumulation = false> : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x2x4xf32>
    %2 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [2], operand_batching_dims = [1], start_indices_batching_dims = [0], start_index_map = [3], index_vector_dim = 1>, slice_sizes = array<i64: 2, 1, 1, 3>}> : (tensor<2x2x4x4xf32>, tensor<2xi32>) -> tensor<2x2x3xf32>
    %3 = "stablehlo.scatter"(%arg0, %arg1, %2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1, 2], inserted_window_dims = [2], input_batching_dims = [1], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [3], index_vector_dim = 1>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg3 : tensor<f32>
    }) : (tensor<2x2x4x4xf32>, tensor<2xi32>, tensor<2x2x3xf32>) -> tensor<2x2x4x4xf32>
    %4 = stablehlo.tanh %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 5.000000e-01, rtol = 2.500000e-01, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x2x4x4xf32>
    %5 = stablehlo.custom_call @f(%arg0, %arg1) {called_computations = [@main], operand_layouts = [dense<[3, 2, 1, 0]> : tensor<4xindex>, dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<2x2x4x4xf32>, tensor<2xi32>) -> tensor<2xi32>
    %6 = "stablehlo.all_reduce"(%arg0) <{replica_groups = dense<[[1, -1], [0, 2]]> : tensor<2x2xi64>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg2 : tensor<f32>
    }) : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %7 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>], device_ids=dense<[3, 2, 1, 0]> : tensor<4xi64>>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> : (tensor<2x2x4x4xf32>) -> tensor<?x2x4x4xf32>
    %8 = stablehlo.create_token : !stablehlo.token
    %9 = "stablehlo.send"(%arg0, %8) <{channel_handle = #stablehlo.channel_handle<handle = 7, type = 1>}> : (tensor<2x2x4x4xf32>, !stablehlo.token) -> !stablehlo.token
    %10 = "chlo.ragged_dot"(%arg0, %arg0, %arg1) <{precision_config = [#chlo<precision HIGH>, #chlo<precision HIGHEST>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [3], lhs_ragged_dimensions = [3], rhs_group_dimensions = [0]>}> : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>, tensor<2xi32>) -> tensor<2x2x4x4xf32>
    %11 = chlo.broadcast_compare %arg0, %arg0 {comparison_direction = #chlo<comparison_direction LE>} : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xi1>
    %12 = stablehlo.bitcast_convert %arg0 : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4x4xi8>
    %output_state, %output = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
    %13 = stablehlo.uniform_quantize %arg0 : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4x!quant.uniform<i8:f32:1, {1.000000e+00,2.000000e+00}>>
    %14 = stablehlo.reshape %13 : (tensor<2x2x4x4x!quant.uniform<i8:f32:1, {1.000000e+00,2.000000e+00}>>) -> tensor<1x2x2x16x!quant.uniform<i8:f32:2, {1.000000e+00,2.000000e+00}>>
    %15 = "stablehlo.async_start"(%arg1) ({
    ^bb0(%arg2: tensor<2xi32>):
      %19 = "stablehlo.collective_permute"(%arg2) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xi32>) -> tensor<2xi32>
      stablehlo.return %19 : tensor<2xi32>
    }) : (tensor<2xi32>) -> !stablehlo.future<tensor<2xi32>>
    %16 = stablehlo.bitcast_convert %12 : (tensor<2x2x4x4x4xi8>) -> tensor<2x2x4x4xf32>
    %17 = stablehlo.broadcast_in_dim %14, dims = [1, 2, 3, 4] : (tensor<1x2x2x16x!quant.uniform<i8:f32:2, {1.000000e+00,2.000000e+00}>>) -> tensor<5x3x2x2x16x!quant.uniform<i8:f32:3, {1.000000e+00,2.000000e+00}>>
    %18 = "stablehlo.async_done"(%15) : (!stablehlo.future<tensor<2xi32>>) -> tensor<2xi32>
    return %16, %output_state, %17, %18 : tensor<2x2x4x4xf32>, tensor<2xi32>, tensor<5x3x2x2x16x!quant.uniform<i8:f32:3, {1.000000e+00,2.000000e+00}>>, tensor<2xi32>
  }
}