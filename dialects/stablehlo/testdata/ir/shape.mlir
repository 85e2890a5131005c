module {
  func.func @broadcast(%arg0: tensor<3xf32>, %arg1: tensor<1x?xf32, #stablehlo.bounds<?, 4>>, %arg2: tensor<2xindex>) {
    %0 = stablehlo.broadcast %arg0, sizes = [4, 5] : (tensor<3xf32>) -> tensor<4x5x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<3xf32>) -> tensor<3x2xf32>
    %2 = stablehlo.broadcast_in_dim %arg1, dims = [0, 2] : (tensor<1x?xf32, #stablehlo.bounds<?, 4>>) -> tensor<6x2x?xf32, #stablehlo.bounds<?, ?, 4>>
    %3 = stablehlo.dynamic_broadcast_in_dim %arg0, %arg2, dims = [1] {known_nonexpanding_dimensions = array<i64: 0>} : (tensor<3xf32>, tensor<2xindex>) -> tensor<?x3xf32>
    return
  }
  func.func @reshape(%arg0: tensor<2x6xf32>, %arg1: tensor<?x6xf32, #stablehlo.bounds<8, ?>>, %arg2: tensor<3xi32>, %arg3: tensor<i32>) {
    %0 = stablehlo.reshape %arg0 : (tensor<2x6xf32>) -> tensor<3x4xf32>
    %1 = stablehlo.dynamic_reshape %arg0, %arg2 : (tensor<2x6xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
    %c = stablehlo.constant dense<[4, 3]> : tensor<2xi64>
    %2 = stablehlo.dynamic_reshape %arg0, %c : (tensor<2x6xf32>, tensor<2xi64>) -> tensor<4x3xf32>
    %3 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<?x6xf32, #stablehlo.bounds<8, ?>>) -> tensor<6x?xf32, #stablehlo.bounds<?, 8>>
    %4 = stablehlo.reverse %arg0, dims = [1] : tensor<2x6xf32>
    %5 = stablehlo.bitcast_convert %arg0 : (tensor<2x6xf32>) -> tensor<2x6x4xi8>
    %6 = stablehlo.get_dimension_size %arg1, dim = 0 : (tensor<?x6xf32, #stablehlo.bounds<8, ?>>) -> tensor<i32>
    %7 = stablehlo.set_dimension_size %arg0, %arg3, dim = 1 : (tensor<2x6xf32>, tensor<i32>) -> tensor<2x?xf32, #stablehlo.bounds<?, 6>>
    %c_0 = stablehlo.constant dense<8> : tensor<i32>
    %8 = stablehlo.set_dimension_size %arg1, %c_0, dim = 0 : (tensor<?x6xf32, #stablehlo.bounds<8, ?>>, tensor<i32>) -> tensor<8x6xf32>
    return
  }
  func.func @slice(%arg0: tensor<5x8xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<i64>, %arg3: tensor<2xi64>) {
    %0 = stablehlo.slice %arg0 [1:4, 0:8:3] : (tensor<5x8xf32>) -> tensor<3x3xf32>
    %1 = stablehlo.dynamic_slice %arg0, %arg2, %arg2, sizes = [2, 8] : (tensor<5x8xf32>, tensor<i64>, tensor<i64>) -> tensor<2x8xf32>
    %2 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2, %arg2 : (tensor<5x8xf32>, tensor<2x2xf32>, tensor<i64>, tensor<i64>) -> tensor<5x8xf32>
    %3 = stablehlo.real_dynamic_slice %arg0, %arg3, %arg3, %arg3 : (tensor<5x8xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
    return
  }
  func.func @join(%arg0: tensor<2x3xf32>, %arg1: tensor<?x?xf32, #stablehlo.bounds<4, ?>>, %arg2: tensor<f32>, %arg3: tensor<2xi32>) {
    %0 = stablehlo.concatenate %arg0, %arg0, dim = 1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
    %1 = stablehlo.concatenate %arg1, %arg0, dim = 0 : (tensor<?x?xf32, #stablehlo.bounds<4, ?>>, tensor<2x3xf32>) -> tensor<?x3xf32, #stablehlo.bounds<6, ?>>
    %2 = stablehlo.pad %arg0, %arg2, low = [1, -1], high = [0, 2], interior = [0, 2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x8xf32>
    %3 = stablehlo.pad %arg1, %arg2, low = [1, 1], high = [1, 1], interior = [1, 0] : (tensor<?x?xf32, #stablehlo.bounds<4, ?>>, tensor<f32>) -> tensor<?x?xf32, #stablehlo.bounds<9, ?>>
    %4 = stablehlo.dynamic_pad %arg0, %arg2, %arg3, %arg3, %arg3 : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    %c = stablehlo.constant dense<1> : tensor<2xi32>
    %5 = stablehlo.dynamic_pad %arg0, %arg2, %c, %c, %c : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<5x7xf32>
    return
  }
  func.func @gather(%arg0: tensor<2x9x7xf32>, %arg1: tensor<2x5x1xi32>, %arg2: tensor<3xi32>, %arg3: tensor<2x5x4xf32>) {
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = true, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x9x7xf32>, tensor<2x5x1xi32>) -> tensor<2x4x5xf32>
    %1 = "stablehlo.dynamic_gather"(%arg0, %arg1, %arg2) <{dimension_numbers = #stablehlo.gather<offset_dims = [3, 4], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 3>}> : (tensor<2x9x7xf32>, tensor<2x5x1xi32>, tensor<3xi32>) -> tensor<2x5x1x?x?xf32>
    %2 = "stablehlo.scatter"(%arg0, %arg1, %arg3) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %4 = stablehlo.add %arg4, %arg5 : tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) : (tensor<2x9x7xf32>, tensor<2x5x1xi32>, tensor<2x5x4xf32>) -> tensor<2x9x7xf32>
    %3 = "stablehlo.torch_index_select"(%arg0, %arg1) <{batch_dims = 1 : i64, dim = 1 : i64}> : (tensor<2x9x7xf32>, tensor<2x5x1xi32>) -> tensor<2x5x1x7xf32>
    return
  }
}
