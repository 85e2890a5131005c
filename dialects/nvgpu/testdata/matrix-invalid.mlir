func.func @f(%s8xf16: memref<8xf16, 3>, %idx: index) {
  // expected-error @below {{expected the result to have the shape 2x2}}
  %0 = nvgpu.ldmatrix %s8xf16[%idx] {numTiles = 2 : i32, transpose = true} : memref<8xf16, 3> -> vector<4x2xf16>
  return
}

// -----

func.func @f(%v2x2xf16: vector<2x2xf16>) {
  // expected-error @below {{expected the warp to hold 256 elements of matrix A}}
  %0 = nvgpu.mma.sync(%v2x2xf16, %v2x2xf16, %v2x2xf16) {mmaShape = [16, 8, 16]} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----

func.func @f(%b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, %a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  // expected-error @below {{expected the shapes MxK, KxN and MxN}}
  %0 = nvgpu.warpgroup.mma %b, %a, %c : !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16, 3>>, !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16, 3>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a number of columns that a warpgroup can multiply}}
  %0 = nvgpu.warpgroup.mma.init.accumulator -> <fragmented = vector<64x12xf32>>
  return
}

// -----

func.func @f(%c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>, %s64x4xf32: memref<64x4xf32, 3>) {
  // expected-error @below {{expected a matrix of f32 and a memref of its shape}}
  nvgpu.warpgroup.mma.store %c, %s64x4xf32 : !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> to memref<64x4xf32, 3>
  return
}

// -----

func.func @f(%v4xf32: vector<4xf32>) {
  // expected-error @below {{expected approx with ftz, which alone is supported}}
  %0 = nvgpu.rcp %v4xf32 {rounding = rn, ftz} : vector<4xf32>
  return
}
