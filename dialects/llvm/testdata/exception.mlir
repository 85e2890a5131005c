llvm.func @g(i32, ...) -> i32
llvm.mlir.global @kind() : i8
llvm.func @f(%x: i32, %p: !llvm.ptr, %list: !llvm.array<1 x ptr>) attributes {personality = @g} {
  %kind = llvm.mlir.addressof @kind : !llvm.ptr
  %0 = llvm.invoke coldcc @g(%x) to ^next(%x : i32) unwind ^pad vararg(!llvm.func<i32 (i32, ...)>) ["b"(%x : i32)]  : (i32) -> i32
^next(%y: i32):
  llvm.invoke %p() to ^done unwind ^pad {demo.mark} : !llvm.ptr, () -> ()
^pad:
  %1 = llvm.landingpad cleanup (catch %kind : !llvm.ptr) (filter %list : !llvm.array<1 x ptr>) : i64
  llvm.resume %1 : i64
^done:
  llvm.return
}
