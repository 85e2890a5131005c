// expected-error @below {{expected two static sizes}}
func.func private @f(!gpu.mma_matrix<4xf16, "AOp">)

// -----

// expected-error @below {{expected AOp, BOp or COp}}
func.func private @f(!gpu.mma_matrix<4x4xf16, "DOp">)

// -----

// expected-error @below {{expected the parameter element to be a type attribute of (f16, f32, f64, si8, ui8 or an in}}
func.func private @f(!gpu.mma_matrix<4x4xi16, "AOp">)

// -----

func.func @f(%b: !gpu.mma_matrix<8x4xf16, "BOp">, %a: !gpu.mma_matrix<16x8xf16, "AOp">, %c: !gpu.mma_matrix<16x4xf32, "COp">) {
  // expected-error @below {{expected operand 0 to be a matrix for AOp}}
  %0 = gpu.subgroup_mma_compute %b, %a, %c : !gpu.mma_matrix<8x4xf16, "BOp">, !gpu.mma_matrix<16x8xf16, "AOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %m4x4xf16: memref<4x4xf16>, %idx: index) {
  // expected-error @below {{expected a COp matrix to store}}
  gpu.subgroup_mma_store_matrix %a, %m4x4xf16[%idx, %idx] {leadDimension = 4 : index} : !gpu.mma_matrix<16x8xf16, "AOp">, memref<4x4xf16>
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected either an operation or a body}}
  %0 = gpu.all_reduce %i32 {} : (i32) -> i32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected a float for minimumf}}
  %0 = gpu.all_reduce minimumf %i32 {} : (i32) -> i32
  return
}

// -----

func.func @f(%f32: f32) {
  // expected-error @below {{expected the body to have two arguments of type f32}}
  %0 = gpu.all_reduce %f32 {
  ^bb0(%x: f32):
    gpu.yield %x : f32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected powers of two as the size and the stride of a cluster}}
  %0 = gpu.subgroup_reduce add %i32 cluster(size = 3) : (i32) -> i32
  return
}

// -----

func.func @f(%f32: f32) {
  // expected-error @below {{expected a width that is a power of two and an offset below it}}
  %0, %1 = gpu.rotate %f32, 8, 8 : f32
  return
}

// -----

func.func @f(%f32: f32) {
  // expected-error @below {{expected a lane with specific_lane, and only with that}}
  %0 = gpu.subgroup_broadcast %f32, specific_lane : f32
  return
}

// -----

func.func @f(%idx: index, %v4xf32: vector<4xf32>) {
  // expected-error @below {{expected vector<4xf32>, or the share of it that each of 8 lanes has}}
  %0 = gpu.warp_execute_on_lane_0(%idx)[8] -> (vector<1xf32>) {
    gpu.yield %v4xf32 : vector<4xf32>
  }
  return
}

// -----

func.func @f(%idx: index, %f32: f32) {
  // expected-error @below {{expected the body to take 1 values and yield 0}}
  gpu.warp_execute_on_lane_0(%idx)[8] args(%f32 : f32) {
  }
  return
}
