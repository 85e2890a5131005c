func.func @f() {
  // expected-error @+1 {{the 1 dynamic dimensions}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{the 1 symbols}}
  %0 = memref.alloc() : memref<2xf32, strided<[?]>>
  return
}

// -----

// expected-error @+1 {{frees stack allocations}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{the element type}}
  %0 = memref.realloc %row : memref<6xf32> to memref<8xi8>
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{a power of two}}
  %0 = memref.assume_alignment %row, 6 : memref<6xf32>
  return
}

// -----

// expected-error @+1 {{a static shape}}
memref.global @g : memref<?xi8>

// -----

memref.global @g : memref<i8>
// expected-error @+1 {{the global's type}}
%0 = memref.get_global @g : memref<i9>

// -----

func.func @f(%i: index, %m: memref<4x6xf32>) {
  // expected-error @+1 {{2 indices}}
  %0 = memref.load %m[%i] : memref<4x6xf32>
  return
}

// -----

func.func @f(%i: index, %row: memref<6xf32>) {
  // expected-error @+1 {{'read'}}
  memref.prefetch %row[%i], peek, locality<0>, data : memref<6xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %row: memref<6xf32>) {
  // expected-error @+1 {{for the kind addi}}
  %0 = memref.atomic_rmw addi %x, %row[%i] : (f32, memref<6xf32>) -> f32
  return
}

// -----

func.func @f(%i: index, %row: memref<6xf32>) {
  %0 = memref.generic_atomic_rmw %row[%i] : memref<6xf32> {
  ^update(%old: f32):
    // expected-error @+1 {{no effect on memory}}
    %1 = memref.load %row[%i] : memref<6xf32>
    memref.atomic_yield %1 : f32
  }
  return
}

// -----

func.func @f(%i: index, %m: memref<4x6xf32>, %row: memref<6xf32>, %tag: memref<i32>) {
  // expected-error @+1 {{its indices as the source}}
  memref.dma_start %m[%i], %row[%i], %i, %tag[] : memref<4x6xf32>, memref<6xf32>, memref<i32>
  return
}

// -----

func.func @f(%any: memref<*xf32>) {
  // expected-error @+1 {{a rank on the source or the result}}
  %0 = memref.cast %any : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{a layout that can be}}
  %0 = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, strided<[8, 1]>>
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{only in its memory space}}
  %0 = memref.memory_space_cast %row : memref<6xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{or a more dynamic one}}
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [6], strides: [1] : memref<4x6xf32> to memref<6xf32>
  return
}

// -----

func.func @f(%i: index, %bytes: memref<9xi8>) {
  // expected-error @+1 {{the identity layout}}
  %0 = memref.view %bytes[%i][] : memref<9xi8> to memref<4x6xf32, strided<[8, 1]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{or an equivalent one}}
  %0 = memref.transpose %m (r, c) -> (c, r) : memref<4x6xf32> to memref<6x4xf32>
  return
}

// -----

func.func @f(%gaps: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{to be contiguous}}
  %0 = memref.collapse_shape %gaps [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{in order}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{an output shape that matches}}
  %0 = memref.expand_shape %row [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%row: memref<6xf32>, %ints: memref<4xi32>) {
  // expected-error @+1 {{a shape of 2 sizes}}
  %0 = memref.reshape %row(%ints) : (memref<6xf32>, memref<4xi32>) -> memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{less any dimensions of size 1}}
  %0 = memref.subview %m[1, 0] [1, 6] [1, 1] : memref<4x6xf32> to memref<6xf32>
  return
}

// -----

func.func @f(%row: memref<6xf32>) {
  // expected-error @+1 {{to end within dimension 0}}
  %0 = memref.subview %row[0] [4] [2] : memref<6xf32> to memref<4xf32, strided<[2]>>
  return
}
