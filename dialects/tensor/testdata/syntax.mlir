func.func @create(%x: f32, %n: index, %t: tensor<3x?xf32>) {
  %0 = tensor.empty(%n) : tensor<?x2xf32>
  %1 = tensor.splat %x[%n] : tensor<3x?xf32>
  %2 = tensor.from_elements %x, %x : tensor<2x1xf32>
  %3 = tensor.concat dim(0) %t, %1 : (tensor<3x?xf32>, tensor<3x?xf32>) -> tensor<6x5xf32>
  %4 = tensor.generate %n {
  ^element(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %5 = tensor.pad %t nofold low[1, %n] high[2, 0] {
  ^element(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3x?xf32> to tensor<6x?xf32>
  return
}
func.func @parts(%t: tensor<6x8xf32>, %i: index, %at: tensor<5x1xindex>) {
  %0 = tensor.extract %t[%i, %i] : tensor<6x8xf32>
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<6x8xf32>
  %2 = tensor.extract_slice %t[%i, 1] [1, 4] [1, 2] : tensor<6x8xf32> to tensor<4xf32>
  %3 = tensor.insert_slice %2 into %t[2, 0] [4, 1] [1, 1] : tensor<4xf32> into tensor<6x8xf32>
  %4 = tensor.gather %t[%at] gather_dims([1]) : (tensor<6x8xf32>, tensor<5x1xindex>) -> tensor<5x6xf32>
  %5 = tensor.scatter %4 into %t[%at] scatter_dims([1]) unique : (tensor<5x6xf32>, tensor<6x8xf32>, tensor<5x1xindex>) -> tensor<6x8xf32>
  return
}
func.func @shapes(%t: tensor<6x?xf32>, %n: index, %shape: tensor<1xi32>) {
  %0 = tensor.cast %t : tensor<6x?xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<6x?xf32> to tensor<6x2xui32>
  %2 = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, %n] : tensor<6x?xf32> into tensor<2x3x?xf32>
  %3 = tensor.collapse_shape %2 [[0], [1, 2]] : tensor<2x3x?xf32> into tensor<2x?xf32>
  %4 = tensor.reshape %0(%shape) : (tensor<*xf32>, tensor<1xi32>) -> tensor<12xf32>
  %5 = tensor.rank %0 : tensor<*xf32>
  %6 = tensor.dim %0, %5 : tensor<*xf32>
  return
}
