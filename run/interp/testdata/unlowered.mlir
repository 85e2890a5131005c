// LLVM's usual pipeline has no way down for these ops.
func.func @main() {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %line = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %tiles = tensor.empty() : tensor<3x2xi32>
  %packed = linalg.pack %line padding_value(%nine : i32) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<5xi32> -> tensor<3x2xi32>
  %v = vector.transfer_read %packed[%c0, %c0], %nine : tensor<3x2xi32>, vector<3x2xi32>
  vector.print %v : vector<3x2xi32> // prints ( ( 1, 2 ), ( 3, 4 ), ( 5, 9 ) )
  %start = arith.constant dense<[10, 20]> : vector<2xi32>
  %scan:2 = vector.scan <add>, %v, %start {inclusive = false, reduction_dim = 0} : vector<3x2xi32>, vector<2xi32>
  vector.print %scan#0 : vector<3x2xi32> // prints ( ( 10, 20 ), ( 11, 22 ), ( 14, 26 ) )

  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %line : tensor<3x2xi32> -> tensor<5xi32>
  %from = arith.constant dense<[[4], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[1], [2]]> : tensor<2x1xindex>
  %picked = tensor.gather %unpacked[%from] gather_dims([0]) : (tensor<5xi32>, tensor<2x1xindex>) -> tensor<2xi32>
  %put = tensor.scatter %picked into %line[%to] scatter_dims([0]) unique : (tensor<2xi32>, tensor<5xi32>, tensor<2x1xindex>) -> tensor<5xi32>
  %w = vector.transfer_read %put[%c0], %nine : tensor<5xi32>, vector<5xi32>
  vector.print %w : vector<5xi32> // prints ( 1, 5, 1, 4, 5 )

  %logits = arith.constant dense<[1000.0, 1001.0]> : tensor<2xf32>
  %soft = linalg.softmax dimension(0) ins(%logits : tensor<2xf32>) outs(%logits : tensor<2xf32>) -> tensor<2xf32>
  %p = tensor.extract %soft[%c0] : tensor<2xf32>
  vector.print %p : f32 // prints 0.268941
  %small = arith.truncf %p upward : f32 to f8E4M3FN
  vector.print %small : f8E4M3FN // prints 0.28125

  // The counter does not wrap around.
  %low = arith.constant 100 : i8
  %high = arith.constant 127 : i8
  scf.for %i = %low to %high step %low : i8 {
    vector.print %i : i8 // prints 100
  }
  return
}
