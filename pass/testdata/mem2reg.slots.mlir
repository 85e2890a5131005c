func.func @sum(%n: index, %odd: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = memref.alloca() : memref<index>
  %total = memref.alloca() : memref<index>
  %unread = memref.alloca() : memref<index>
  memref.store %c0, %i[] : memref<index>
  memref.store %c0, %total[] : memref<index>
  cf.br ^head
^head:
  %at = memref.load %i[] : memref<index>
  %more = arith.cmpi slt, %at, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  memref.store %at, %unread[] : memref<index>
  cf.cond_br %odd, ^add, ^next
^add:
  %old = memref.load %total[] : memref<index>
  %new = arith.addi %old, %at : index
  memref.store %new, %total[] : memref<index>
  cf.br ^next
^next:
  %after = arith.addi %at, %c1 : index
  memref.store %after, %i[] : memref<index>
  cf.br ^head
^done:
  %result = memref.load %total[] : memref<index>
  return %result : index
}

func.func @pointer_to_slot(%x: i32) -> i32 {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<memref<i32>>
  memref.store %inner, %outer[] : memref<memref<i32>>
  %same = memref.load %outer[] : memref<memref<i32>>
  memref.store %x, %same[] : memref<i32>
  %y = memref.load %inner[] : memref<i32>
  return %y : i32
}

func.func @in_a_region(%x: i32, %y: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  scf.if %c {
    memref.store %y, %slot[] : memref<i32>
  }
  %z = memref.load %slot[] : memref<i32>
  return %z : i32
}

llvm.func @parts(%x: i32, %low: i8, %byte: i8) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %q = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  "llvm.intr.memset"(%q, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy"(%p, %q, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.store %low, %p : i8, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> f32
  llvm.return %v : f32
}
