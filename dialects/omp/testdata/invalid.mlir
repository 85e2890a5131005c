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
