gpu.module @m [#nvvm.target<chip = "sm_100a">, #nvvm.target<chip = "sm_50", verifyTarget = false>] {
  llvm.func @k(%p: !llvm.ptr {llvm.byval = i8, nvvm.grid_constant}) attributes {nvvm.kernel, nvvm.maxntid = array<i32: 1, 2>} {
    nvvm.tcgen05.wait #nvvm.tcgen05_wait<store>
    llvm.return
  }
}
