func.func @f(%v8xf16: vector<8xf16>) {
  // expected-error @below {{expected layouts that share out vector<8xf16> evenly}}
  %0 = xegpu.convert_layout %v8xf16 <{input_layout = #xegpu.layout<inst_data = [4]>, target_layout = #xegpu.layout<inst_data = [3]>}> : vector<8xf16>
  return
}

// -----

func.func @f(%m32xf16: memref<32xf16>) {
  // expected-error @below {{expected a source with a shape of at least 2 dimensions}}
  %0 = xegpu.create_nd_tdesc %m32xf16 : memref<32xf16> -> !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%s32x32xf16: memref<32x32xf16, 3>) {
  // expected-error @below {{expected a source in global memory, as the descriptor is}}
  %0 = xegpu.create_nd_tdesc %s32x32xf16 : memref<32x32xf16, 3> -> !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%i64: i64) {
  // expected-error @below {{expected a source with a shape of at least 2 dimensions}}
  %0 = xegpu.create_nd_tdesc %i64 : i64 -> !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%block: !xegpu.tensor_desc<8x16xf16>) {
  // expected-error @below {{expected 2 offsets}}
  xegpu.prefetch_nd %block[0] : !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%block: !xegpu.tensor_desc<8x16xf16>) {
  // expected-error @below {{expected a policy for reading as l1_hint}}
  xegpu.prefetch_nd %block <{l1_hint = #xegpu.cache_hint<write_through>}> : !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%block: !xegpu.tensor_desc<8x16xf16>) {
  // expected-error @below {{expected a vector of the shape [8 16], or an even share of that}}
  %0 = xegpu.load_nd %block : !xegpu.tensor_desc<8x16xf16> -> vector<16x8xf16>
  return
}

// -----

func.func @f(%v8x16xf16: vector<8x16xf16>, %v8x4xf16: vector<8x4xf16>) {
  // expected-error @below {{expected the shapes MxK, KxN and MxN}}
  %0 = xegpu.dpas %v8x16xf16, %v8x4xf16 : vector<8x16xf16>, vector<8x4xf16> -> vector<8x4xf32>
  return
}
