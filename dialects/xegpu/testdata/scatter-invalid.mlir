func.func @f(%i64: i64, %v8xidx: vector<8xindex>) {
  // expected-error @below {{expected the offsets to have the shape [4], with an element for each lane}}
  %0 = xegpu.create_tdesc %i64, %v8xidx : i64, vector<8xindex> -> !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>
  return
}

// -----

func.func @f(%lanes: !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>, %v4xi1: vector<4xi1>) {
  // expected-error @below {{expected a vector of the shape [4 2], or one chunk}}
  %0 = xegpu.load %lanes, %v4xi1 : !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>, vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%m64xf32: memref<64xf32>, %v4xidx: vector<4xindex>, %v4xi1: vector<4xi1>) {
  // expected-error @below {{expected an element for each of 4 lanes}}
  %0 = xegpu.load %m64xf32[%v4xidx], %v4xi1 : memref<64xf32>, vector<4xindex>, vector<4xi1> -> vector<8xf32>
  return
}

// -----

func.func @f(%i64: i64, %v4xidx: vector<4xindex>) {
  // expected-error @below {{expected offset_align_byte with an address, and only with that}}
  xegpu.prefetch %i64[%v4xidx] : i64, vector<4xindex>
  return
}

// -----

func.func @f(%s255xi8: memref<255xi8, 3>) {
  // expected-error @below {{expected a descriptor of as many bits as the source}}
  %0 = xegpu.create_mem_desc %s255xi8 : memref<255xi8, 3> -> !xegpu.mem_desc<8x16xf16>
  return
}

// -----

func.func @f(%shared: !xegpu.mem_desc<8x16xf16>) {
  // expected-error @below {{expected data that fits in !xegpu.mem_desc<8x16xf16>}}
  %0 = xegpu.load_matrix %shared[0, 0] : !xegpu.mem_desc<8x16xf16> -> vector<16x4xf16>
  return
}

// -----

func.func @f(%shared: !xegpu.mem_desc<8x16xf16>) {
  // expected-error @below {{expected a vector with subgroup_block_io}}
  %0 = xegpu.load_matrix %shared[0, 0] <{subgroup_block_io}> : !xegpu.mem_desc<8x16xf16> -> f16
  return
}
