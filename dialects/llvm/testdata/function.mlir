llvm.func extern_weak hidden local_unnamed_addr fastcc @declared(!llvm.ptr {llvm.noalias}, ...) -> (i8 {llvm.zeroext})

// -----

llvm.comdat @table {
  llvm.comdat_selector @any any
}
llvm.func internal @defined(%x: i32) -> i32 vscale_range(1, 16) comdat(@table::@any) attributes {no_inline, optimize_none, sym_visibility = "private"} {
  llvm.return %x : i32
}

// -----

func.func private @unconverted(memref<4xf32> {llvm.noalias})
