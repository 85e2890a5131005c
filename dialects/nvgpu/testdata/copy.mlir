func.func @f(%m4xf32: memref<4xf32>, %idx: index, %s4xf32: memref<4xf32, 3>) {
  %0 = nvgpu.device_async_copy %m4xf32[%idx], %s4xf32[%idx], 4 {bypassL1} : memref<4xf32> to memref<4xf32, 3>
  return
}

// -----

func.func @f(%any: memref<*xf32>, %idx: index, %s8x32xf32: memref<8x32xf32, 3>) {
  %0 = nvgpu.tma.create.descriptor %any box[%idx, %idx] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
  nvgpu.tma.async.store %s8x32xf32 to %0[%idx, %idx] : memref<8x32xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
  %1 = nvgpu.warpgroup.generate.descriptor %s8x32xf32, %0 : memref<8x32xf32, 3>, !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none> -> <tensor = memref<8x32xf32, 3>>
  return
}
