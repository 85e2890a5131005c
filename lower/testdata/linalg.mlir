func.func @show(%m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %v = vector.transfer_read %m[%c0, %c0], %pad : memref<?x?xf32>, vector<3x3xf32>
  vector.print %v : vector<3x3xf32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %numbers = arith.constant dense<[[1.0, 2.0, 3.0], [100.0, 100.0, -4.0], [0.5, 0.5, 0.5]]> : vector<3x3xf32>
  %a = memref.alloc(%c3, %c3) : memref<?x?xf32>
  %b = memref.alloc(%c3, %c3) : memref<?x?xf32>
  %c = memref.alloc(%c3, %c3) : memref<?x?xf32>
  %d = memref.alloc(%c2, %c2) : memref<?x?xf32>
  vector.store %numbers, %a[%c0, %c0] : memref<?x?xf32>, vector<3x3xf32>
  linalg.transpose ins(%a : memref<?x?xf32>) outs(%b : memref<?x?xf32>) permutation = [1, 0]
  linalg.fill ins(%zero : f32) outs(%c : memref<?x?xf32>)
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  call @show(%c) : (memref<?x?xf32>) -> ()
  linalg.map { arith.subf } ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  %kernel = memref.subview %b[0, 0] [2, 2] [2, 2] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 2]>>
  linalg.fill ins(%zero : f32) outs(%d : memref<?x?xf32>)
  linalg.conv_2d ins(%c, %kernel : memref<?x?xf32>, memref<2x2xf32, strided<[?, 2]>>) outs(%d : memref<?x?xf32>)
  call @show(%d) : (memref<?x?xf32>) -> ()
  linalg.softmax dimension(1) ins(%a : memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  call @show(%c) : (memref<?x?xf32>) -> ()
  memref.dealloc %a : memref<?x?xf32>
  memref.dealloc %b : memref<?x?xf32>
  memref.dealloc %c : memref<?x?xf32>
  memref.dealloc %d : memref<?x?xf32>
  return
}
