// Each named op once. The generic form shows its body and its maps.
func.func @fixed(%x1: memref<?xi8>, %x2: memref<?x?xi8>, %x3: memref<?x?x?xi8>, %x4: memref<?x?x?x?xi8>, %x5: memref<?x?x?x?x?xi8>, %y0: memref<i32>, %y1: memref<?xi32>, %y2: memref<?x?xi32>, %y3: memref<?x?x?xi32>, %y4: memref<?x?x?x?xi32>, %y5: memref<?x?x?x?x?xi32>, %y6: memref<?x?x?x?x?x?xi32>, %zero: i16) {
  linalg.matmul ins(%x2, %x2 : memref<?x?xi8>, memref<?x?xi8>) outs(%y2 : memref<?x?xi32>)
  linalg.batch_matmul ins(%x3, %x3 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.batch_reduce_matmul ins(%x3, %x3 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%y2 : memref<?x?xi32>)
  linalg.batch_matvec ins(%x3, %x2 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%y2 : memref<?x?xi32>)
  linalg.batch_mmt4d ins(%x5, %x5 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.batch_vecmat ins(%x2, %x3 : memref<?x?xi8>, memref<?x?x?xi8>) outs(%y2 : memref<?x?xi32>)
  linalg.dot ins(%x1, %x1 : memref<?xi8>, memref<?xi8>) outs(%y0 : memref<i32>)
  linalg.matvec ins(%x2, %x1 : memref<?x?xi8>, memref<?xi8>) outs(%y1 : memref<?xi32>)
  linalg.mmt4d ins(%x4, %x4 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.quantized_batch_matmul ins(%x3, %x3, %zero, %zero : memref<?x?x?xi8>, memref<?x?x?xi8>, i16, i16) outs(%y3 : memref<?x?x?xi32>)
  linalg.quantized_matmul ins(%x2, %x2, %zero, %zero : memref<?x?xi8>, memref<?x?xi8>, i16, i16) outs(%y2 : memref<?x?xi32>)
  linalg.vecmat ins(%x1, %x2 : memref<?xi8>, memref<?x?xi8>) outs(%y1 : memref<?xi32>)
  linalg.conv_1d ins(%x1, %x1 : memref<?xi8>, memref<?xi8>) outs(%y1 : memref<?xi32>)
  linalg.conv_1d_ncw_fcw {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x3 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.conv_1d_nwc_wcf {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x3 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.conv_2d ins(%x2, %x2 : memref<?x?xi8>, memref<?x?xi8>) outs(%y2 : memref<?x?xi32>)
  linalg.conv_2d_nchw_fchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4, %zero, %zero : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i16, i16) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x5, %x5 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x5, %x5 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x5, %x5, %zero, %zero : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i16, i16) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4, %zero, %zero : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i16, i16) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4, %zero, %zero : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i16, i16) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x5, %x5 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x5, %x5, %zero, %zero : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i16, i16) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d ins(%x3, %x3 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x5 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x5 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x5, %zero, %zero : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i16, i16) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x2 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x2 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x3 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x3 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x3 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x3, %zero, %zero : memref<?x?x?x?xi8>, memref<?x?x?xi8>, i16, i16) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x4, %zero, %zero : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i16, i16) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x4 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x4 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x5 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%y6 : memref<?x?x?x?x?x?xi32>)
  linalg.pooling_nchw_max {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x2 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.pooling_nchw_sum {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x2 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.pooling_ncw_max {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x1 : memref<?x?x?xi8>, memref<?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.pooling_ncw_sum {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x1 : memref<?x?x?xi8>, memref<?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.pooling_ndhwc_max {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x3 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_ndhwc_min {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x3 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_ndhwc_sum {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%x5, %x3 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%y5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_nhwc_max {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x2 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x2 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_min {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x2 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x2 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_sum {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%x4, %x2 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%y4 : memref<?x?x?x?xi32>)
  linalg.pooling_nwc_max {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x1 : memref<?x?x?xi8>, memref<?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_max_unsigned {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x1 : memref<?x?x?xi8>, memref<?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_min {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x1 : memref<?x?x?xi8>, memref<?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_min_unsigned {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x1 : memref<?x?x?xi8>, memref<?xi8>) outs(%y3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_sum {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%x3, %x1 : memref<?x?x?xi8>, memref<?xi8>) outs(%y3 : memref<?x?x?xi32>)
  return
}
func.func @pointwise(%t: tensor<2x3xf32>, %n: tensor<2xi32>, %x: f32, %limit: f64, %seed: i32) {
  %0 = linalg.abs ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = linalg.ceil ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = linalg.erf ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = linalg.exp ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = linalg.floor ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = linalg.log ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = linalg.negf ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %7 = linalg.reciprocal ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %8 = linalg.round ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %9 = linalg.rsqrt ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %10 = linalg.sqrt ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %11 = linalg.square ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %12 = linalg.tanh ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %13 = linalg.add ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %14 = linalg.div ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %15 = linalg.div_unsigned ins(%n, %n : tensor<2xi32>, tensor<2xi32>) outs(%n : tensor<2xi32>) -> tensor<2xi32>
  %16 = linalg.max ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %17 = linalg.min ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %18 = linalg.mul ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %19 = linalg.powf ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %20 = linalg.sub ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %random = linalg.fill_rng_2d ins(%limit, %limit, %seed : f64, f64, i32) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
