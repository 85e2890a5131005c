func.func @enums(%x: tensor<2x3xf32>, %i: tensor<2x3xi32>, %image: tensor<1x4x4x2xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.minimum %x, %x {nan_mode = #tosa.nan_mode<PROPAGATE>, note = 1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.argmax %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %3 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = tosa.reduce_max %x {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %5 = tosa.reduce_min %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<?x1xf32>
  %6 = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>

  %multiplier = "tosa.const"() <{values = dense<1000> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %byte = "tosa.const"() <{values = dense<12> : tensor<1xi8>}> : () -> tensor<1xi8>
  %7 = tosa.rescale %i, %multiplier, %byte, %zero, %byte {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %8 = tosa.apply_scale %multiplier, %multiplier, %byte {rounding_mode = SINGLE_ROUND} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>

  %scale = tosa.const_shape {values = dense<[2, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %9 = tosa.resize %image, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x4x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x8x2xf32>
  return
}

func.func @blocks(%x: tensor<2x3x64xf32>) {
  %data, %scale = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf32>) -> (tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>)
  %0 = tosa.cast_from_block_scaled %data, %scale {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>) -> tensor<2x3x64xf32>
  %1 = tosa.matmul_t_block_scaled %data, %scale, %data, %scale {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>, tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>) -> tensor<2x3x3xf32>
  return
}

func.func @shapes(%x: tensor<2x?xf32>) {
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %a = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.dim %x {axis = 1 : i32} : (tensor<2x?xf32>) -> !tosa.shape<1>
  %c = tosa.concat_shape %a, %b : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
  %d = tosa.slice_shape %c, %one, %two : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %e = tosa.add_shape %a, %d : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %e : (tensor<2x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  %1 = tosa.concat %x, %x {axis = 0 : i32} : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<4x?xf32>
  %2 = tosa.equal %x, %x : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<2x?xi1>
  return
}

tosa.variable @counter = dense<0> : tensor<i32>
tosa.variable @state {note} : tensor<2x?xf32>

func.func @control(%c: tensor<i1>, %x: tensor<i32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<i32> {
    tosa.yield %x : tensor<i32>
  } else {
    %count = tosa.variable_read @counter : tensor<i32>
    tosa.yield %count : tensor<i32>
  } {note}
  %1 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<i32>) -> tensor<i32> {
  ^bb0(%a: tensor<i32>):
    tosa.yield %a : tensor<i32>
  } else {
  ^bb0(%b: tensor<i32>):
    tosa.yield %b : tensor<i32>
  }
  %2 = tosa.while_loop (%a = %x) : (tensor<i32>) -> tensor<i32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%b: tensor<i32>):
    tosa.variable_write @counter, %b : tensor<i32>
    tosa.yield %b : tensor<i32>
  } attributes {note}
  return
}
