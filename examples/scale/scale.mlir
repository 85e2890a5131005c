module {
  func.func @scale(%arg0: memref<?xf32>, %arg1: f32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?xf32>
    scf.for %arg2 = %c0 to %dim step %c1 {
      %0 = memref.load %arg0[%arg2] : memref<?xf32>
      %1 = arith.mulf %0, %arg1 : f32
      memref.store %1, %arg0[%arg2] : memref<?xf32>
    }
    return
  }
}
