func.func @f(%offset: memref<4xf32, strided<[1], offset: ?>>, %m4xf32: memref<4xf32>, %i32: i32) {
  %0 = amdgpu.fat_raw_buffer_cast %offset resetOffset : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>
  %1 = amdgpu.raw_buffer_load %m4xf32[%i32] : memref<4xf32>, i32 -> f32
  return
}

// -----

func.func @f(%m4xf32: memref<4xf32>, %idx: index, %s4xf32: memref<4xf32, 3>, %s4xf16: memref<4xf16, 3>) {
  amdgpu.gather_to_lds %m4xf32[%idx], %s4xf32[%idx] : f32, memref<4xf32>, memref<4xf32, 3>
  %0 = amdgpu.transpose_load %s4xf16[%idx] : memref<4xf16, 3> -> vector<4xf16>
  return
}

// -----

func.func @f(%m4xi32: memref<4xi32>, %idx: index, %s4xi32: memref<4xi32, 3>) {
  %0 = amdgpu.make_dma_base %m4xi32[%idx], %s4xi32[%idx] : memref<4xi32>, memref<4xi32, 3> -> !amdgpu.tdm_base<i32>
  %1 = amdgpu.make_dma_descriptor %0 globalSize [4, %idx] globalStride [%idx, 1] sharedSize [4, 4] : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @f(%gather: !amdgpu.tdm_gather_base<i32, i16>, %v4xi16: vector<4xi16>) {
  %0 = amdgpu.make_gather_dma_descriptor %gather[%v4xi16] globalSize [4] globalStride [1] sharedSize [4] : !amdgpu.tdm_gather_base<i32, i16>, vector<4xi16> -> !amdgpu.tdm_descriptor
  return
}
