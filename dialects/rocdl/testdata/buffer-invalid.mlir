func.func @f(%v4xi32: vector<4xi32>, %i32: i32) {
  // expected-error @below {{expected a type for each of 2 operands}}
  %0 = rocdl.raw.buffer.load %v4xi32, %i32 : f32
  return
}
