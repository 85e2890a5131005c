func.func @f(%i64: i64, %v4xidx: vector<4xindex>, %v4xi1: vector<4xi1>, %v2xf32: vector<2xf32>) {
  %0 = xegpu.create_tdesc %i64, %v4xidx : i64, vector<4xindex> -> !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>
  %1 = xegpu.load %0, %v4xi1 : !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>, vector<4xi1> -> vector<4x2xf32>
  xegpu.store %v2xf32, %0, %v4xi1 : vector<2xf32>, !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>, vector<4xi1>
  %2 = xegpu.update_offset %0, %v4xidx : !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>, vector<4xindex>
  return
}

// -----

func.func @f(%m64xf32: memref<64xf32>, %v4xidx: vector<4xindex>, %v4xi1: vector<4xi1>, %f32: f32, %i64: i64, %idx: index, %i1: i1) {
  %0 = xegpu.load %m64xf32[%v4xidx], %v4xi1 <{chunk_size = 2}> : memref<64xf32>, vector<4xindex>, vector<4xi1> -> vector<4x2xf32>
  xegpu.store %f32, %i64[%idx], %i1 : f32, i64, index, i1
  xegpu.prefetch %i64[%v4xidx] <{offset_align_byte = 4}> : i64, vector<4xindex>
  return
}

// -----

func.func @f(%s256xi8: memref<256xi8, 3>, %idx: index, %v8xf16: vector<8xf16>, %tiled: !xegpu.mem_desc<8x16xf16, #xegpu.mem_layout<block = [1, 16]>>) {
  %0 = xegpu.create_mem_desc %s256xi8 : memref<256xi8, 3> -> !xegpu.mem_desc<8x16xf16>
  %1 = xegpu.load_matrix %0[0, %idx] : !xegpu.mem_desc<8x16xf16>, index -> vector<4x4xf16>
  xegpu.store_matrix %v8xf16, %tiled[0, 0] <{subgroup_block_io}> : vector<8xf16>, !xegpu.mem_desc<8x16xf16, #xegpu.mem_layout<block = [1, 16]>>
  return
}

// -----

func.func @f(%tiled: !xegpu.mem_desc<8x16xf16, #xegpu.mem_layout<block = [1, 16]>>) {
  %0 = xegpu.load_matrix %tiled[0, 0] <{subgroup_block_io, layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>}> : !xegpu.mem_desc<8x16xf16, #xegpu.mem_layout<block = [1, 16]>> -> vector<1x16xf16>
  return
}
