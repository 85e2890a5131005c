memref.global @outside : memref<2xi8>
memref.global "private" @scratch : memref<2xi8> = uninitialized {alignment = 16}
memref.global "private" constant @table : memref<2x1xf32> = dense<[[1.5], [2.5]]>
func.func @allocate(%n: index) {
  %0 = memref.alloc(%n)[%n] : memref<?x2xf32, strided<[2, 1], offset: ?>>
  %1 = memref.alloca() : memref<4xi8>
  %2 = memref.realloc %1(%n) : memref<4xi8> to memref<?xi8>
  %3 = memref.get_global @table : memref<2x1xf32>
  %4 = memref.assume_alignment %3, 8 : memref<2x1xf32>
  %5:2 = memref.distinct_objects %1, %2 : memref<4xi8>, memref<?xi8>
  %6 = memref.alloca_scope -> index {
    memref.alloca_scope.return %n : index
  }
  memref.alloca_scope {
  } {demo.note}
  return
}
func.func @access(%m: memref<5xf32>, %tag: memref<i32>, %i: index, %x: f32) {
  memref.prefetch %m[%i], read, locality<2>, data : memref<5xf32>
  %0 = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<5xf32>) -> f32
  %1 = memref.generic_atomic_rmw %m[%i] : memref<5xf32> {
  ^update(%old: f32):
    %new = arith.negf %old : f32
    memref.atomic_yield %new : f32
  } {demo.note}
  memref.dma_start %m[%i], %m[%i], %i, %tag[] : memref<5xf32>, memref<5xf32>, memref<i32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[], %i, %i : memref<5xf32>, memref<5xf32>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}
func.func @views(%m: memref<6x10xf32>, %bytes: memref<64xi8>, %shape: memref<1xindex>, %i: index) {
  %0 = memref.subview %m[2, 4] [1, 3] [1, 2] : memref<6x10xf32> to memref<3xf32, strided<[2], offset: 24>>
  %1 = memref.subview %m[%i, 0] [1, 1] [1, 1] : memref<6x10xf32> to memref<1xf32, strided<[10], offset: ?>>
  %2 = memref.subview %m[0, 0] [2, 10] [1, 1] : memref<6x10xf32> to memref<2x10xf32, affine_map<(d0, d1) -> (d0 * 10 + d1)>>
  %3 = memref.transpose %m (r, c) -> (c, r) {demo.note} : memref<6x10xf32> to memref<10x6xf32, strided<[1, 10]>>
  %4 = memref.expand_shape %3 [[0, 1], [2]] output_shape [5, 2, 6] : memref<10x6xf32, strided<[1, 10]>> into memref<5x2x6xf32, strided<[2, 1, 10]>>
  %5 = memref.collapse_shape %4 [[0, 1], [2]] : memref<5x2x6xf32, strided<[2, 1, 10]>> into memref<10x6xf32, strided<[1, 10]>>
  %6 = memref.cast %m : memref<6x10xf32> to memref<?x10xf32, strided<[?, 1], offset: ?>>
  %7 = memref.memory_space_cast %m : memref<6x10xf32> to memref<6x10xf32, 3>
  %8 = memref.reinterpret_cast %m to offset: [%i], sizes: [7], strides: [3] : memref<6x10xf32> to memref<?xf32, strided<[3], offset: ?>>
  %9 = memref.reshape %m(%shape) : (memref<6x10xf32>, memref<1xindex>) -> memref<?xf32>
  %10 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?x2xf16>
  %11:6 = memref.extract_strided_metadata %m : memref<6x10xf32> -> memref<f32>, index, index, index, index, index
  %12 = memref.extract_aligned_pointer_as_index %m : memref<6x10xf32> -> index
  %13 = memref.dim %m, %i : memref<6x10xf32>
  return
}
