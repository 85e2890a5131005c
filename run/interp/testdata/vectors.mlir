func.func @main() {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %ones = arith.constant dense<1.0> : vector<2xf32>
  %t = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %row = vector.extract %a[1] : vector<3xf32> from vector<2x3xf32>
  %dots = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %t, %row, %ones : vector<3x2xf32>, vector<3xf32> into vector<2xf32>
  vector.print %dots : vector<2xf32> // prints ( 33, 78 )
  %products = vector.multi_reduction <mul>, %a, %dots [1] : vector<2x3xf32> to vector<2xf32>
  vector.print %products : vector<2xf32> // prints ( 198, 9360 )
  %two = vector.constant_mask [2] : vector<3xi1>
  %sum = vector.mask %two { vector.reduction <add>, %row : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %sum : f32 // prints 9
  %outer = vector.outerproduct %dots, %row, %a : vector<2xf32>, vector<3xf32>
  %part = vector.extract_strided_slice %outer {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xf32> to vector<2x2xf32>
  %both = vector.insert_strided_slice %part, %t {offsets = [1, 0], strides = [1, 1]} : vector<2x2xf32> into vector<3x2xf32>
  vector.print %both : vector<3x2xf32> // prints ( ( 1, 4 ), ( 167, 201 ), ( 395, 474 ) )
  %mixed = vector.shuffle %dots, %row [4, 0, 2] : vector<2xf32>, vector<3xf32>
  vector.print %mixed : vector<3xf32> // prints ( 6, 33, 4 )
  %nibbles = arith.constant dense<[1, 2, -1, 7]> : vector<4xi4>
  %bytes = vector.bitcast %nibbles : vector<4xi4> to vector<2xi8>
  vector.print %bytes : vector<2xi8> // prints ( 33, 127 )
  return
}
