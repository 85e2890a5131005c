memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant -1 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  %m = memref.alloc() : memref<2x3xi32>
  memref.copy %table, %m : memref<2x3xi32> to memref<2x3xi32>
  %column = memref.subview %m[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  linalg.fill ins(%pad : i32) outs(%column : memref<2xi32, strided<[3], offset: 1>>)
  %old = memref.atomic_rmw addi %pad, %m[%c1, %c0] : (i32, memref<2x3xi32>) -> i32
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %all = vector.load %flat[%c0] : memref<6xi32>, vector<6xi32>
  vector.print %all : vector<6xi32> // prints ( 1, -1, 3, 3, -1, 6 )
  %turned = vector.transfer_read %table[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %turned : vector<3x2xi32> // prints ( ( 2, 5 ), ( 3, 6 ), ( -1, -1 ) )
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %offsets = arith.constant dense<[5, 99, 0]> : vector<3xi32>
  %nines = arith.constant dense<9> : vector<3xi32>
  %gathered = vector.gather %flat[%c0][%offsets], %mask, %nines : memref<6xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %gathered : vector<3xi32> // prints ( 6, 9, 1 )
  %expanded = vector.expandload %flat[%c4], %mask, %nines : memref<6xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %expanded : vector<3xi32> // prints ( -1, 9, 6 )
  memref.dealloc %m : memref<2x3xi32>

  %bytes = memref.alloca() : memref<8xi8>
  %words = memref.view %bytes[%c4][] : memref<8xi8> to memref<1xi32>
  memref.store %old, %words[%c0] : memref<1xi32>
  %byte = memref.load %bytes[%c4] : memref<8xi8>
  vector.print %byte : i8 // prints 4
  return
}
