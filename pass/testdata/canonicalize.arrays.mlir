func.func @sizes(%t: tensor<4x?xf32>, %n: index) -> (index, index, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %rows = tensor.dim %vague, %c0 : tensor<?x?xf32>
  %empty = tensor.empty(%c2, %n) : tensor<?x?xf32>
  %columns = tensor.dim %empty, %c1 : tensor<?x?xf32>
  %part = tensor.extract_slice %vague[%c1, 0] [%c2, %c1] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %rows, %columns, %part : index, index, tensor<?x?xf32>
}

func.func @elements(%x: index, %y: index, %t: tensor<3xindex>) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %pair = tensor.from_elements %x, %y : tensor<2xindex>
  %squares = tensor.generate {
  ^body(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %changed = tensor.insert %y into %t[%c1] : tensor<3xindex>
  %0 = tensor.extract %pair[%c1] : tensor<2xindex>
  %1 = tensor.extract %squares[%x] : tensor<8xindex>
  %2 = tensor.extract %changed[%c1] : tensor<3xindex>
  return %0, %1, %2 : index, index, index
}

func.func @reshapes(%t: tensor<2x3x4xf32>) -> (tensor<6x4xf32>, tensor<2x3x2x2xf32>) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %1 = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : tensor<24xf32> into tensor<2x3x2x2xf32>
  return %0, %1 : tensor<6x4xf32>, tensor<2x3x2x2xf32>
}

func.func @paddings(%t: tensor<2xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t low[%c1] high[0] {
  ^body(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[0] high[2] {
  ^body(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func @memory(%m: memref<4x8xf32>, %x: f32) -> (f32, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %unread = memref.alloc(%c2) : memref<?xf32>
  memref.store %x, %unread[%c1] : memref<?xf32>
  memref.dealloc %unread : memref<?xf32>
  %vague = memref.cast %m : memref<4x8xf32> to memref<?x?xf32>
  %row = memref.subview %vague[%c2, %c1] [1, %c2] [1, %c2] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  memref.copy %m, %vague : memref<4x8xf32> to memref<?x?xf32>
  %v = memref.alloca_scope -> f32 {
    %element = memref.load %row[%c1] : memref<?xf32, strided<[?], offset: ?>>
    memref.alloca_scope.return %element : f32
  }
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  return %v, %offset : f32, index
}

func.func @structured(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %x: f32) -> (tensor<?x?xf32>, tensor<2x3xf32>, tensor<6xf32>) {
  %sum = linalg.add ins(%a, %b : tensor<2x3xf32>, tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) -> tensor<?x?xf32>
  %e = tensor.empty() : tensor<3x2xf32>
  %turned = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %back = linalg.transpose ins(%turned : tensor<3x2xf32>) outs(%a : tensor<2x3xf32>) permutation = [1, 0]
  %filled = linalg.fill ins(%x : f32) outs(%e : tensor<3x2xf32>) -> tensor<3x2xf32>
  %flat = tensor.collapse_shape %filled [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  return %sum, %back, %flat : tensor<?x?xf32>, tensor<2x3xf32>, tensor<6xf32>
}

func.func @tiles(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %packed = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<8xf32> -> tensor<2x4xf32>
  %plain = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return %plain : tensor<8xf32>
}

func.func @buffers(%t: tensor<?xf32>, %i: index) -> (f32, index) {
  %c0 = arith.constant 0 : index
  %m = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  %v = memref.load %m[%i] : memref<?xf32>
  %n = memref.dim %m, %c0 : memref<?xf32>
  return %v, %n : f32, index
}

func.func @vectors(%x: f32, %y: f32, %v: vector<2x3xf32>) -> (vector<2xf32>, vector<3xf32>, vector<2xi1>, vector<2x2xi32>) {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %none = ub.poison : vector<2xf32>
  %0 = vector.insert %x, %none[0] : f32 into vector<2xf32>
  %1 = vector.insert %y, %0[%c1] : f32 into vector<2xf32>
  %wide = vector.broadcast %v : vector<2x3xf32> to vector<4x2x3xf32>
  %2 = vector.extract %wide[3, 1] : vector<3xf32> from vector<4x2x3xf32>
  %mask = vector.create_mask %c2, %c1 : vector<3x2xi1>
  %3 = vector.extract %mask[1] : vector<2xi1> from vector<3x2xi1>
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %4 = vector.extract_strided_slice %table {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  return %1, %2, %3, %4 : vector<2xf32>, vector<3xf32>, vector<2xi1>, vector<2x2xi32>
}

func.func @transfers(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %m: memref<4xf32>, %x: f32) -> (vector<4xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %a, %0[%c4] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_write %b, %1[%c0] : vector<4xf32>, tensor<8xf32>
  %3 = vector.transfer_read %2[%c4], %x : tensor<8xf32>, vector<4xf32>
  %all = vector.constant_mask [4] : vector<4xi1>
  vector.maskedstore %m[%c0], %all, %b : memref<4xf32>, vector<4xi1>, vector<4xf32>
  return %3, %2 : vector<4xf32>, tensor<8xf32>
}
