func.func @f(%v4xf16: vector<4xf16>, %v4xf32: vector<4xf32>) {
  // expected-error @below {{expected three static sizes, as in 16x16x4}}
  %0 = amdgpu.mfma 16x16 %v4xf16 * %v4xf16 + %v4xf32 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%v4xf16: vector<4xf16>, %v4xf32: vector<4xf32>) {
  // expected-error @below {{expected the number of elements in the result to be 16}}
  %0 = amdgpu.mfma 32x32x8 %v4xf16 * %v4xf16 + %v4xf32 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%v4xf16: vector<4xf16>, %v4xf32: vector<4xf32>) {
  // expected-error @below {{expected negation only in double precision}}
  %0 = amdgpu.mfma 16x16x16 %v4xf16 * %v4xf16 + %v4xf32 {negateA} blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%v16xf16: vector<16xf16>, %v8xi32: vector<8xi32>) {
  // expected-error @below {{expected all floats or all integers}}
  %0 = amdgpu.wmma 16x16x16 %v16xf16 * %v16xf16 + %v8xi32 : vector<16xf16>, vector<16xf16>, vector<8xi32>
  return
}

// -----

func.func @f(%v4xf16: vector<4xf16>, %v8xf16: vector<8xf16>, %v4xf32: vector<4xf32>, %v2xi16: vector<2xi16>) {
  // expected-error @below {{expected vector<4xi8> as the indices for vector<4xf16>}}
  %0 = amdgpu.sparse_mfma 16x16x32 %v4xf16 * %v8xf16 + %v4xf32 sparse(%v2xi16 : vector<2xi16>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%v4xf8E4M3FN: vector<4xf8E4M3FN>, %v64xf8E5M2: vector<64xf8E5M2>, %v64xf4E2M1FN: vector<64xf4E2M1FN>, %v8xf32: vector<8xf32>) {
  // expected-error @below {{expected f8E4M3FN as the scale of all the sources of 4 bits or of none}}
  %0 = amdgpu.scaled_wmma 16x16x128 (%v4xf8E4M3FN * %v64xf8E5M2) * (%v4xf8E4M3FN * %v64xf4E2M1FN) + %v8xf32 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E4M3FN>, vector<64xf8E5M2>, vector<4xf8E4M3FN>, vector<64xf4E2M1FN>, vector<8xf32>
  return
}
