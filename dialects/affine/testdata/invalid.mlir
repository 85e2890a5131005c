func.func @f(%i: index) {
  // expected-error @+1 {{1 dimensions and 0 symbols}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%i]
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{one result}}
  %0 = affine.apply affine_map<() -> (1, 2)>()
  return
}

// -----

func.func @f() {
  affine.for %a = 0 to 4 {
    // expected-error @+1 {{no affine dimension as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%a]
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{each of the 1 inputs}}
  %0 = affine.min affine_map<(d0) -> (d0)>()
  return
}

// -----

func.func @f() {
  affine.for %a = 0 to 4 {
    // expected-error @+1 {{an affine symbol}}
    affine.for %d = 0 to %a {
    }
  }
  return
}

// -----

func.func @f(%i: index, %j: index) {
  affine.for %a = 0 to 4 {
    %0 = arith.divui %i, %j : index
    // expected-error @+1 {{an affine symbol}}
    affine.for %d = 0 to %0 {
    }
  }
  return
}

// -----

func.func @f(%i: index, %row: memref<6xf32>) {
  scf.for %a = %i to %i step %i {
    // expected-error @+1 {{an affine dimension}}
    %0 = affine.load %row[%a] : memref<6xf32>
  }
  return
}

// -----

func.func @f(%x: f32, %m: memref<4x6xf32>) {
  // expected-error @+1 {{2 indices}}
  affine.store %x, %m[0] : memref<4x6xf32>
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{element type f32}}
  %0 = affine.vector_load %row[0] : memref<6xf32>, vector<2xi32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{max before a bound}}
  affine.for %a = affine_map<() -> (1, 2)>() to 4 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a positive step}}
  affine.for %a = 0 to 4 step -1 {
  }
  return
}

// -----

func.func @f(%x: f32) {
  affine.for %a = 0 to 4 {
    // expected-error @+1 {{operands of types []}}
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{an else region}}
  %0 = affine.if affine_set<() : (0 == 0)>() -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a bound for each of 1 counters}}
  affine.parallel (%a) = (0, 0) to (4) {
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{a reduction that suits f32}}
  %0 = affine.parallel (%a) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{constants as the steps}}
  affine.parallel (%a) = (0) to (4) step (%i) {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{positive sizes}}
  %0 = affine.delinearize_index %i into (0) : index
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{2 or 3 indices}}
  %0 = affine.linearize_index [%i] by (2, 3) : index
  return
}

// -----

func.func @f(%i: index, %tag: memref<i32>) {
  // expected-error @+1 {{the attribute tag_map}}
  "affine.dma_start"(%tag, %tag, %tag, %i) {src_map = affine_map<() -> ()>, dst_map = affine_map<() -> ()>} : (memref<i32>, memref<i32>, memref<i32>, index) -> ()
  return
}
