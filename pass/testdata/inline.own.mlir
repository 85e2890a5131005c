llvm.func @bump(%p: !llvm.ptr {llvm.byval = i32}) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %v = llvm.load %p : !llvm.ptr -> i32
  %w = llvm.add %v, %one : i32
  llvm.store %w, %p : i32, !llvm.ptr
  llvm.return %w : i32
}
llvm.func @scratch(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  %a = llvm.call @bump(%p) : (!llvm.ptr) -> i32
  %c = llvm.mul %a, %x : i32
  llvm.return %c : i32
}
llvm.func @move(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr {llvm.noalias}) {
  %v = llvm.load %from : !llvm.ptr -> i32
  llvm.store %v, %to : i32, !llvm.ptr
  llvm.return
}
// Each copy has scopes of its own.
llvm.func @twice(%a: !llvm.ptr, %b: !llvm.ptr) {
  llvm.call @move(%a, %b) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @move(%b, %a) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
// The linker may choose another body.
llvm.func weak @default_size() -> i32 {
  %c = llvm.mlir.constant(8 : i32) : i32
  llvm.return %c : i32
}
llvm.func @outer(%x: i32) -> i32 {
  %a = llvm.call @default_size() : () -> i32
  %b = llvm.call @scratch(%x) : (i32) -> i32
  %c = llvm.add %a, %b : i32
  llvm.return %c : i32
}

// An affine op cannot go where its index would be no symbol.
func.func @at(%m: memref<8xf32>, %i: index) -> f32 {
  %v = affine.load %m[symbol(%i)] : memref<8xf32>
  return %v : f32
}
func.func @affine(%m: memref<8xf32>, %k: index) {
  affine.for %i = 0 to 8 {
    %j = arith.andi %i, %k : index
    %v = func.call @at(%m, %j) : (memref<8xf32>, index) -> f32
    %w = func.call @at(%m, %k) : (memref<8xf32>, index) -> f32
    %s = arith.addf %v, %w : f32
    affine.store %s, %m[%i] : memref<8xf32>
  }
  return
}
