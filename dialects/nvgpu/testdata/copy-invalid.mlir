func.func @f(%m4xf32: memref<4xf32>, %idx: index, %s4xf32: memref<4xf32, 3>) {
  // expected-error @below {{expected the number of bytes to copy to be 16}}
  %0 = nvgpu.device_async_copy %m4xf32[%idx], %s4xf32[%idx], 2 {bypassL1} : memref<4xf32> to memref<4xf32, 3>
  return
}

// -----

func.func @f(%m4xf32: memref<4xf32>, %idx: index) {
  // expected-error @below {{expected a memref in workgroup memory}}
  %0 = nvgpu.device_async_copy %m4xf32[%idx], %m4xf32[%idx], 4 : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%any: memref<*xf32>, %idx: index) {
  // expected-error @below {{expected rows of 32 bytes for swizzle_32b}}
  %0 = nvgpu.tma.create.descriptor %any box[%idx, %idx] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = swizzle_32b, l2promo = none, oob = zero, interleave = none>
  return
}

// -----

func.func @f(%s4x32xf32: memref<4x32xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>, %idx: index) {
  // expected-error @below {{expected a memref with the shape and the elements of memref<8x32xf32, 3>}}
  nvgpu.tma.async.store %s4x32xf32 to %map[%idx, %idx] : memref<4x32xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
  return
}
