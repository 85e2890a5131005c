func.func @nest(%m: memref<8x?xf32>, %n: index, %x: f32, %c: i1) -> (f32, index) {
  %c2 = arith.constant 2 : index
  %loose = memref.cast %m : memref<8x?xf32> to memref<?x?xf32>
  %half = affine.apply affine_map<()[n, d] -> (n ceildiv d)>()[%n, %c2]
  %sum = affine.for %i = max affine_map<()[h] -> (0, h - 8)>()[%half] to min affine_map<()[h] -> (8, h)>()[%half] step 2 iter_args(%a = %x) -> f32 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    affine.if affine_set<(j)[n] : (n - j >= 0, j mod 3 == 0)>(%next)[%n] {
      affine.store %a, %m[%i floordiv 2, symbol(%n) - 1] : memref<8x?xf32>
    }
    %v = affine.load %loose[%i, 0] : memref<?x?xf32>
    affine.yield %v : f32
  }
  %product = affine.parallel (%i, %j) = (0, 0) to (4, symbol(%n)) reduce ("mulf") -> f32 {
    affine.yield %sum : f32
  }
  %d:3 = affine.delinearize_index %n into (%half, %c2) : index, index, index
  %back = affine.linearize_index disjoint [%d#2, %d#1, %d#0] by (%n, %half) : index
  %least = affine.min affine_map<(a, b) -> (a, b * 2)>(%back, %c2)
  %end = scf.while (%i = %least) : (index) -> index {
    scf.condition(%c) %i : index
  } do {
  ^bb0(%i: index):
    scf.yield %i : index
  }
  scf.for unsigned %i = %c2 to %end step %n {
    scf.forall (%j) in (%i) {
      memref.store %x, %m[%j, %i] : memref<8x?xf32>
    }
  } {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return %product, %end : f32, index
}
