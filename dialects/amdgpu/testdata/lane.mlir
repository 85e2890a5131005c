func.func @f(%i32: i32) {
  %0 = amdgpu.dpp %i32 %i32 quad_perm([0 : i32, 1 : i32, 3 : i32, 2 : i32]) : i32
  %1 = amdgpu.dpp %i32 %i32 row_shl(3 : i32) : i32
  %2 = amdgpu.permlane_swap %i32 16 : i32
  return
}

// -----

func.func @f(%v8xf8E5M2: vector<8xf8E5M2>, %v4xf8E8M0FNU: vector<4xf8E8M0FNU>) {
  %0 = amdgpu.scaled_ext_packed_matrix %v8xf8E5M2 scale(%v4xf8E8M0FNU) blockSize(16) firstScaleLane(16) firstScaleByte(2) : vector<8xf8E5M2>, vector<4xf8E8M0FNU> -> vector<8xf16>
  return
}
