func.func @f(%v4xf16: vector<4xf16>, %v4xf32: vector<4xf32>) {
  %0 = amdgpu.mfma 16x16x16 %v4xf16 * %v4xf16 + %v4xf32 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%v16xi8: vector<16xi8>, %v8xi32: vector<8xi32>) {
  %0 = amdgpu.wmma 16x16x16 %v16xi8 * %v16xi8 + %v8xi32 {clamp} : vector<16xi8>, vector<16xi8>, vector<8xi32>
  return
}

// -----

func.func @f(%v4xf16: vector<4xf16>, %v8xf16: vector<8xf16>, %v4xf32: vector<4xf32>, %v4xi8: vector<4xi8>) {
  %0 = amdgpu.sparse_mfma 16x16x32 %v4xf16 * %v8xf16 + %v4xf32 sparse(%v4xi8 : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%v8xi8: vector<8xi8>, %v16xi8: vector<16xi8>, %v4xi32: vector<4xi32>, %v2xi16: vector<2xi16>) {
  %0 = amdgpu.sparse_mfma 16x16x64 %v8xi8 * %v16xi8 + %v4xi32 sparse(%v2xi16 : vector<2xi16>) : vector<8xi8>, vector<16xi8>, vector<4xi32>
  return
}

// -----

func.func @f(%v4xf8E8M0FNU: vector<4xf8E8M0FNU>, %v64xf8E5M2: vector<64xf8E5M2>, %v4xf8E4M3FN: vector<4xf8E4M3FN>, %v64xf4E2M1FN: vector<64xf4E2M1FN>, %v8xf32: vector<8xf32>) {
  %0 = amdgpu.scaled_wmma 16x16x128 (%v4xf8E8M0FNU * %v64xf8E5M2) * (%v4xf8E4M3FN * %v64xf4E2M1FN) + %v8xf32 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}

// -----

func.func @f(%v4xf8E4M3FN: vector<4xf8E4M3FN>, %v128xf4E2M1FN: vector<128xf4E2M1FN>, %v64xf4E2M1FN: vector<64xf4E2M1FN>, %v16xf32: vector<16xf32>) {
  %0 = amdgpu.scaled_wmma 32x16x128 (%v4xf8E4M3FN * %v128xf4E2M1FN) * (%v4xf8E4M3FN * %v64xf4E2M1FN) + %v16xf32 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E4M3FN>, vector<128xf4E2M1FN>, vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<16xf32>
  return
}
