func.func @f(%n: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{at most safelen}}
  omp.simd simdlen(8) safelen(4) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%n: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{omp.composite}}
  omp.wsloop {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
  return
}

// -----

func.func @f(%n: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{@none}}
  omp.wsloop reduction(@none %p -> %a : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%n: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{other than acq_rel}}
  omp.atomic.write %p = %n memory_order(acquire) : !llvm.ptr, i32
  return
}

// -----

func.func @f(%n: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{within omp.parallel}}
  omp.cancel cancellation_construct_type(parallel)
  return
}

// -----

func.func @f(%n: i32, %p: !llvm.ptr) {
  %m = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(from) capture(ByRef) -> !llvm.ptr
  // expected-error @+1 {{not mapped with from}}
  omp.target_enter_data map_entries(%m : !llvm.ptr)
  return
}

// -----

func.func @mapper(%p: !llvm.ptr) {
  // expected-error @+1 {{@absent}}
  %m = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to) capture(ByRef) mapper(@absent) -> !llvm.ptr
  return
}

// -----

func.func @member(%p: !llvm.ptr) {
  // expected-error @+1 {{each of members to come from omp.map.info}}
  %m = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to) capture(ByRef) members(%p : [0] : !llvm.ptr) -> !llvm.ptr
  return
}

// -----

func.func @device_pointer(%p: !llvm.ptr) {
  // expected-error @+1 {{each of use_device_ptr_vars to come from omp.map.info}}
  omp.target_data use_device_ptr(%p -> %q : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

omp.declare_mapper @argument : i32 {
^bb0(%p: !llvm.ptr):
  // expected-error @+1 {{the result of an op}}
  omp.declare_mapper.info map_entries(%p : !llvm.ptr)
}

// -----

func.func @counted_on_the_device(%x: i32) {
  // expected-error @+1 {{evaluated on the host}}
  omp.target host_eval(%x -> %n : i32) {
    %one = arith.constant 1 : i32
    omp.parallel num_threads(%one : i32) {
      omp.wsloop {
        omp.loop_nest (%i) : i32 = (%one) to (%n) step (%one) {
          omp.yield
        }
      }
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

func.func @beside_a_barrier(%x: i32) {
  // expected-error @+1 {{evaluated on the host}}
  omp.target host_eval(%x -> %n : i32) {
    %one = arith.constant 1 : i32
    omp.barrier
    omp.parallel num_threads(%n : i32) {
      omp.wsloop {
        omp.loop_nest (%i) : i32 = (%one) to (%one) step (%one) {
          omp.yield
        }
      }
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

func.func @in_a_cycle(%x: i32) {
  // expected-error @+1 {{evaluated on the host}}
  omp.target host_eval(%x -> %n : i32) {
    %one = arith.constant 1 : i32
    %again = arith.constant true
    llvm.br ^loop
  ^loop:
    omp.parallel num_threads(%n : i32) {
      omp.wsloop {
        omp.loop_nest (%i) : i32 = (%one) to (%one) step (%one) {
          omp.yield
        }
      }
      omp.terminator
    }
    llvm.cond_br %again, ^loop, ^end
  ^end:
    omp.terminator
  }
  return
}

// -----

// expected-error @+1 {{one of private_maps for each of the 0}}
"omp.target"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>, private_maps = array<i64: 1>}> ({
  omp.terminator
}) : () -> ()
