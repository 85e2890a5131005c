module {
  func.func @unary(%arg0: tensor<2x3xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi1>, %arg3: tensor<2xcomplex<f32>>) {
    %0 = stablehlo.ceil %arg0 : tensor<2x3xf32>
    %1 = stablehlo.floor %arg0 : tensor<2x3xf32>
    %2 = stablehlo.round_nearest_afz %arg0 : tensor<2x3xf32>
    %3 = stablehlo.round_nearest_even %arg0 : tensor<2x3xf32>
    %4 = stablehlo.cbrt %arg0 : tensor<2x3xf32>
    %5 = stablehlo.cosine %arg0 : tensor<2x3xf32>
    %6 = stablehlo.exponential %arg0 : tensor<2x3xf32>
    %7 = stablehlo.exponential_minus_one %arg0 : tensor<2x3xf32>
    %8 = stablehlo.log %arg0 : tensor<2x3xf32>
    %9 = stablehlo.log_plus_one %arg0 : tensor<2x3xf32>
    %10 = stablehlo.logistic %arg0 : tensor<2x3xf32>
    %11 = stablehlo.rsqrt %arg0 : tensor<2x3xf32>
    %12 = stablehlo.sine %arg0 : tensor<2x3xf32>
    %13 = stablehlo.sqrt %arg0 : tensor<2x3xf32>
    %14 = stablehlo.tan %arg0 : tensor<2x3xf32>
    %15 = stablehlo.tanh %arg0 : tensor<2x3xf32>
    %16 = stablehlo.negate %arg0 : tensor<2x3xf32>
    %17 = stablehlo.sign %arg0 : tensor<2x3xf32>
    %18 = stablehlo.abs %arg0 : tensor<2x3xf32>
    %19 = stablehlo.real %arg0 : tensor<2x3xf32>
    %20 = stablehlo.imag %arg0 : tensor<2x3xf32>
    %21 = stablehlo.count_leading_zeros %arg1 : tensor<4xi32>
    %22 = stablehlo.popcnt %arg1 : tensor<4xi32>
    %23 = stablehlo.not %arg1 : tensor<4xi32>
    %24 = stablehlo.abs %arg3 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    %25 = stablehlo.real %arg3 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    %26 = stablehlo.imag %arg3 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    %27 = stablehlo.convert %arg2 : (tensor<4xi1>) -> tensor<4xbf16>
    %28 = stablehlo.is_finite %arg0 : (tensor<2x3xf32>) -> tensor<2x3xi1>
    %29 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2x3xf32>
    %30 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 5.000000e-01, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x3xf32>
    return
  }
  func.func @binary(%arg0: tensor<2x3xf32>, %arg1: tensor<4xui8>, %arg2: tensor<2x3xi1>, %arg3: tensor<f32>, %arg4: tensor<i1>) {
    %0 = stablehlo.add %arg0, %arg0 : tensor<2x3xf32>
    %1 = stablehlo.subtract %arg0, %arg0 : tensor<2x3xf32>
    %2 = stablehlo.multiply %arg0, %arg0 : tensor<2x3xf32>
    %3 = stablehlo.divide %arg0, %arg0 : tensor<2x3xf32>
    %4 = stablehlo.remainder %arg0, %arg0 : tensor<2x3xf32>
    %5 = stablehlo.power %arg0, %arg0 : tensor<2x3xf32>
    %6 = stablehlo.atan2 %arg0, %arg0 : tensor<2x3xf32>
    %7 = stablehlo.maximum %arg0, %arg0 : tensor<2x3xf32>
    %8 = stablehlo.minimum %arg0, %arg0 : tensor<2x3xf32>
    %9 = stablehlo.and %arg1, %arg1 : tensor<4xui8>
    %10 = stablehlo.or %arg1, %arg1 : tensor<4xui8>
    %11 = stablehlo.xor %arg1, %arg1 : tensor<4xui8>
    %12 = stablehlo.shift_left %arg1, %arg1 : tensor<4xui8>
    %13 = stablehlo.shift_right_arithmetic %arg1, %arg1 : tensor<4xui8>
    %14 = stablehlo.shift_right_logical %arg1, %arg1 : tensor<4xui8>
    %15 = stablehlo.complex %arg0, %arg0 : tensor<2x3xcomplex<f32>>
    %16 = stablehlo.compare LT, %arg0, %arg0, TOTALORDER : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %17 = stablehlo.compare NE, %arg1, %arg1 : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xi1>
    %18 = stablehlo.select %arg2, %arg0, %arg0 : tensor<2x3xi1>, tensor<2x3xf32>
    %19 = stablehlo.select %arg4, %arg0, %arg0 : tensor<i1>, tensor<2x3xf32>
    %20 = stablehlo.clamp %arg3, %arg0, %arg3 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return
  }
  func.func @dynamic(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>, %arg2: tensor<?x3xf32, #stablehlo.bounds<9, ?>>, %arg3: tensor<?x3xf32, #stablehlo.bounds<5, ?>>, %arg4: tensor<i1>) {
    %0 = stablehlo.add %arg0, %arg1 : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.multiply %arg2, %arg3 : (tensor<?x3xf32, #stablehlo.bounds<9, ?>>, tensor<?x3xf32, #stablehlo.bounds<5, ?>>) -> tensor<?x3xf32, #stablehlo.bounds<5, ?>>
    %2 = stablehlo.negate %arg0 {demo.stated} : (tensor<?x3xf32>) -> tensor<7x3xf32>
    %3 = stablehlo.select %arg4, %arg0, %arg1 : (tensor<i1>, tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x3xf32>
    %4 = stablehlo.complex %arg0, %arg1 : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x3xcomplex<f32>>
    return
  }
  func.func @constants(%arg0: tensor<2xi64>) {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %cst = stablehlo.constant {demo.note} dense<1.500000e+00> : tensor<f16>
    %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    %1 = stablehlo.dynamic_iota %arg0, dim = 0 : (tensor<2xi64>) -> tensor<?x4xf32>
    return
  }
}
