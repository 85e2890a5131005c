func.func @f() {
  // expected-error @+1 {{a real and an imaginary part}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a number of type f32}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{a complex type and an integer or float}}
  %0 = complex.bitcast %x : f32 to i32
  return
}

// -----

func.func @f(%k: complex<f32>) {
  // expected-error @+1 {{a type of 64 bits}}
  %0 = complex.bitcast %k : complex<f32> to i32
  return
}
