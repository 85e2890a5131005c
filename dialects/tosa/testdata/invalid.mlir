// expected-error @below {{expected a rank of at least 0}}
func.func private @f(!tosa.shape<-2>)

// -----

// expected-error @below {{expected the variable before this to have a rank}}
tosa.variable @v : tensor<*xf32> tosa.variable @w : tensor<f32>

// -----

func.func @f() {
  // expected-error @below {{expected @missing to name a tosa.variable}}
  %0 = tosa.variable_read @missing : tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected a case of NanPropagationMode (PROPAGATE, IGNORE)}}
  %0 = tosa.maximum %x, %x {nan_mode = SOMETIMES} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x4x1xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{expected f32 to accumulate f32 in}}
  %0 = tosa.conv2d %x, %x, %z, %z, %z {acc_type = f16, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x4x4x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x4x1xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{expected each value of stride to be at least 1}}
  %0 = tosa.conv2d %x, %x, %z, %z, %z {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 0, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x4x4x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x4x1xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{expected the result's size in a spatial dimension to be 1}}
  %0 = tosa.conv2d %x, %x, %z, %z, %z {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x4x4x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x1x1xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x4x1xf32>) {
  // expected-error @below {{expected the window's travel in dimension 1 to be a multiple of the stride 2}}
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, stride = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> tensor<1x2x4x1xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  %z = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{expected input1_zp to be 0 for other than 8-bit integers}}
  %0 = tosa.negate %x, %z, %z : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected min_val to be at most max_val}}
  %0 = tosa.clamp %x {min_val = 1.0 : f32, max_val = 0.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %s: tensor<1xi8>) {
  // expected-error @below {{expected one element type}}
  %0 = tosa.mul %x, %x, %s : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<2x3xf16>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected an axis of tensor<2x3xf32>}}
  %0 = tosa.reduce_sum %x {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected compatible shapes}}
  %0 = tosa.argmax %x {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected the result types [tensor<4x3xf32>], which follow from the operands}}
  %0 = tosa.concat %x, %x {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected a permutation}}
  %0 = tosa.transpose %x {perms = array<i32: 1, 1>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  %s = tosa.const_shape {values = dense<[7]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{expected the number of elements to be 6}}
  %0 = tosa.reshape %x, %s : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  %s = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{expected multiples of at least 1, or -1 for not known}}
  %0 = tosa.tile %x, %s : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %z: tensor<1xf32>) {
  %s = tosa.const_shape {values = dense<[1, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @below {{expected a dimension of the result to be 3}}
  %0 = tosa.pad %x, %s, %z : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %s: !tosa.shape<2>) {
  // expected-error @below {{expected the shape that is operand 1 to come from an op on shapes}}
  %0 = tosa.slice %x, %s, %s : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f() {
  %s = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{expected shapes of one rank}}
  %0 = tosa.add_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<3>
  return
}

// -----

func.func @f(%x: tensor<1x2x3xf32>, %i: tensor<1x5xi32>) {
  // expected-error @below {{expected the number of indices to be 5}}
  %0 = tosa.gather %x, %i : (tensor<1x2x3xf32>, tensor<1x5xi32>) -> tensor<1x2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<1x3x4xf32>) {
  // expected-error @below {{expected a height and a width that are powers of two}}
  %0:2 = tosa.rfft2d %x : (tensor<1x3x4xf32>) -> (tensor<1x3x3xf32>, tensor<1x3x3xf32>)
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected whole blocks of 32}}
  %0:2 = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<2x3xf32>) -> (tensor<2x3xf8E5M2>, tensor<2x1xf8E8M0FNU>)
  return
}

// -----

func.func @f(%c: tensor<2xi1>) {
  // expected-error @below {{expected one element in the condition}}
  %0 = tosa.cond_if %c : tensor<2xi1> -> tensor<2xi1> {
    tosa.yield %c : tensor<2xi1>
  } else {
    tosa.yield %c : tensor<2xi1>
  }
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @below {{expected a tensor of booleans as the condition}}
  %0 = tosa.while_loop (%a = %x) : (tensor<2x3xf32>) -> tensor<2x3xf32> {
    tosa.yield %a : tensor<2x3xf32>
  } do {
  ^bb0(%b: tensor<2x3xf32>):
    tosa.yield %b : tensor<2x3xf32>
  }
  return
}

// -----

func.func @dynamic_kernel(%a: tensor<1x4x4x4xf32>, %w: tensor<8x?x1x4xf32>, %b: tensor<8xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{a static kernel in dimension 1}}
  %r = tosa.transpose_conv2d %a, %w, %b, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<1x4x4x4xf32>, tensor<8x?x1x4xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  return
}
