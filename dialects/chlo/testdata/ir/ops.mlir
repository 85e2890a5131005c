module {
  func.func @elementwise(%arg0: tensor<3xf32>, %arg1: tensor<*xf32>, %arg2: tensor<3xcomplex<f32>>, %arg3: tensor<3xi32>) {
    %0 = chlo.acos %arg0 : tensor<3xf32> -> tensor<3xf32>
    %1 = chlo.acosh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %2 = chlo.asin %arg0 : tensor<3xf32> -> tensor<3xf32>
    %3 = chlo.asinh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %4 = chlo.atan %arg0 : tensor<3xf32> -> tensor<3xf32>
    %5 = chlo.atanh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %6 = chlo.bessel_i1e %arg0 : tensor<3xf32> -> tensor<3xf32>
    %7 = chlo.conj %arg0 : tensor<3xf32> -> tensor<3xf32>
    %8 = chlo.cosh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %9 = chlo.sinh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %10 = chlo.square %arg0 : tensor<3xf32> -> tensor<3xf32>
    %11 = chlo.tan %arg0 : tensor<3xf32> -> tensor<3xf32>
    %12 = chlo.digamma %arg0 : tensor<3xf32> -> tensor<3xf32>
    %13 = chlo.erf %arg0 : tensor<3xf32> -> tensor<3xf32>
    %14 = chlo.erf_inv %arg0 : tensor<3xf32> -> tensor<3xf32>
    %15 = chlo.erfc %arg0 : tensor<3xf32> -> tensor<3xf32>
    %16 = chlo.lgamma %arg0 : tensor<3xf32> -> tensor<3xf32>
    %17 = chlo.is_inf %arg1 : tensor<*xf32> -> tensor<*xi1>
    %18 = chlo.is_neg_inf %arg1 : tensor<*xf32> -> tensor<*xi1>
    %19 = chlo.is_pos_inf %arg1 : tensor<*xf32> -> tensor<*xi1>
    %20 = chlo.next_after %arg0, %arg0 : tensor<3xf32>, tensor<3xf32> -> tensor<3xf32>
    %21 = chlo.polygamma %arg0, %arg0 : tensor<3xf32>, tensor<3xf32> -> tensor<3xf32>
    %22 = chlo.zeta %arg0, %arg0 : tensor<3xf32>, tensor<3xf32> -> tensor<3xf32>
    %23 = chlo._asin_acos_kernel %arg2 : tensor<3xcomplex<f32>> -> tensor<3xcomplex<f32>>
    %24 = chlo.mulhi %arg3, %arg3 : tensor<3xi32>, tensor<3xi32> -> tensor<3xi32>
    %25 = chlo.constant dense<1> : tensor<2xi8>
    %26 = "chlo.constant_like"(%arg3) <{value = 1.000000e+00 : f16}> : (tensor<3xi32>) -> tensor<3xf16>
    return
  }
  func.func @broadcast(%arg0: tensor<4x1xf32>, %arg1: tensor<3xf32>, %arg2: tensor<4x1xi32>, %arg3: tensor<?xi32>, %arg4: tensor<2x1x1xi1>, %arg5: tensor<*xf32>) {
    %0 = chlo.broadcast_add %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %1 = chlo.broadcast_atan2 %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %2 = chlo.broadcast_divide %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %3 = chlo.broadcast_maximum %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %4 = chlo.broadcast_minimum %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %5 = chlo.broadcast_multiply %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %6 = chlo.broadcast_next_after %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %7 = chlo.broadcast_polygamma %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %8 = chlo.broadcast_power %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %9 = chlo.broadcast_remainder %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %10 = chlo.broadcast_subtract %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %11 = chlo.broadcast_zeta %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xf32>
    %12 = chlo.broadcast_and %arg2, %arg3 : (tensor<4x1xi32>, tensor<?xi32>) -> tensor<4x?xi32>
    %13 = chlo.broadcast_or %arg2, %arg3 : (tensor<4x1xi32>, tensor<?xi32>) -> tensor<4x?xi32>
    %14 = chlo.broadcast_xor %arg2, %arg3 : (tensor<4x1xi32>, tensor<?xi32>) -> tensor<4x?xi32>
    %15 = chlo.broadcast_shift_left %arg2, %arg3 : (tensor<4x1xi32>, tensor<?xi32>) -> tensor<4x?xi32>
    %16 = chlo.broadcast_shift_right_arithmetic %arg2, %arg3 : (tensor<4x1xi32>, tensor<?xi32>) -> tensor<4x?xi32>
    %17 = chlo.broadcast_shift_right_logical %arg2, %arg3 : (tensor<4x1xi32>, tensor<?xi32>) -> tensor<4x?xi32>
    %18 = chlo.broadcast_add %arg3, %arg2 {broadcast_dimensions = array<i64: 0>} : (tensor<?xi32>, tensor<4x1xi32>) -> tensor<4x1xi32>
    %19 = chlo.broadcast_add %arg5, %arg1 : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
    %20 = chlo.broadcast_complex %arg0, %arg1 : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xcomplex<f32>>
    %21 = chlo.broadcast_compare %arg0, %arg1 {compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction GE>} : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x3xi1>
    %22 = chlo.broadcast_select %arg4, %arg0, %arg1 : (tensor<2x1x1xi1>, tensor<4x1xf32>, tensor<3xf32>) -> tensor<2x4x3xf32>
    return
  }
  func.func @others(%arg0: tensor<9x4xf32>, %arg1: tensor<3x4x5xf32>, %arg2: tensor<4x5xf32>, %arg3: tensor<3xi32>, %arg4: tensor<?x7xf32, #stablehlo.bounds<6, ?>>, %arg5: tensor<9xf32>) {
    %values, %indices = chlo.top_k(%arg4, k = 2) : tensor<?x7xf32, #stablehlo.bounds<6, ?>> -> (tensor<?x2xf32, #stablehlo.bounds<6, ?>>, tensor<?x2xi32, #stablehlo.bounds<6, ?>>)
    %0 = "chlo.ragged_dot"(%arg0, %arg1, %arg3) <{precision_config = [#chlo<precision HIGH>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<9x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> tensor<9x5xf32>
    %1 = "chlo.ragged_dot"(%arg0, %arg2, %arg3) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<9x4xf32>, tensor<4x5xf32>, tensor<3xi32>) -> tensor<3x9x5xf32>
    %2:2 = chlo.scan(%arg0) inits (%arg5) dimension=1  attributes {is_reverse = true} {
    ^bb0(%input: tensor<9xf32>, %carry: tensor<9xf32>):
      stablehlo.return %carry, %input : tensor<9xf32>, tensor<9xf32>
    } : (tensor<9x4xf32>, tensor<9xf32>) -> (tensor<9x4xf32>, tensor<9xf32>)
    return
  }
}
