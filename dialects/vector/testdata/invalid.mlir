func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{below 2}}
  %0 = vector.extract %v[2] : vector<4xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{expected 1 indices}}
  %0 = vector.insert %w, %v[0, 1] : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{sizes are 1}}
  %0 = vector.broadcast %w : vector<4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{the same elements}}
  %0 = vector.shape_cast %v : vector<2x4xf32> to vector<9xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{a permutation}}
  %0 = vector.transpose %v, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{a part of dimension 0}}
  %0 = vector.extract_strided_slice %w {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{xor can combine}}
  %0 = vector.reduction <xor>, %w : vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{expected 1 indices}}
  %0 = vector.load %m[%i, %i] : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{a dimension of its own}}
  %0 = vector.transfer_read %m[%i], %s {permutation_map = affine_map<(d) -> (d + 1)>} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{mask of type vector<4xi1>}}
  %0 = vector.mask %k { vector.reduction <add>, %w : vector<4xf32> into f32 } : vector<3xi1> -> f32
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{all sizes to be zero}}
  %0 = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %w: vector<4xf32>, %m: memref<8xf32>, %i: index, %s: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{a reduction iterator}}
  %0 = vector.contract {indexing_maps = [affine_map<(d) -> (d)>, affine_map<(d) -> (d)>, affine_map<(d) -> (d)>], iterator_types = ["parallel"]} %w, %w, %w : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @tensor_result(%v: vector<6xf16>, %sum: tensor<2xf16>) {
  // expected-error @below {{can combine, found tensor<2xf16>}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %sum : vector<6xf16>, vector<6xf16> into tensor<2xf16>
  return
}
