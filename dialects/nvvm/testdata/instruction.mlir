func.func @f(%i32: i32, %p3: !llvm.ptr<3>) {
  %0 = nvvm.read.ptx.sreg.tid.x range <i32, 0, 64> : i32
  nvvm.setmaxregister increase 64
  nvvm.pmevent id = 3
  %1 = nvvm.prmt #nvvm.permute_mode<rc8> %i32, %i32 : i32
  %2 = nvvm.mapa %p3, %i32 : !llvm.ptr<3> -> !llvm.ptr<7>
  return
}

// -----

func.func @f(%i32: i32, %f32: f32, %i1: i1, %i64: i64) {
  %0 = nvvm.shfl.sync up %i32, %f32, %i32, %i32 {return_value_and_is_valid} : f32 -> !llvm.struct<(f32, i1)>
  %1 = nvvm.vote.sync ballot %i32, %i1 -> i32
  %2 = nvvm.match.sync any %i32, %i64 : i64 -> i32
  %3 = nvvm.redux.sync fmin %f32, %i32 {abs = true} : f32 -> f32
  return
}

// -----

func.func @f(%i32: i32, %p3: !llvm.ptr<3>, %i1: i1, %p7: !llvm.ptr<7>, %i64: i64) {
  nvvm.barrier id = %i32 number_of_threads = %i32
  %0 = nvvm.mbarrier.arrive %p3 : !llvm.ptr<3> -> i64
  nvvm.mbarrier.arrive.expect_tx %p3, %i32, predicate = %i1 : !llvm.ptr<3>, i32, i1
  nvvm.mbarrier.expect_tx %p7, %i32 : !llvm.ptr<7>, i32
  %1 = nvvm.mbarrier.test.wait %p3, %i64 : !llvm.ptr<3>, i64 -> i1
  return
}

// -----

func.func @f() {
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<alias>}
  nvvm.fence.proxy.release #nvvm.mem_scope<cta>
  nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<acquire>}
  return
}

// -----

