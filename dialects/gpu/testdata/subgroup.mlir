func.func private @f(!gpu.sparse.dntensor_handle, !gpu.sparse.spmat_handle, !gpu.sparse.spgemmop_handle)

// -----

func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x4xf16, "BOp">, %c: !gpu.mma_matrix<16x4xf32, "COp">, %f32: f32) {
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
  %1 = gpu.subgroup_mma_constant_matrix %f32 : !gpu.mma_matrix<16x4xf32, "COp">
  return
}

// -----

func.func @f(%i32: i32, %f32: f32, %v2xf32: vector<2xf32>) {
  %0 = gpu.all_reduce xor %i32 uniform {} : (i32) -> i32
  %1 = gpu.all_reduce %f32 {
  ^bb0(%x: f32, %y: f32):
    gpu.yield %x : f32
  } : (f32) -> f32
  %2 = gpu.subgroup_reduce maxnumf %v2xf32 cluster(size = 4, stride = 2) : (vector<2xf32>) -> vector<2xf32>
  return
}

// -----

func.func @f(%idx: index, %v1x2xf32: vector<1x2xf32>) {
  gpu.warp_execute_on_lane_0(%idx)[32] {
  } {demo.mark}
  %0 = gpu.warp_execute_on_lane_0(%idx)[8] args(%v1x2xf32 : vector<1x2xf32>) -> (vector<4x1xf32>) {
  ^bb0(%x: vector<4x4xf32>):
    %1 = "demo.make"() : () -> vector<8x4xf32>
    gpu.yield %1 : vector<8x4xf32>
  }
  return
}

// -----

func.func @f(%f32: f32, %i32: i32) {
  %0, %1 = gpu.rotate %f32, 1, 8 : f32
  %2 = gpu.subgroup_broadcast %f32, specific_lane %i32 : f32
  return
}
