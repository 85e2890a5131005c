func.func @buffers(%t: tensor<?xi8> {bufferization.access = "read", bufferization.buffer_layout = strided<[2]>, bufferization.writable = false}, %n: index, %c: i1) {
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 2} : tensor<?xi8>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xi8>
  %2 = bufferization.to_buffer %0 read_only : tensor<?xi8> to memref<?xi8>
  %3 = bufferization.to_tensor %2 restrict : memref<?xi8> to tensor<?xi8>
  %4 = bufferization.materialize_in_destination %t in %1 : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  bufferization.materialize_in_destination %t in restrict writable %2 : (tensor<?xi8>, memref<?xi8>) -> ()
  %5 = memref.alloc() {bufferization.manual_deallocation} : memref<i8>
  %6 = bufferization.dealloc (%5 : memref<i8>) if (%c) retain (%2 : memref<?xi8>)
  return
}
