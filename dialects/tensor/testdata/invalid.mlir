func.func @f(%i: index) {
  // expected-error @+1 {{the 0 dynamic dimensions}}
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{1 indices}}
  %0 = tensor.extract %v[] : tensor<4xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{a shape that it can have}}
  %0 = tensor.cast %v : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{as wide as}}
  %0 = tensor.bitcast %v : tensor<4xf32> to tensor<4xi8>
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %u: tensor<6xf32>) {
  // expected-error @+1 {{the shape of tensor<10xf32>}}
  %0 = tensor.concat dim(0) %v, %u : (tensor<4xf32>, tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{the body to yield f32}}
  %0 = tensor.generate {
  ^element(%a: index):
    tensor.yield %a : index
  } : tensor<4xf32>
  return
}

// -----

func.func @f(%x: f32, %v: tensor<4xf32>) {
  // expected-error @+1 {{the shape of tensor<5xf32>}}
  %0 = tensor.pad %v low[1] high[0] {
  ^element(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%u: tensor<6xf32>) {
  // expected-error @+1 {{no negative offset}}
  %0 = tensor.extract_slice %u[-1] [4] [1] : tensor<6xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{2 offsets}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<4x6xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{less any dimensions of size 1}}
  %0 = tensor.insert_slice %v into %t[0, 0] [2, 2] [1, 1] : tensor<4xf32> into tensor<4x6xf32>
  return
}

// -----

func.func @f(%i: index, %v: tensor<4xf32>, %u: tensor<6xf32>) {
  // expected-error @+1 {{less than its size 6}}
  %0 = tensor.insert_slice %v into %u[6] [4] [%i] : tensor<4xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %u: tensor<6xf32>) {
  // expected-error @+1 {{combines threads' results}}
  tensor.parallel_insert_slice %v into %u[0] [4] [1] : tensor<4xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{the size 24}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{a group for each}}
  %0 = tensor.expand_shape %v [[0], [1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%u: tensor<6xf32>, %e: tensor<2xindex>) {
  // expected-error @+1 {{a result of 6 elements}}
  %0 = tensor.reshape %u(%e) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{slices of type}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{in increasing order}}
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<4x6xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %u: tensor<6xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{indices are unique}}
  %0 = tensor.scatter %v into %u[%at] scatter_dims([0]) : (tensor<4xf32>, tensor<6xf32>, tensor<3x1xindex>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{share out the 2 expanded dimensions}}
  %0 = tensor.collapse_shape %t [[], [0, 1]] : tensor<4x6xf32> into tensor<1x24xf32>
  return
}
