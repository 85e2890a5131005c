func.func @f(%i: index, %x: f32) {
  // expected-error @+1 {{for each of 1 carried values}}
  %0:2 = scf.for %a = %i to %i step %i iter_args(%y = %x) -> (f32, f32) {
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @+1 {{to pass on values of types [f32]}}
  %0 = scf.for %a = %i to %i step %i iter_args(%y = %x) -> f32 {
    scf.yield %a : index
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{a counter of type index}}
  "scf.for"(%i, %i, %i) ({
  ^body(%a: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%x: f32, %c: i1) {
  // expected-error @+1 {{an else region}}
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{to end with scf.condition}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%x: f32, %c: i1) {
  // expected-error @+1 {{to pass on values of types []}}
  scf.while : () -> () {
    scf.condition(%c) %x : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{each case once}}
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{no arguments}}
  scf.execute_region {
  ^entry(%a: i1):
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{a positive step}}
  scf.parallel (%a) = (%i) to (%i) step (%zero) {
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @+1 {{a reduction for each of 1 results}}
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%x) -> f32 {
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%x) -> f32 {
    // expected-error @+1 {{two arguments of type f32}}
    scf.reduce(%x : f32) {
    ^combine(%l: f32):
      scf.reduce.return %l : f32
    }
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%l: f32, %r: f32):
      // expected-error @+1 {{the reduced type f32}}
      scf.reduce.return %a : index
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{1 upper bounds}}
  scf.forall (%a) in (2, 3) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a mapping for each of 2 dimensions}}
  scf.forall (%a, %d) in (2, 3) {
  } {mapping = [#gpu.block<x>]}
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %u: tensor<6xf32>) {
  scf.forall (%a) in (2) {
    scf.forall.in_parallel {
      // expected-error @+1 {{shared outputs}}
      tensor.parallel_insert_slice %v into %u[0] [4] [1] : tensor<4xf32> into tensor<6xf32>
    }
  }
  return
}

// -----

func.func @f() {
  scf.forall (%a) in (2) {
    // expected-error @+1 {{combine the threads' results}}
    scf.forall.in_parallel {
      %0 = arith.constant 0 : i1
    }
  }
  return
}
