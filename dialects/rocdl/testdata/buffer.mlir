func.func @f(%v4xi32: vector<4xi32>, %i32: i32) {
  %0 = rocdl.raw.buffer.load %v4xi32, %i32, %i32, %i32 : f32
  rocdl.raw.buffer.store %0, %v4xi32, %i32, %i32, %i32 : f32
  rocdl.raw.buffer.atomic.fadd %0, %v4xi32, %i32, %i32, %i32 : f32
  rocdl.raw.buffer.atomic.fmax %0, %v4xi32, %i32, %i32, %i32 : f32
  rocdl.raw.buffer.atomic.smax %i32, %v4xi32, %i32, %i32, %i32 : i32
  rocdl.raw.buffer.atomic.umin %i32, %v4xi32, %i32, %i32, %i32 : i32
  return
}

// -----

func.func @f(%i32: i32) {
  %0 = rocdl.permlane16.swap %i32, %i32, 0, -1 : (i32, i32) -> !llvm.struct<(i32, i32)>
  return
}
