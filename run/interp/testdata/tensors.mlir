func.func private @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %v = vector.transfer_read %t[%c0, %c0], %pad : tensor<?x?xi32>, vector<2x3xi32>
  vector.print %v : vector<2x3xi32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %zero = arith.constant 0 : i32
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %room = tensor.empty() : tensor<3x2xi32>
  %b = linalg.transpose ins(%a : tensor<2x3xi32>) outs(%room : tensor<3x2xi32>) permutation = [1, 0]
  %zeros = tensor.splat %zero : tensor<2x2xi32>
  %product = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x2xi32>) outs(%zeros : tensor<2x2xi32>) -> tensor<2x2xi32>
  %padded = tensor.pad %product low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<2x2xi32> to tensor<2x3xi32>
  %0 = tensor.cast %padded : tensor<2x3xi32> to tensor<?x?xi32>
  func.call @show(%0) : (tensor<?x?xi32>) -> () // prints ( ( 0, 14, 32 ), ( 0, 32, 77 ) )

  %swapped = scf.forall (%i) in (2) shared_outs(%out = %padded) -> tensor<2x3xi32> {
    %other = arith.subi %c1, %i : index
    %row = tensor.extract_slice %a[%other, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
    }
  }
  %1 = tensor.cast %swapped : tensor<2x3xi32> to tensor<?x?xi32>
  func.call @show(%1) : (tensor<?x?xi32>) -> () // prints ( ( 4, 6, 32 ), ( 1, 3, 77 ) )

  // Each version of a tensor keeps its own elements.
  %first = tensor.splat %c9 : tensor<1000xindex>
  %second = tensor.insert %c0 into %first[%c1] : tensor<1000xindex>
  %third = tensor.insert %c1 into %second[%c1] : tensor<1000xindex>
  %branch = tensor.insert %c1 into %first[%c0] : tensor<1000xindex>
  %x = tensor.extract %third[%c1] : tensor<1000xindex>
  %y = tensor.extract %second[%c1] : tensor<1000xindex>
  %z = tensor.extract %branch[%c1] : tensor<1000xindex>
  %w = tensor.extract %first[%c0] : tensor<1000xindex>
  %four = vector.from_elements %x, %y, %z, %w : vector<4xindex>
  vector.print %four : vector<4xindex> // prints ( 1, 0, 9, 9 )
  return
}
