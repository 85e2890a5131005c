#two = affine_map<(d0)[s0] -> (d0 + 2, s0)>
func.func @loops(%n: index, %x: f32) {
  affine.for %i = -2 to %n step 3 {
    %0 = affine.for %j = max #two(%i)[%n] to min #two(%i)[%n] iter_args(%sum = %x) -> f32 {
      affine.yield %sum : f32
    } {demo.note}
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to affine_map<()[s0] -> (s0)>()[%n] {
    }
    %1 = affine.parallel (%a, %b) = (0, max(%i, symbol(%n) - 4)) to (min(%i + 8, 64), symbol(%n) * 2 + %i) step (1, 4) reduce ("mulf") -> f32 {
      affine.yield %x : f32
    }
    affine.parallel (%a) = (%i) to (9) {
    }
    affine.if affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%i)[%n] {
    }
    %2 = affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%i) -> f32 {
      affine.yield %1 : f32
    } else {
      affine.yield %x : f32
    } {demo.note}
  }
  return
}
func.func @indices(%n: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 3 + s0)>(%n)[%n] {demo.note}
  %1 = affine.min #two(%0)[%n]
  %2 = affine.max affine_map<() -> (1, 2)>()
  %3:3 = affine.delinearize_index %1 into (4, %2) : index, index, index
  %4 = affine.linearize_index disjoint [%3#0, %3#1] by (4, %2) : index
  return
}
func.func @accesses(%m: memref<?x9xf32>, %cell: memref<f32>, %tag: memref<1xi32>, %n: index) {
  affine.for %i = 0 to 9 {
    %0 = affine.load %m[%i - symbol(%n), (%i + 1) mod 9] : memref<?x9xf32>
    affine.store %0, %cell[] {demo.note} : memref<f32>
    %1 = affine.vector_load %m[%n, -%i * 2] : memref<?x9xf32>, vector<3xf32>
    affine.vector_store %1, %m[0, %i ceildiv 4] : memref<?x9xf32>, vector<3xf32>
    affine.prefetch %m[%i + 1, 0], write, locality<1>, instr : memref<?x9xf32>
    affine.dma_start %m[%i, 0], %cell[], %tag[0], %n : memref<?x9xf32>, memref<f32>, memref<1xi32>
    affine.dma_start %cell[], %m[%i, %i], %tag[%i], %n, %n, %i : memref<f32>, memref<?x9xf32>, memref<1xi32>
    affine.dma_wait %tag[%i - 1], %n : memref<1xi32>
  }
  return
}
// What is made within a loop is a symbol if it is the same in each iteration.
func.func @symbols(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 9 {
    %zero = arith.constant 0 : index
    %four = arith.constant 4 : index
    %quarter = arith.divui %n, %four : index
    %size = memref.dim %m, %zero : memref<?xf32>
    %local = memref.alloc(%quarter) : memref<?xf32>
    %length = memref.dim %local, %zero : memref<?xf32>
    affine.for %j = %size to %length {
    }
  }
  return
}
