omp.private {type = private} @own : i32
omp.declare_reduction @sum : i32 init {
^bb0(%x: i32):
  omp.yield(%x : i32)
} combiner {
^bb0(%x: i32, %y: i32):
  omp.yield(%x : i32)
}
func.func private @copy(!llvm.ptr, !llvm.ptr)
func.func @clauses(%n: i32, %p: !llvm.ptr, %q: !llvm.ptr) {
  omp.parallel allocate(%n : i32 -> %p : !llvm.ptr) proc_bind(close) private(@own %p -> %a : !llvm.ptr) private_barrier reduction(mod: task, byref @sum %q -> %b : !llvm.ptr) {
    omp.single copyprivate(%a -> @copy : !llvm.ptr) {
      omp.terminator
    }
    omp.terminator
  }
  omp.wsloop order(reproducible:concurrent) schedule(dynamic = %n : i32, monotonic, simd) {
    omp.simd aligned(%p : !llvm.ptr -> 16 : i64) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) tiles(2, 3) {
        omp.atomic.write %p = %i hint(contended, speculative) memory_order(release) : !llvm.ptr, i32
        omp.yield
      }
    } {omp.composite}
  } {omp.composite}
  omp.taskgroup task_reduction(@sum %p -> %a : !llvm.ptr) {
    omp.task depend(taskdependin -> %q : !llvm.ptr) in_reduction(@sum %a -> %b : !llvm.ptr) {
      omp.terminator
    }
    omp.taskloop grainsize(strict, %n : i32) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
func.func @device(%n: i32, %size: index, %p: !llvm.ptr) {
  %0 = omp.target_allocmem %n : i32, f32(%n : i32), %size {uniq_name = "x"}
  %part = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to, always, from) capture(ByCopy) -> !llvm.ptr
  %whole = omp.map.info var_ptr(%p : !llvm.ptr, i64) map_clauses(none) capture(ByRef) members(%part : [1, 0] : !llvm.ptr) -> !llvm.ptr
  omp.target map_entries(%whole -> %a : !llvm.ptr) private(@own %p -> %b [map_idx=0] : !llvm.ptr) {
    omp.terminator
  }
  omp.target_data use_device_addr(%part -> %a : !llvm.ptr) use_device_ptr(%whole -> %b : !llvm.ptr) {
    omp.terminator
  }
  return
}
func.func @canonical(%n: i32) {
  %outer = omp.new_cli
  %inner = omp.new_cli
  %grid = omp.new_cli
  %tile = omp.new_cli
  omp.canonical_loop(%outer) %i : i32 in range(%n) {
    omp.canonical_loop(%inner) %j : i32 in range(%n) {
      omp.terminator
    }
    omp.terminator
  } {note}
  omp.canonical_loop %i : i32 in range(%n) {
    omp.terminator
  }
  omp.unroll_heuristic(%outer)
  omp.tile (%grid, %tile) <- (%inner) sizes(%n : i32)
  return
}
