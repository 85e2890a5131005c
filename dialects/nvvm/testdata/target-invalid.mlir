// expected-error @below {{expected a chip from sm_20 on}}
gpu.module @m [#nvvm.target<chip = "sm_10">] {}

// -----

// expected-note @below {{the module is here}}
gpu.module @m [#nvvm.target<chip = "sm_100">] {
  // expected-error @below {{expected a target of sm_100a or sm_101a}}
  nvvm.tcgen05.wait #nvvm.tcgen05_wait<store>
}

// -----

// expected-note @below {{the module is here}}
gpu.module @m [#nvvm.target<chip = "sm_80">] {
  // expected-error @below {{expected a target of sm_90 or later}}
  nvvm.cluster.wait
  nvvm.cp.async.bulk.wait_group 0
}

// -----

// expected-error @below {{expected an optimization level from 0 to 3}}
gpu.module @m [#nvvm.target<O = 4>] {}

// -----

// expected-error @below {{expected a triple and a chip}}
gpu.module @m [#nvvm.target<chip = "">] {}

// -----

// expected-error @below {{expected the names of files to link}}
gpu.module @m [#nvvm.target<link = [1]>] {}

// -----

// expected-error @below {{expected nvvm.kernel only on an llvm.func}}
func.func private @k() attributes {nvvm.kernel}

// -----

// expected-error @below {{expected nvvm.reqntid to be a dense array of i32 with length (at least 1 that is at most 3}}
llvm.func @k() attributes {nvvm.reqntid = array<i32>}

// -----

// expected-error @below {{expected nvvm.reqntid and nvvm.cluster_dim beside nvvm.blocksareclusters}}
llvm.func @k() attributes {nvvm.blocksareclusters}

// -----

// expected-error @below {{expected nvvm.grid_constant with no value, on an argument of a kernel that has llvm.byval}}
llvm.func @k(!llvm.ptr {nvvm.grid_constant}) attributes {nvvm.kernel}
