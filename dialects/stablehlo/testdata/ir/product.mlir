module {
  func.func @dot(%arg0: tensor<2x3x4xbf16>, %arg1: tensor<2x4x5xbf16>, %arg2: tensor<?x4xf32, #stablehlo.bounds<6, ?>>, %arg3: tensor<4xf32>) {
    %0 = stablehlo.dot %arg2, %arg3, precision = [HIGH, DEFAULT] : (tensor<?x4xf32, #stablehlo.bounds<6, ?>>, tensor<4xf32>) -> tensor<?xf32, #stablehlo.bounds<6>>
    %1 = stablehlo.dot_general %arg2, %arg2, contracting_dims = [0] x [0] : (tensor<?x4xf32, #stablehlo.bounds<6, ?>>, tensor<?x4xf32, #stablehlo.bounds<6, ?>>) -> tensor<4x4xf32>
    %2 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3x4xbf16>, tensor<2x4x5xbf16>) -> tensor<2x3x5xbf16>
    %3 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0, 2] x [0, 1], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> {demo.stated} : (tensor<2x3x4xbf16>, tensor<2x4x5xbf16>) -> tensor<3x5xf32>
    %4 = stablehlo.einsum %arg0, %arg1, config = "bij,bjk->ki" : (tensor<2x3x4xbf16>, tensor<2x4x5xbf16>) -> tensor<5x3xbf16>
    %5 = stablehlo.unary_einsum %arg0, config = "abc->ca" : (tensor<2x3x4xbf16>) -> tensor<4x2xbf16>
    return
  }
  func.func @convolution(%arg0: tensor<?x9x9x4xf32, #stablehlo.bounds<8, ?, ?, ?>>, %arg1: tensor<3x3x2x6xf32>, %arg2: tensor<4x2x10xf32>, %arg3: tensor<6x2x3xf32>, %arg4: tensor<1x2xi32>) {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1], window = {stride = [2, 1], pad = [[1, 1], [0, -1]], lhs_dilate = [1, 2], rhs_dilate = [1, 3], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<?x9x9x4xf32, #stablehlo.bounds<8, ?, ?, ?>>, tensor<3x3x2x6xf32>) -> tensor<?x6x5x10xf32, #stablehlo.bounds<8, ?, ?, ?>>
    %1 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x2x10xf32>, tensor<6x2x3xf32>) -> tensor<2x6x8xf32>
    %2 = "stablehlo.dynamic_conv"(%arg2, %arg3, %arg4) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, feature_group_count = 1 : i64}> : (tensor<4x2x10xf32>, tensor<6x2x3xf32>, tensor<1x2xi32>) -> tensor<4x6x?xf32>
    %c = stablehlo.constant dense<1> : tensor<1x2xi32>
    %3 = "stablehlo.dynamic_conv"(%arg2, %arg3, %c) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, feature_group_count = 1 : i64}> : (tensor<4x2x10xf32>, tensor<6x2x3xf32>, tensor<1x2xi32>) -> tensor<4x6x10xf32>
    return
  }
  func.func @algebra(%arg0: tensor<2x4x4xf32>, %arg1: tensor<2x4x3xf32>, %arg2: tensor<2x4x3xcomplex<f32>>, %arg3: tensor<4xf32>) {
    %0 = stablehlo.cholesky %arg0, lower = true : tensor<2x4x4xf32>
    %1 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<2x4x4xf32>, tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
    %2 = stablehlo.fft %arg0, type = RFFT, length = [4, 4] : (tensor<2x4x4xf32>) -> tensor<2x4x3xcomplex<f32>>
    %3 = stablehlo.fft %arg2, type = IRFFT, length = [5] : (tensor<2x4x3xcomplex<f32>>) -> tensor<2x4x5xf32>
    %4 = stablehlo.fft %arg2, type = IFFT, length = [3] : (tensor<2x4x3xcomplex<f32>>) -> tensor<2x4x3xcomplex<f32>>
    %5 = "stablehlo.batch_norm_inference"(%arg1, %arg3, %arg3, %arg3, %arg3) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4x3xf32>
    %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg1, %arg3, %arg3) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>)
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg1, %arg3, %arg3, %arg3, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<2x4x3xf32>) -> (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>)
    return
  }
  func.func @quantized(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, %arg2: tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) {
    %cst = stablehlo.constant() <{value = dense<1> : tensor<2xi8>}> {demo.stated} : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
    %0 = stablehlo.uniform_quantize %arg0 : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
    %1 = stablehlo.uniform_dequantize %arg1 : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x3xf32>
    %2 = stablehlo.add %arg2, %arg1 : (tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
    %3 = stablehlo.tanh %arg1 {demo.stated} : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x3x!quant.uniform<i8:f32, 2.500000e-01:1>>
    %4 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>
    %5 = stablehlo.reshape %arg2 : (tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<1x2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>
    %6 = stablehlo.broadcast_in_dim %arg2, dims = [1, 2] : (tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<5x2x3x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>
    %7 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x2xf32>
    %8 = stablehlo.dot_general %arg1, %arg2, contracting_dims = [1] x [1] {demo.stated} : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>
    return
  }
}
