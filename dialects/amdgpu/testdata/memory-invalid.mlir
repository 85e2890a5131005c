func.func @f(%m4xf32: memref<4xf32>) {
  // expected-error @below {{expected the result types [memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>], which fo}}
  %0 = amdgpu.fat_raw_buffer_cast %m4xf32 : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%s4xf32: memref<4xf32, 3>, %i32: i32) {
  // expected-error @below {{expected a memref in global memory}}
  %0 = amdgpu.raw_buffer_load %s4xf32[%i32] : memref<4xf32, 3>, i32 -> f32
  return
}

// -----

func.func @f(%m4x4xf32: memref<4x4xf32>, %i32: i32) {
  // expected-error @below {{expected 2 indices into memref<4x4xf32>}}
  %0 = amdgpu.raw_buffer_load %m4x4xf32[%i32] : memref<4x4xf32>, i32 -> f32
  return
}

// -----

func.func @f(%m4xf32: memref<4xf32>, %idx: index, %s4xf32: memref<4xf32, 3>) {
  // expected-error @below {{expected the bits to transfer to be 8, 16, 32, 96 or 128}}
  amdgpu.gather_to_lds %m4xf32[%idx], %s4xf32[%idx] : f64, memref<4xf32>, memref<4xf32, 3>
  return
}

// -----

func.func @f(%s4xf16: memref<4xf16, 3>, %idx: index) {
  // expected-error @below {{expected the number of elements to be 4}}
  %0 = amdgpu.transpose_load %s4xf16[%idx] : memref<4xf16, 3> -> vector<8xf16>
  return
}

// -----

func.func @f(%m4xi32: memref<4xi32>, %idx: index) {
  // expected-error @below {{expected a memref in workgroup memory}}
  %0 = amdgpu.make_dma_base %m4xi32[%idx], %m4xi32[%idx] : memref<4xi32>, memref<4xi32> -> !amdgpu.tdm_base<i32>
  return
}

// -----

func.func @f(%base: !amdgpu.tdm_base<i32>) {
  // expected-error @below {{expected strides that end with 1}}
  %0 = amdgpu.make_dma_descriptor %base globalSize [4] globalStride [2] sharedSize [4] : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @f(%gather: !amdgpu.tdm_gather_base<i32, i16>, %v4xi32: vector<4xi32>) {
  // expected-error @below {{expected indices of i16, as the base has}}
  %0 = amdgpu.make_gather_dma_descriptor %gather[%v4xi32] globalSize [4] globalStride [1] sharedSize [4] : !amdgpu.tdm_gather_base<i32, i16>, vector<4xi32> -> !amdgpu.tdm_descriptor
  return
}

// -----

// expected-error @below {{expected elements of 1, 2, 4 or 8 bytes and indices of i16 or i32}}
func.func private @f(!amdgpu.tdm_gather_base<i32, i8>)
