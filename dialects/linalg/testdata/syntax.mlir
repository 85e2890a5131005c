#both = affine_map<(i, j) -> (i, j)>
func.func @generic(%m: tensor<2x3xf32>, %v: tensor<2xf32>, %buffer: memref<2x3xindex>, %x: f32) {
  %0 = linalg.generic {doc = "scaled sums", indexing_maps = [#both, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%m, %x : tensor<2x3xf32>, f32) outs(%v : tensor<2xf32>) attrs = {demo.note} {
  ^body(%a: f32, %b: f32, %c: f32):
    %sum = math.fma %a, %b, %c : f32
    linalg.yield %sum {demo.note} : f32
  } -> tensor<2xf32>
  linalg.generic {indexing_maps = [#both], iterator_types = ["parallel", "parallel"]} outs(%buffer : memref<2x3xindex>) {
  ^body(%old: index):
    %j = linalg.index 1 : index
    linalg.yield %j : index
  }
  return
}
func.func @mappings(%m: tensor<2x3xf32>, %t: tensor<3x2xf32>, %v: tensor<2xf32>) {
  %0 = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%v, %v : tensor<2xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>)
  %1 = linalg.map ins(%v : tensor<2xf32>) outs(%v : tensor<2xf32>) {demo.note} (%a: f32, %old: f32) {
    linalg.yield %a : f32
  }
  %2 = linalg.reduce { arith.maxnumf } ins(%m : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1]
  %3 = linalg.reduce ins(%t : tensor<3x2xf32>) outs(%v : tensor<2xf32>) dimensions = [0] {demo.note} (%a: f32, %sum: f32) {
    %next = arith.addf %a, %sum : f32
    linalg.yield %next : f32
  }
  %4 = linalg.transpose ins(%m : tensor<2x3xf32>) outs(%t : tensor<3x2xf32>) permutation = [1, 0] {demo.note}
  %5 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%m : tensor<2x3xf32>) dimensions = [1]
  %6 = linalg.softmax dimension(1) ins(%m : tensor<2x3xf32>) outs(%m : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
func.func @products(%a: memref<2x3xi8>, %b: memref<3x4xi8>, %c: memref<2x4xf32>, %row: memref<3xi8>, %many: memref<5x2x3xi8>, %sums: memref<5x2x4xi32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : memref<2x3xi8>, memref<3x4xi8>) outs(%c : memref<2x4xf32>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%row, %b : memref<3xi8>, memref<3x4xi8>) outs(%c : memref<2x4xf32>) {demo.note}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%many, %b : memref<5x2x3xi8>, memref<3x4xi8>) outs(%sums : memref<5x2x4xi32>)
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : memref<2x3xi8>, memref<3x4xi8>) outs(%c : memref<2x4xf32>)
  return
}
func.func @elementwise(%v: memref<4xf16>, %m: memref<2x4xf16>, %c: memref<4xi1>, %z: memref<4xcomplex<f32>>, %w: memref<4xcomplex<f64>>, %n: memref<4xi32>, %i: memref<4xindex>) {
  linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%v : memref<4xf16>) outs(%v : memref<4xf16>)
  linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%n, %n : memref<4xi32>, memref<4xi32>) outs(%n : memref<4xi32>)
  linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [#both, affine_map<(i, j) -> (j)>, #both]
      ins(%m, %v : memref<2x4xf16>, memref<4xf16>) outs(%m : memref<2x4xf16>)
  linalg.select ins(%c, %v, %v : memref<4xi1>, memref<4xf16>, memref<4xf16>) outs(%v : memref<4xf16>)
  linalg.add ins(%c, %c : memref<4xi1>, memref<4xi1>) outs(%c : memref<4xi1>)
  linalg.div ins(%z, %z : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%z : memref<4xcomplex<f32>>)
  linalg.copy ins(%w : memref<4xcomplex<f64>>) outs(%z : memref<4xcomplex<f32>>)
  linalg.copy ins(%n : memref<4xi32>) outs(%z : memref<4xcomplex<f32>>)
  linalg.copy ins(%v : memref<4xf16>) outs(%n : memref<4xi32>)
  linalg.copy ins(%n : memref<4xi32>) outs(%c : memref<4xi1>)
  linalg.copy ins(%i : memref<4xindex>) outs(%n : memref<4xi32>)
  return
}
func.func @tiles(%m: tensor<5x8xf32>, %tiled: tensor<2x3x2x4xf32>, %x: f32) {
  %0 = linalg.pack %m padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %tiled : tensor<5x8xf32> -> tensor<2x3x2x4xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %m : tensor<2x3x2x4xf32> -> tensor<5x8xf32>
  return
}
func.func @winograd(%filter: tensor<7x3x1x5xf32>, %f: tensor<4x1x5x7xf32>, %image: tensor<1x8x2x5xf32>, %i: tensor<4x1x3x2x1x5xf32>, %out: tensor<1x6x2x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<7x3x1x5xf32>) outs(%f : tensor<4x1x5x7xf32>) -> tensor<4x1x5x7xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x8x2x5xf32>) outs(%i : tensor<4x1x3x2x1x5xf32>) -> tensor<4x1x3x2x1x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x1x3x2x1x5xf32>) outs(%out : tensor<1x6x2x5xf32>) -> tensor<1x6x2x5xf32>
  return
}