func.func @f(%f32: f32, %i32: i32, %v2xbf16: vector<2xbf16>, %v2xf16: vector<2xf16>) {
  %0 = nvvm.convert.float.to.tf32 %f32 {rnd = #nvvm.fp_rnd_mode<rna>}
  %1 = nvvm.convert.f32x2.to.f8x2 %f32, %f32 {rnd = #nvvm.fp_rnd_mode<rz>} : i16 (f8E8M0FNU)
  %2 = nvvm.convert.f32x2.to.f16x2 %f32, %f32, %i32 {rnd = #nvvm.fp_rnd_mode<rs>} : vector<2xf16>
  %3 = nvvm.convert.bf16x2.to.f8x2 %v2xbf16 {rnd = #nvvm.fp_rnd_mode<rz>} : vector<2xbf16> -> i16 (f8E8M0FNU)
  %4 = nvvm.convert.f16x2.to.f8x2 %v2xf16 : vector<2xf16> -> i16 (f8E5M2)
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %p: !llvm.ptr, %p3: !llvm.ptr<3>) {
  nvvm.prefetch level = L2, evict_priority = evict_last, %p1 : !llvm.ptr<1>
  nvvm.prefetch tensormap, %p : !llvm.ptr
  nvvm.cp.async.shared.global %p3, %p1, 16, cache = cg : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i32: i32, %i16: i16, %p7: !llvm.ptr<7>, %p3: !llvm.ptr<3>) {
  nvvm.cp.async.bulk.tensor.prefetch %p, box[%i32, %i32, %i32] im2col[%i16] {mode = #nvvm.tma_load_mode<im2col>} : !llvm.ptr
  nvvm.cp.async.bulk.tensor.shared.cluster.global %p7, %p, %p3, box[%i32] : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.global.shared.cta %p, %p3, box[%i32] : !llvm.ptr, !llvm.ptr<3>
  return
}

// -----

func.func @f(%p3: !llvm.ptr<3>, %i32: i32) {
  %0 = nvvm.ldmatrix %p3 {num = 2 : i32, layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32)>
  nvvm.stmatrix %p3, %i32 {layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b8>} : !llvm.ptr<3>, i32
  return
}

// -----

func.func @f(%p6: !llvm.ptr<6>, %v2xi32: vector<2xi32>, %i64: i64, %i32: i32, %i1: i1, %v4xi32: vector<4xi32>) {
  %0 = nvvm.tcgen05.ld %p6 {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : vector<2xi32>
  nvvm.tcgen05.st %p6, %v2xi32, %i64 {shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>} : vector<2xi32>
  nvvm.tcgen05.mma %p6, %p6, %i64, %i32, %i1 mask = %v4xi32 {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>, aShift} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, vector<4xi32>)
  return
}

// -----

func.func @f(%p6: !llvm.ptr<6>, %i64: i64, %i32: i32, %i1: i1) {
  nvvm.tcgen05.mma.block_scale %p6, %p6, %i64, %i32, %i1, %p6, %p6 {kind = #nvvm.block_scale_kind<mxf4>, ctaGroup = #nvvm.cta_group<cta_1>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  return
}

// -----

func.func @f(%i128: i128, %p6: !llvm.ptr<6>, %i64: i64) {
  %0 = nvvm.clusterlaunchcontrol.query.cancel query = is_canceled, %i128 : i1
  nvvm.fence.sync_restrict {order = #nvvm.mem_order<release>}
  nvvm.tcgen05.cp %p6, %i64 {shape = #nvvm.tcgen05_cp_shape<shape_4x256b>}
  return
}

// -----

func.func @f(%f32: f32) {
  %0 = nvvm.convert.f32x2.to.bf16x2 %f32, %f32 {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xbf16>
  %1 = nvvm.convert.f32x2.to.f4x2 %f32, %f32 : i8 (f4E2M1FN)
  %2 = nvvm.convert.f32x2.to.f6x2 %f32, %f32 : i16 (f6E2M3FN)
  return
}

// -----

func.func @f(%v4xf32: vector<4xf32>, %i32: i32) {
  %0 = nvvm.convert.f32x4.to.f4x4 %v4xf32, %i32 : vector<4xf32> -> i16 (f4E2M1FN)
  %1 = nvvm.convert.f32x4.to.f6x4 %v4xf32, %i32 : vector<4xf32> -> vector<4xi8> (f6E3M2FN)
  %2 = nvvm.convert.f32x4.to.f8x4 %v4xf32, %i32 : vector<4xf32> -> vector<4xi8> (f8E5M2)
  return
}

// -----

func.func @f(%i8: i8, %v2xi8: vector<2xi8>) {
  %0 = nvvm.convert.f4x2.to.f16x2 %i8 : i8 (f4E2M1FN) -> vector<2xf16>
  %1 = nvvm.convert.f6x2.to.f16x2 %v2xi8 : vector<2xi8> (f6E2M3FN) -> vector<2xf16>
  %2 = nvvm.convert.f8x2.to.f16x2 %v2xi8 : vector<2xi8> (f8E5M2) -> vector<2xf16>
  %3 = nvvm.convert.f8x2.to.bf16x2 %v2xi8 : vector<2xi8> (f8E8M0FNU) -> vector<2xbf16>
  return
}

// -----

func.func @f(%p7: !llvm.ptr<7>, %p3: !llvm.ptr<3>, %i32: i32) {
  nvvm.mbarrier.arrive_drop %p7 : !llvm.ptr<7>
  nvvm.mbarrier.arrive_drop.expect_tx %p3, %i32 : !llvm.ptr<3>, i32
  nvvm.mbarrier.complete_tx %p3, %i32 : !llvm.ptr<3>, i32
  %0 = nvvm.mbarrier.try_wait %p3, %i32 : !llvm.ptr<3>, i32 -> i1
  return
}

// -----

func.func @f(%p6: !llvm.ptr<6>, %i64: i64, %i32: i32, %i1: i1) {
  nvvm.tcgen05.mma.sp %p6, %p6, %i64, %i32, %i1, %p6 scale = %i64 {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, i64)
  nvvm.tcgen05.mma.sp.block_scale %p6, %p6, %i64, %i32, %i1, %p6, %p6, %p6 {kind = #nvvm.block_scale_kind<mxf4>, ctaGroup = #nvvm.cta_group<cta_1>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>, !llvm.ptr<6>)
  return
}
