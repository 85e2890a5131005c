func.func @f() {
  // expected-error @below {{expected a name for the token of an op that is async}}
  gpu.wait async
  return
}

// -----

func.func @f(%idx: index) {
  // expected-error @below {{expected three ids and three sizes}}
  gpu.launch blocks(%bx, %by) in (%ga = %idx, %gb = %idx) threads(%tx, %ty, %tz) in (%ba = %idx, %bb = %idx, %bc = %idx) {}
  return
}

// -----

func.func @f(%idx: index) {
  // expected-note @below {{the launch is here}}
  gpu.launch blocks(%bx, %by, %bz) in (%ga = %idx, %gb = %idx, %gc = %idx) threads(%tx, %ty, %tz) in (%ba = %idx, %bb = %idx, %bc = %idx) {
    // expected-error @below {{expected gpu.terminator or a branch at the end of a block of a launch}}
    "demo.end"() : () -> ()
  }
  return
}

// -----

func.func @f(%idx: index) {
  // expected-error @below {{expected the nearest module to have the attribute gpu.container_module}}
  gpu.launch_func @m::@k blocks in (%idx, %idx, %idx) threads in (%idx, %idx, %idx)
  return
}

// -----

module attributes {gpu.container_module} {
  func.func @f(%n: index) {
    // expected-error @below {{expected a gpu.module or a gpu.binary named "m"}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    // expected-note @below {{it is here}}
    gpu.func @k() {
      gpu.return
    }
  }
  func.func @f(%n: index) {
    // expected-error @below {{expected @m::@k to be a function with the attribute gpu.kernel}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {
    // expected-note @below {{the kernel is here}}
    gpu.func @k() kernel {
      gpu.return
    }
  }
  func.func @f(%n: index) {
    // expected-error @below {{expected arguments of the types []}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

gpu.module @m {
  // expected-error @below {{expected the arguments to have names}}
  gpu.func @k(f32) {}
}

// -----

gpu.module @m {
  // expected-error @below {{expected a kernel to have no results}}
  gpu.func @k(%x: f32) -> f32 kernel {
    gpu.return %x : f32
  }
}

// -----

gpu.module @m {
  // expected-note @below {{the function is here}}
  gpu.func @k(%x: f32) {
    // expected-error @below {{expected to return []}}
    gpu.return %x : f32
  }
}

// -----

gpu.module @m {
  // expected-error @below {{expected a memref as an attribution}}
  gpu.func @k() workgroup(%x : f32) {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @below {{expected an attribution in private memory}}
  gpu.func @k() private(%x : memref<f32, #gpu.address_space<global>>) {
    gpu.return
  }
}

// -----

// expected-error @below {{expected gpu.container_module only on a builtin.module}}
func.func private @f() attributes {gpu.container_module}

// -----

// expected-error @below {{expected an array of three i32 as gpu.known_grid_size}}
func.func private @f() attributes {gpu.known_grid_size = array<i32: 1>}

// -----

func.func @f() {
  // expected-error @below {{expected 1 sizes, one for each that is dynamic in memref<?xf32>}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected 1 symbols for the layout of memref<4xf32, strided<[?]>>}}
  %0 = gpu.alloc () : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f(%m2xf32: memref<2xf32>, %m4xf32: memref<4xf32>) {
  // expected-error @below {{expected memrefs of one shape and element type}}
  gpu.memcpy %m2xf32, %m4xf32 : memref<2xf32>, memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a memref of dynamic size in #gpu.address_space<workgroup>}}
  %0 = gpu.dynamic_shared_memory : memref<4xi8, #gpu.address_space<workgroup>>
  return
}

// -----

gpu.module @m {
  // expected-error @below {{expected the attribute sym_name, which is missing}}
  "gpu.func"() <{function_type = () -> ()}> ({
    gpu.return
  }) : () -> ()
}
