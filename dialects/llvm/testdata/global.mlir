llvm.mlir.global private hidden thread_local unnamed_addr constant @text("hi\00") {alignment = 2}
llvm.mlir.global common @zero(dense<0.0> : tensor<2xf32>) : !llvm.array<2 x f32>
llvm.mlir.global @outside() {addr_space = 1 : i32} : i8

// -----

llvm.comdat @table {
  llvm.comdat_selector @any any
}
llvm.mlir.global @computed() comdat(@table::@any) : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

llvm.func @pick() -> !llvm.ptr {
  %0 = llvm.dso_local_equivalent @other : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias weak protected thread_local local_unnamed_addr @other {dso_local} : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @pick : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc @first : !llvm.func<void ()>, !llvm.ptr @pick
llvm.mlir.ifunc internal @second : !llvm.func<void ()>, !llvm.ptr @other
llvm.mlir.global_ctors ctors = [@pick], priorities = [1 : i32], data = [#llvm.zero]

// -----

module attributes {llvm.data_layout = "s0:64-pue1(a):64:64-p(b):32:32"} {}
