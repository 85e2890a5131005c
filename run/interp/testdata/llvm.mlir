llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global private constant @text("hello\00")
llvm.mlir.global private constant @callee() : !llvm.ptr {
  %0 = llvm.mlir.addressof @clamped : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.func @clamped(%x: i8) -> i8 {
  %0 = llvm.intr.sadd.sat(%x, %x) : (i8, i8) -> i8
  llvm.return %0 : i8
}

func.func @main() {
  %size = llvm.mlir.constant(32 : i64) : i64
  %p = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %pair = llvm.mlir.constant([100 : i8, 258 : i32]) : !llvm.struct<(i8, i32)>
  %second = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  llvm.store %pair, %second : !llvm.struct<(i8, i32)>, !llvm.ptr
  %thirteenth = llvm.getelementptr %p[12] : (!llvm.ptr) -> !llvm.ptr, i8
  %byte = llvm.load %thirteenth : !llvm.ptr -> i8
  vector.print %byte : i8 // prints 2
  %loaded = llvm.load %second : !llvm.ptr -> !llvm.struct<(i8, i32)>
  %hundred = llvm.extractvalue %loaded[0] : !llvm.struct<(i8, i32)>
  %slot = llvm.mlir.addressof @callee : !llvm.ptr
  %f = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %most = llvm.call %f(%hundred) : !llvm.ptr, (i8) -> i8
  vector.print %most : i8 // prints 127
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  %word = llvm.extractvalue %loaded[1] : !llvm.struct<(i8, i32)>
  %swapped = llvm.intr.bswap(%word) : (i32) -> i32
  vector.print %swapped : i32 // prints 33619968
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %n = llvm.call @puts(%text) : (!llvm.ptr) -> i32 // prints hello
  return
}
