func.func @nest(%m: memref<?xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    affine.for %j = 0 to 2 {
      %c7 = arith.constant 7 : i32
      %product = arith.muli %x, %y : i32
      %safe = arith.divsi %product, %c7 : i32
      %outer = arith.index_cast %i : index to i32
      // These stay: a load, and what may divide by zero where the loop does not run.
      %old = memref.load %m[%c0] : memref<?xi32>
      %quotient = arith.divui %x, %y : i32
      %remainder = arith.remsi %x, %y : i32
      %a = arith.addi %safe, %outer : i32
      %b = arith.addi %quotient, %remainder : i32
      %c = arith.addi %a, %old : i32
      %d = arith.addi %c, %b : i32
      memref.store %d, %m[%j] : memref<?xi32>
    }
  }
  return
}
