func.func @f(%i8: i8, %i32: i32, %i1: i1) {
  llvm.switch %i8 : i8, ^none [
    -1: ^one(%i32 : i32),
    200: ^none
  ] {branch_weights = array<i32: 1, 2, 3>}
^one(%x: i32):
  llvm.switch %i1 : i1, ^none []
^none:
  return
}

// -----

func.func @f(%i1: i1) {
  llvm.switch %i1 : i1, ^end [1: ^end]
^end:
  return
}

// -----

func.func @f(%i128: i128) {
  llvm.switch %i128 : i128, ^end [-1: ^end, 9223372036854775807: ^end]
^end:
  return
}

// -----

llvm.func @f(%x: i32) {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %0 : !llvm.ptr, [^one(%x : i32), ^two]
^one(%y: i32):
  llvm.blocktag <id = 1>
  llvm.br ^two
^two:
  llvm.indirectbr %0 : !llvm.ptr, []
}
