func.func @f(%i: index, %v: tensor<4xf32>) {
  // expected-error @+1 {{found both}}
  %0 = bufferization.alloc_tensor(%i) copy(%v) : tensor<4xf32>
  return
}

// -----

func.func @f(%c: i1, %m: memref<4x6xf32>) {
  // expected-error @+1 {{a condition for each}}
  bufferization.dealloc (%m, %m : memref<4x6xf32>, memref<4x6xf32>) if (%c)
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{the very same shape}}
  %0 = bufferization.to_buffer %v : tensor<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%col: memref<4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{writable on a memref}}
  bufferization.materialize_in_destination %v in %col : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %u: tensor<6xf32>) {
  // expected-error @+1 {{a destination with the shape}}
  %0 = bufferization.materialize_in_destination %v in %u : (tensor<4xf32>, tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{allocates or frees}}
  %0 = arith.negf %x {bufferization.manual_deallocation} : f32
  return
}

// -----

// expected-error @+1 {{"read-write"}}
func.func private @g(tensor<4xf32> {bufferization.access = "all"})

// -----

// expected-error @+1 {{on a function with a body}}
func.func private @g(tensor<4xf32> {bufferization.writable = true})
