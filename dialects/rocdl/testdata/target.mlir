gpu.module @m [#rocdl.target<O = 1, chip = "gfx90a", abi = "500", link = ["a.bc"]>] {
  llvm.func @k() attributes {rocdl.kernel}
}
