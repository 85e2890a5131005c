module attributes {shape.lib = [@rules]} {
  shape.function_library @rules attributes {demo.note} {
    func @same(%v: !shape.value_shape) -> !shape.shape {
      %0 = shape_of %v : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
    func private @elsewhere(!shape.size)
  } mapping {demo.copy = @same}
}
func.func @shapes(%t: tensor<2x?xf32>, %i: index) {
  %0 = shape.const_shape [4, 0, 9] : !shape.shape
  %1 = shape.const_shape {demo.note} [] : tensor<0xindex>
  %2 = shape.const_size 5
  %3 = shape.shape_of %t : tensor<2x?xf32> -> tensor<?xindex>
  %4 = shape.add %2, %i : !shape.size, index -> !shape.size
  %5 = shape.rank %3 : tensor<?xindex> -> index
  %6 = shape.meet %3, %0 : tensor<?xindex>, !shape.shape -> !shape.shape
  %7 = shape.meet %i, %2 : index, !shape.size -> !shape.size
  %8 = shape.max %0, %6 : !shape.shape, !shape.shape -> !shape.shape
  %9 = shape.dim %t, %i : tensor<2x?xf32>, index -> !shape.size
  %10 = shape.cstr_broadcastable %0, %3 : !shape.shape, tensor<?xindex>
  %11 = shape.assuming %10 -> index {
    shape.assuming_yield %i : index
  }
  shape.assuming %10 {
  } {demo.note}
  %12 = shape.reduce(%0, %2) : !shape.shape -> !shape.size {
  ^step(%position: index, %extent: !shape.size, %product: !shape.size):
    %next = shape.mul %product, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  return
}
