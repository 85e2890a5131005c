func.func @constants() {
  %0 = arith.constant -3 : index
  %1 = arith.constant 255 : i8
  %2 = arith.constant true
  %3 = arith.constant 36893488147419103232 : i100
  %4 = arith.constant 0.5 : bf16
  %5 = arith.constant dense<7> : vector<[4]xi16>
  %6 = vector.vscale
  %7 = arith.muli %6, %0 : index
  %8 = arith.muli %0, %0 overflow<nsw> : index
  return
}
func.func @select(%c: i1, %mask: vector<2xi1>, %x: vector<2xf32>) {
  %0 = arith.select %c, %x, %x {demo.note} : vector<2xf32>
  %1 = arith.select %mask, %x, %0 : vector<2xi1>, vector<2xf32>
  return
}
func.func @casts(%n: i16, %x: tensor<?xf16>, %m: memref<3xindex>) {
  %0 = arith.extui %n : i16 to i17
  %1 = arith.trunci %n : i16 to i1
  %2 = arith.bitcast %x : tensor<?xf16> to tensor<?xi16>
  %3 = arith.extf %x : tensor<?xf16> to tensor<?xf64>
  %4 = arith.index_cast %m : memref<3xindex> to memref<3xi64>
  return
}
