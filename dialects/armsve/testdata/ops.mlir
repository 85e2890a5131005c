func.func @masks(%m: vector<2x[4]xi1>, %k: vector<[4]xi1>, %x: vector<[4]xf32>) {
  %0 = arm_sve.convert_to_svbool %m : vector<2x[4]xi1>
  %1 = arm_sve.masked.mulf %k, %x, %x : vector<[4]xi1>, vector<[4]xf32>
  return
}
