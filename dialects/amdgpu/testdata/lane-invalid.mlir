func.func @f(%v8xf4E2M1FN: vector<8xf4E2M1FN>, %v4xf8E8M0FNU: vector<4xf8E8M0FNU>) {
  // expected-error @below {{expected firstScaleByte to be 0 or 2}}
  %0 = amdgpu.scaled_ext_packed_matrix %v8xf4E2M1FN scale(%v4xf8E8M0FNU) blockSize(32) firstScaleLane(0) firstScaleByte(1) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected four lanes from 0 to 3 as the argument of quad_perm}}
  %0 = amdgpu.dpp %i32 %i32 quad_perm([4 : i32]) : i32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected a distance from 1 to 15 as the argument of row_ror}}
  %0 = amdgpu.dpp %i32 %i32 row_ror(16 : i32) : i32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected no argument for row_mirror}}
  %0 = amdgpu.dpp %i32 %i32 row_mirror(1 : i32) : i32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected row_length to be 16 or 32}}
  %0 = amdgpu.permlane_swap %i32 8 : i32
  return
}

// -----

func.func @f(%f32: f32, %v4xf8E5M2: vector<4xf8E5M2>) {
  // expected-error @below {{expected the existing values to be vector<4xf8E4M3FN>, as the result is}}
  %0 = amdgpu.packed_trunc_2xfp8 %f32, undef into %v4xf8E5M2[word 0] : f32 to vector<4xf8E4M3FN> into vector<4xf8E5M2>
  return
}
