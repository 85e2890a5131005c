func.func @f(%s8xf16: memref<8xf16, 3>, %idx: index, %v2x2xf16: vector<2x2xf16>) {
  %0 = nvgpu.ldmatrix %s8xf16[%idx] {numTiles = 4 : i32, transpose = true} : memref<8xf16, 3> -> vector<4x2xf16>
  %1 = nvgpu.mma.sync(%0, %v2x2xf16, %v2x2xf16) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----

func.func @f(%v2x2xf16: vector<2x2xf16>, %v2xi16: vector<2xi16>) {
  %0 = nvgpu.mma.sp.sync(%v2x2xf16, %v2x2xf16, %v2x2xf16) metadata(%v2xi16) {mmaShape = [16, 8, 16]} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----

func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %s64x8xf32: memref<64x8xf32, 3>) {
  %0 = nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  %1 = nvgpu.warpgroup.mma %a, %b, %0 : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  nvgpu.warpgroup.mma.store %1, %s64x8xf32 : !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> to memref<64x8xf32, 3>
  return
}

// -----

func.func @f(%v4xf32: vector<4xf32>) {
  %0 = nvgpu.rcp %v4xf32 {rounding = approx, ftz} : vector<4xf32>
  return
}
