func.func @tiles(%x: vector<[4]xf32>, %h: vector<[8]xf16>, %i: index) {
  %0 = arm_sme.outerproduct %x, %x : vector<[4]xf32>, vector<[4]xf32>
  %1 = arm_sme.extract_tile_slice %0[%i] : vector<[4]xf32> from vector<[4]x[4]xf32>
  %2 = arm_sme.fmopa_2way %h, %h : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
  return
}
