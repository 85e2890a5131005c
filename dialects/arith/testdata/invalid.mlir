func.func @f() {
  // expected-error @+1 {{a signless integer type}}
  %0 = arith.constant 1 : ui4
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{an integer, a float or elements}}
  %0 = arith.constant "one" : i4
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{a wider type}}
  %0 = arith.extsi %n : i32 to i32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{a narrower type}}
  %0 = arith.truncf %x : f32 to f64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{the same width}}
  %0 = arith.bitcast %x : f32 to i16
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{or from index}}
  %0 = arith.index_cast %n : i32 to i64
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{the very sizes}}
  %0 = arith.fptosi %v : tensor<4xf32> to tensor<?xi8>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @+1 {{shape and encoding}}
  %0 = arith.fptosi %v : tensor<4xf32> to tensor<4xi8, "packed">
  return
}

// -----

func.func @f(%x: f32, %mask: vector<2xi1>) {
  // expected-error @+1 {{expected}}
  %0 = arith.select %mask, %x, %x : vector<2xi1>, f32
  return
}
