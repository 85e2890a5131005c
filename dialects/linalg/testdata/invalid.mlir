func.func @f(%col: memref<4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{either tensors or memrefs}}
  linalg.copy ins(%v : tensor<4xf32>) outs(%col : memref<4xf32>)
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{a tensor result for each}}
  linalg.copy ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>)
  return
}

// -----

func.func @f(%row: memref<6xf32>, %col: memref<4xf32>) {
  // expected-error @+1 {{the size 4, which the loops cover}}
  linalg.copy ins(%col : memref<4xf32>) outs(%row : memref<6xf32>)
  return
}

// -----

func.func @f(%row: memref<6xf32>, %col: memref<4xf32>) {
  // expected-error @+1 {{the size 9, which the loops cover}}
  linalg.conv_1d ins(%row, %row : memref<6xf32>, memref<6xf32>) outs(%col : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %row: memref<6xf32>) {
  // expected-error @+1 {{the 2 indices of operand 0}}
  linalg.dot ins(%m, %row : memref<4x6xf32>, memref<6xf32>) outs(%row : memref<6xf32>)
  return
}

// -----

func.func @f(%ints: memref<4xi32>) {
  // expected-error @+1 {{have the function exp}}
  linalg.exp ins(%ints : memref<4xi32>) outs(%ints : memref<4xi32>)
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  linalg.add ins(%row : memref<6xf32>) outs(%row : memref<6xf32>)
  // expected-error @+1 {{2 inputs and an output}}
  "demo.next"() : () -> ()
  return
}

// -----

func.func @f(%n: i32, %row: memref<6xf32>) {
  // expected-error @+1 {{the output's element type}}
  linalg.fill ins(%n : i32) outs(%row : memref<6xf32>)
  return
}

// -----

func.func @f(%col: memref<4xf32>, %cube: memref<4x4x4xf32>) {
  // expected-error @+1 {{a role in a convolution}}
  linalg.pooling_nwc_sum {strides = dense<0> : tensor<1xi64>} ins(%cube, %col : memref<4x4x4xf32>, memref<4xf32>) outs(%cube : memref<4x4x4xf32>)
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{the length of loop 1}}
  linalg.generic {indexing_maps = [affine_map<(a, b) -> (a)>], iterator_types = ["parallel", "reduction"]} outs(%row : memref<6xf32>) {
  ^body(%y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%x: f32, %row: memref<6xf32>) {
  // expected-error @+1 {{the operands' elements}}
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>], iterator_types = ["parallel"]} outs(%row : memref<6xf32>) {
  ^body(%y: i1):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%n: i32, %row: memref<6xf32>) {
  linalg.map outs(%row : memref<6xf32>) (%y: f32) {
    // expected-error @+1 {{operands of types [f32]}}
    linalg.yield %n : i32
  }
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  linalg.map outs(%row : memref<6xf32>) (%y: f32) {
    // expected-error @+1 {{one of the 1 loops}}
    %0 = linalg.index 1 : index
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a structured op around it}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f(%row: memref<6xf32>, %col: memref<4xf32>) {
  // expected-error @+1 {{the shape of}}
  linalg.map { arith.negf } ins(%row : memref<6xf32>) outs(%col : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %col: memref<4xf32>) {
  // expected-error @+1 {{less the dimensions [0]}}
  linalg.reduce { arith.addf } ins(%m : memref<4x6xf32>) outs(%col : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%sq: memref<4x4xf32>) {
  // expected-error @+1 {{a permutation of 2}}
  linalg.transpose ins(%sq : memref<4x4xf32>) outs(%sq : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %col: memref<4xf32>) {
  // expected-error @+1 {{distinct dimensions}}
  linalg.broadcast ins(%col : memref<4xf32>) outs(%m : memref<4x6xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%col: memref<4xf32>, %sq: memref<4x4xf32>) {
  // expected-error @+1 {{a transposed or broadcast form}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%col, %sq : memref<4xf32>, memref<4x4xf32>) outs(%sq : memref<4x4xf32>)
  return
}

// -----

func.func @f(%col: memref<4xf32>, %sq: memref<4x4xf32>) {
  // expected-error @+1 {{the output or both inputs}}
  linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>, affine_map<(m, k) -> (m)>] ins(%sq, %col : memref<4x4xf32>, memref<4xf32>) outs(%col : memref<4xf32>)
  return
}

// -----

func.func @f(%tag: memref<i32>, %ints: memref<4xi32>) {
  // expected-error @+1 {{adds the inputs' product}}
  "linalg.dot"(%ints, %ints, %tag) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^body(%l: i32, %r: i32, %sum: i32):
    linalg.yield %l : i32
  }) : (memref<4xi32>, memref<4xi32>, memref<i32>) -> ()
  return
}

// -----

func.func @f(%u: tensor<6xf32>, %p: tensor<2x2xf32>) {
  // expected-error @+1 {{the packed shape [3 2]}}
  %0 = linalg.pack %u inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<6xf32> -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%u: tensor<6xf32>) {
  %0 = tensor.empty() : tensor<2x4xf32>
  // expected-error @+1 {{a padding value}}
  %1 = linalg.pack %u inner_dims_pos = [0] inner_tiles = [4] into %0 : tensor<6xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{a dimension of}}
  linalg.softmax dimension(1) ins(%row : memref<6xf32>) outs(%row : memref<6xf32>)
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{the linalg dialect has}}
  %0 = arith.negf %x {linalg.fast} : f32
  return
}
