func.func @f() {
  // expected-error @below {{expected a range whose bounds differ, or are both 0 or both -1}}
  %0 = nvvm.read.ptx.sreg.tid.x range <i32, 4, 4> : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a multiple of 8 from 24 to 256 as the number of registers}}
  nvvm.setmaxregister increase 20
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected the id to be at least 0 that is at most 15}}
  nvvm.pmevent id = 16
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected a second source with the modes default, f4e and b4e, and only with those}}
  %0 = nvvm.prmt #nvvm.permute_mode<f4e> %i32, %i32 : i32
  return
}

// -----

func.func @f(%p3: !llvm.ptr<3>, %i32: i32) {
  // expected-error @below {{expected a generic pointer from a generic one, or one into the cluster from a shared one}}
  %0 = nvvm.mapa %p3, %i32 : !llvm.ptr<3> -> !llvm.ptr
  return
}

// -----

func.func @f(%i32: i32, %f32: f32) {
  // expected-error @below {{expected a struct of f32 and i1 as the result}}
  %0 = nvvm.shfl.sync up %i32, %f32, %i32, %i32 {return_value_and_is_valid} : f32 -> f32
  return
}

// -----

func.func @f(%i32: i32, %i1: i1) {
  // expected-error @below {{expected the result to be one of [i1]}}
  %0 = nvvm.vote.sync any %i32, %i1 -> i32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected abs and nan only with fmin and fmax}}
  %0 = nvvm.redux.sync add %i32, %i32 {nan = true} : i32 -> i32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected an id beside the number of threads}}
  nvvm.barrier number_of_threads = %i32
  return
}

// -----

func.func @f(%p7: !llvm.ptr<7>) {
  // expected-error @below {{expected no result from a barrier in the cluster's shared memory}}
  %0 = nvvm.mbarrier.arrive %p7 : !llvm.ptr<7> -> i64
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a kind of proxy that goes both ways}}
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<generic>}
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected the order to be one of [acquire release]}}
  nvvm.fence.sync_restrict {order = #nvvm.mem_order<weak>}
  return
}

// -----

func.func @f(%f32: f32) {
  // expected-error @below {{expected the rounding to be one of [rn rz]}}
  %0 = nvvm.convert.float.to.tf32 %f32 {rnd = #nvvm.fp_rnd_mode<rna>, relu = true}
  return
}

// -----

func.func @f(%f32: f32) {
  // expected-error @below {{expected dstTy to be one of [f6E2M3FN f6E3M2FN]}}
  %0 = nvvm.convert.f32x2.to.f6x2 %f32, %f32 : i16 (f8E5M2)
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected the level of the uniform cache to be one of [L1]}}
  nvvm.prefetch level = L2 uniform, %p : !llvm.ptr
  return
}

// -----

func.func @f(%p3: !llvm.ptr<3>, %p1: !llvm.ptr<1>) {
  // expected-error @below {{expected the size to be one of [16]}}
  nvvm.cp.async.shared.global %p3, %p1, 8, cache = cg : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i32: i32) {
  // expected-error @below {{expected the number of coordinates to be at least 3 that is at most 5}}
  nvvm.cp.async.bulk.tensor.prefetch %p, box[%i32, %i32] {mode = #nvvm.tma_load_mode<im2col>} : !llvm.ptr
  return
}

// -----

func.func @f(%p3: !llvm.ptr<3>, %p: !llvm.ptr, %i32: i32) {
  // expected-error @below {{expected the pointer's memory to be one of [shared_cluster]}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %p3, %p, %p3, box[%i32] : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----

func.func @f(%p3: !llvm.ptr<3>) {
  // expected-error @below {{expected the result to be one of [!llvm.struct<(i32, i32)>]}}
  %0 = nvvm.ldmatrix %p3 {num = 2 : i32, layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @f(%p6: !llvm.ptr<6>) {
  // expected-error @below {{expected the number of elements to be at least 4}}
  %0 = nvvm.tcgen05.ld %p6 {shape = #nvvm.tcgen05_ldst_shape<shape_16x256b>} : vector<2xi32>
  return
}

// -----

func.func @f(%p6: !llvm.ptr<6>, %i64: i64) {
  // expected-error @below {{expected the multicast to be one of [warpx4]}}
  nvvm.tcgen05.cp %p6, %i64 {shape = #nvvm.tcgen05_cp_shape<shape_32x128b>}
  return
}

// -----

func.func @f(%p6: !llvm.ptr<6>, %i64: i64, %i32: i32, %i1: i1) {
  // expected-error @below {{expected aShift only on a matrix in tensor memory}}
  nvvm.tcgen05.mma %p6, %i64, %i64, %i32, %i1 {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>, aShift} : (!llvm.ptr<6>, i64, i64, i32, i1)
  return
}
