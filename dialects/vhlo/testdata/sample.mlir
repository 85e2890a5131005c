module {
  func.func @main(%arg0: tensor<2x3xf32> {demo.flags = [true, 1 : i8, 2.500000e+00 : f32, "s", f16]}, %arg1: tensor<2x1xi32>, %arg2: tensor<?xf8E5M2, #stablehlo.bounds<4>>, %arg3: tensor<!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2xf32> {
    %c = stablehlo.constant dense<[true, false, true]> : tensor<3xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
    %1 = stablehlo.dot_general %0, %arg0, contracting_dims = [1] x [1], precision = [HIGH, DEFAULT] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
    %2 = stablehlo.compare LT, %1, %1, TOTALORDER : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xi1>
    %c_0 = stablehlo.constant dense<2> : tensor<1xi64>
    %3 = stablehlo.rng %cst, %cst, %c_0, distribution =  NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<2xf32>
    %4 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
    %5 = stablehlo.custom_call @f(%4) {api_version = 2 : i32, called_computations = [@g], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2xf32>) -> tensor<2xf32>
    %6 = call @g() : () -> !stablehlo.token
    return %5 : tensor<2xf32>
  }
  func.func private @g() -> !stablehlo.token
}
