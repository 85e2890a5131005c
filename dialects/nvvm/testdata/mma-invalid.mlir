func.func @f(%i64: i64, %short: !llvm.struct<(f32, f32)>) {
  // expected-error @below {{expected a struct of 4 members of one type as the result}}
  %0 = nvvm.wgmma.mma_async %i64, %i64, %short, #nvvm.shape<m = 64, n = 8, k = 16>, D [<f32>, #nvvm.wgmma_scale_out<zero>], A [<f16>, #nvvm.wgmma_scale_in<neg>, <col>], B [<f16>, #nvvm.wgmma_scale_in<one>, <col>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @f(%v2xf16: vector<2xf16>, %f32: f32) {
  // expected-error @below {{expected A to be one of [2 of vector<2xf16>]}}
  %0 = nvvm.mma.sync A[%v2xf16] B[%v2xf16] C[%f32, %f32, %f32, %f32] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%v2xf16: vector<2xf16>) {
  // expected-error @below {{expected the result to be one of [!llvm.struct<(vector<2xf16>, vector<2xf16>)>]}}
  %0 = nvvm.mma.sync A[%v2xf16, %v2xf16] B[%v2xf16] C[%v2xf16, %v2xf16] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected intOverflowBehavior in a product of s8}}
  %0 = nvvm.mma.sync A[%i32, %i32] B[%i32] C[%i32, %i32, %i32, %i32] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<s8>, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected the property multiplicandAPtxType, which is missing}}
  %0 = nvvm.mma.sync A[%i32, %i32] B[%i32] C[%i32, %i32, %i32, %i32] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @f(%i32: i32, %f32: f32, %i16: i16) {
  // expected-error @below {{expected scaleVecSize to be one of [x2]}}
  %0 = nvvm.mma.block_scale A[%i32, %i32, %i32, %i32] B[%i32, %i32] C[%f32, %f32, %f32, %f32] scaleA[%i32, %i16, %i16] scaleB[%i32, %i16, %i16] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x4>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%p3: !llvm.ptr<3>, %i32: i32) {
  // expected-error @below {{expected a fragment that the hardware has}}
  %0 = nvvm.wmma.load %p3, %i32 {eltype = #nvvm.mma_type<f32>, frag = #nvvm.mma_frag<a>, layout = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32, k = 16 : i32} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %i32: i32, %f32: f32) {
  // expected-error @below {{expected the data to be one of [8 of f32]}}
  nvvm.wmma.store %p1, %i32, %f32, %f32, %f32, %f32 {eltype = #nvvm.mma_type<f32>, layout = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32, k = 16 : i32} : !llvm.ptr<1>, f32, f32, f32, f32
  return
}
