func.func @f(%m32x32xf16: memref<32x32xf16>, %i64: i64, %idx: index) {
  %0 = xegpu.create_nd_tdesc %m32x32xf16 : memref<32x32xf16> -> !xegpu.tensor_desc<8x16xf16>
  %1 = xegpu.create_nd_tdesc %i64[0, %idx], shape : [32, %idx], strides : [%idx, 1] : i64 -> !xegpu.tensor_desc<8x16xf16>
  xegpu.prefetch_nd %0[0, %idx] : !xegpu.tensor_desc<8x16xf16>
  %2 = xegpu.update_nd_offset %1, [0, 16] : !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%block: !xegpu.tensor_desc<8x16xf16>, %v8xf16: vector<8xf16>) {
  %0 = xegpu.load_nd %block <{packed}> : !xegpu.tensor_desc<8x16xf16> -> vector<4x16x2xf16>
  %1 = xegpu.load_nd %block[0, 0] <{transpose = array<i64: 1, 0>}> : !xegpu.tensor_desc<8x16xf16> -> vector<16x8xf16>
  xegpu.store_nd %v8xf16, %block : vector<8xf16>, !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%v8x16xf16: vector<8x16xf16>, %v8x4x2xf16: vector<8x4x2xf16>) {
  %0 = xegpu.dpas %v8x16xf16, %v8x4x2xf16 : vector<8x16xf16>, vector<8x4x2xf16> -> vector<8x4xf32>
  return
}

// -----

func.func @f(%v8xf16: vector<8xf16>) {
  %0 = xegpu.convert_layout %v8xf16 <{input_layout = #xegpu.layout<inst_data = [4]>, target_layout = #xegpu.layout<inst_data = [2]>}> : vector<8xf16>
  return
}
