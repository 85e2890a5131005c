llvm.func @log(i32, ...) -> i32
llvm.func @f(%x: i32, %p: !llvm.ptr) {
  %0 = llvm.call fastcc tail @log(%x, %p) vararg(!llvm.func<i32 (i32, ...)>) ["a"(%x, %p : i32, !llvm.ptr), "b"()] {no_unwind} : (i32 {llvm.noundef}, !llvm.ptr) -> (i32 {llvm.signext})
  llvm.call %p(%x) [] {fastmathFlags = #llvm.fastmath<nnan>} : !llvm.ptr, (i32) -> ()
  llvm.return
}

// -----

func.func @f(%f32: f32, %i1: i1) {
  %0 = llvm.call_intrinsic "llvm.sqrt"(%f32) ["t"(%i1 : i1)] : (f32 {llvm.noundef}) -> f32
  llvm.call_intrinsic "llvm.trap"() : () -> ()
  return
}

// -----

func.func @f(%i1: i1, %p: !llvm.ptr, %i32: i32) {
  llvm.intr.assume %i1 : i1
  llvm.intr.assume %i1 ["align"(%p, %i32 : !llvm.ptr, i32)] : i1
  return
}
