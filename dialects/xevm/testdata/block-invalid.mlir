func.func @f(%p1: !llvm.ptr<1>, %i32: i32) {
  // expected-error @below {{expected a result of 128 bits, which is one lane's share of the tile}}
  %0 = xevm.blockload2d %p1, %i32, %i32, %i32, %i32, %i32 <{v_blocks = 1 : i32, elem_size_in_bits = 16 : i32, tile_width = 16 : i32, tile_height = 8 : i32, transpose = false, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<4xi16>
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %i32: i32) {
  // expected-error @below {{expected elem_size_in_bits to be 32}}
  %0 = xevm.blockload2d %p1, %i32, %i32, %i32, %i32, %i32 <{v_blocks = 1 : i32, elem_size_in_bits = 16 : i32, tile_width = 16 : i32, tile_height = 8 : i32, transpose = true, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi16>
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %i32: i32, %v8xi32: vector<8xi32>) {
  // expected-error @below {{expected tile_height to be at most 8}}
  xevm.blockstore2d %p1, %i32, %i32, %i32, %i32, %i32, %v8xi32 <{elem_size_in_bits = 32 : i32, tile_width = 16 : i32, tile_height = 16 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32, vector<8xi32>)
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>) {
  %0 = llvm.mlir.constant(8 : i32) : i32
  %1 = llvm.mlir.constant(4 : i32) : i32
  // expected-error @below {{expected a pitch of at least the width, 8}}
  xevm.blockprefetch2d %p1, %0, %0, %1, %0, %0 <{elem_size_in_bits = 8 : i32, tile_width = 32 : i32, tile_height = 8 : i32, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>) {
  // expected-error @below {{expected the length of the vector to be 2, 4 or 8}}
  %0 = xevm.blockload %p1 : (!llvm.ptr<1>) -> vector<16xi16>
  return
}

// -----

func.func @f(%v8xi16: vector<8xi16>, %v8xi32: vector<8xi32>, %v4xf32: vector<4xf32>) {
  // expected-error @below {{expected the accumulator to have the result's type, vector<8xf32>}}
  %0 = xevm.mma %v8xi16, %v8xi32, %v4xf32 {shape = <m = 8, n = 16, k = 16>, types = <d = f32, a = f16, b = f16, c = f32>} : (vector<8xi16>, vector<8xi32>, vector<4xf32>) -> vector<8xf32>
  return
}
