#rows = affine_map<(i, j, k) -> (i, k)>
#columns = affine_map<(i, j, k) -> (k, j)>
#cells = affine_map<(i, j, k) -> (i, j)>
func.func @products(%a: vector<2x3xf32>, %b: vector<3x5xf32>, %c: vector<2x5xf32>, %x: vector<2xf32>, %y: vector<[5]xf32>, %s: f32, %m: vector<2x5x3xi1>) {
  %0 = vector.contract {indexing_maps = [#rows, #columns, #cells], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c {note} : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32>
  %1 = vector.mask %m { vector.contract {indexing_maps = [#rows, #columns, #cells], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxnumf>} %a, %b, %c : vector<2x3xf32>, vector<3x5xf32> into vector<2x5xf32> } : vector<2x5x3xi1> -> vector<2x5xf32>
  %2 = vector.outerproduct %x, %y : vector<2xf32>, vector<[5]xf32>
  %3 = vector.outerproduct %x, %s, %x {kind = #vector.kind<mul>} : vector<2xf32>, f32
  %4 = vector.multi_reduction <add>, %a, %x [1] : vector<2x3xf32> to vector<2xf32>
  return
}
func.func @transfers(%memory: memref<?x?xf32>, %t: tensor<8xf32>, %i: index, %pad: f32, %m: vector<3x2xi1>, %n: vector<4xi1>) {
  %0 = vector.transfer_read %memory[%i, %i], %pad : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %memory[%i, %i], %pad, %m {in_bounds = [true, false], permutation_map = affine_map<(r, c) -> (c, r)>} : memref<?x?xf32>, vector<2x3xf32>
  vector.transfer_write %0, %memory[%i, %i], %n : vector<4xf32>, memref<?x?xf32>
  %2 = vector.transfer_write %0, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %3 = vector.mask %n, %0 { vector.transfer_read %t[%i], %pad : tensor<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %n { vector.yield } : vector<4xi1>
  return
}
func.func @elements(%v: vector<2x4xi8>, %i: index) {
  %0 = vector.extract %v[%i] : vector<4xi8> from vector<2x4xi8>
  %1:4 = vector.to_elements %0 : vector<4xi8>
  %2 = vector.shuffle %0, %0 [7, -1] : vector<4xi8>, vector<4xi8>
  %3 = vector.interleave %0, %0 : vector<4xi8> -> vector<8xi8>
  %4, %5 = vector.deinterleave %3 : vector<8xi8> -> vector<4xi8>
  %6 = vector.vscale
  return
}
