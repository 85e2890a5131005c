func.func @scopes(%c: i1, %x: i32, %y: i32) -> i32 {
  %0 = arith.addi %x, %y : i32
  %swapped = arith.addi %y, %x : i32
  %unused = arith.muli %x, %x : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.subi %0, %swapped : i32
  %2 = scf.if %c -> i32 {
    %3 = arith.subi %0, %0 : i32
    scf.yield %3 : i32
  } else {
    %4 = arith.addi %x, %y overflow<nsw> : i32
    scf.yield %4 : i32
  }
  "demo.opaque"(%1) ({
    %5 = arith.addi %x, %y : i32
    "demo.use"(%5) : (i32) -> ()
  }) : (i32) -> ()
  return %2 : i32
^right:
  %6 = arith.subi %0, %0 : i32
  return %6 : i32
}

func.func @memory(%m: memref<f32>) -> (f32, f32, f32, memref<f32>, memref<f32>) {
  %0 = memref.load %m[] : memref<f32>
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  memref.store %1, %a[] : memref<f32>
  %2 = memref.load %m[] : memref<f32>
  return %0, %1, %2, %a, %b : f32, f32, f32, memref<f32>, memref<f32>
}
