// expected-error @+1 {{to follow a compressed level}}
#e = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : singleton) }>

// -----

// expected-error @+1 {{permutes dimensions}}
#e = #sparse_tensor.encoding<{ map = (i, j) -> (i + j : dense, j : dense) }>

// -----

// expected-error @+1 {{the 1 dimensions of its encoding}}
!t = tensor<2x2xf32, #sparse_tensor.encoding<{ map = (i) -> (i : dense) }>>

// -----

func.func @f(%t: tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>, %x: f32) {
  // expected-error @+1 {{below 1}}
  %0 = sparse_tensor.positions %t {level = 1 : index} : tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>> to memref<?xindex>
  return
}

// -----

func.func @f(%t: tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>, %x: f32) {
  // expected-error @+1 {{which follow from the operands}}
  %0 = sparse_tensor.values %t : tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>> to memref<?xf64>
  return
}

// -----

func.func @f(%t: tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>, %x: f32) {
  // expected-error @+1 {{each size of the result}}
  %0 = sparse_tensor.convert %t : tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>> to tensor<9xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>, %x: f32) {
  // expected-error @+1 {{present region to take}}
  %0 = sparse_tensor.unary %x : f32 to f32 present = {
  ^bb0(%a: i32):
    sparse_tensor.yield %x : f32
  } absent = {}
  return
}
