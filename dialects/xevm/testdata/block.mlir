func.func @f(%p1: !llvm.ptr<1>, %i32: i32) {
  %0 = xevm.blockload2d %p1, %i32, %i32, %i32, %i32, %i32 <{v_blocks = 1 : i32, elem_size_in_bits = 16 : i32, tile_width = 16 : i32, tile_height = 8 : i32, transpose = false, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi16>
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %i32: i32) {
  %0 = xevm.blockload2d %p1, %i32, %i32, %i32, %i32, %i32 <{v_blocks = 1 : i32, elem_size_in_bits = 16 : i32, tile_width = 16 : i32, tile_height = 8 : i32, transpose = false, pack_register = true}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<4xi32>
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %i32: i32) {
  %0 = xevm.blockload2d %p1, %i32, %i32, %i32, %i32, %i32 <{v_blocks = 1 : i32, elem_size_in_bits = 32 : i32, tile_width = 8 : i32, tile_height = 16 : i32, transpose = true, pack_register = false}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi32>
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %i32: i32, %v8xi32: vector<8xi32>) {
  xevm.blockstore2d %p1, %i32, %i32, %i32, %i32, %i32, %v8xi32 <{elem_size_in_bits = 32 : i32, tile_width = 16 : i32, tile_height = 8 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32, vector<8xi32>)
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>, %i32: i32) {
  xevm.blockprefetch2d %p1, %i32, %i32, %i32, %i32, %i32 <{elem_size_in_bits = 8 : i32, tile_width = 32 : i32, tile_height = 8 : i32, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)
  return
}

// -----

func.func @f(%p1: !llvm.ptr<1>) {
  %0 = xevm.blockload %p1 : (!llvm.ptr<1>) -> vector<16xi8>
  return
}
