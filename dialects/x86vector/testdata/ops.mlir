func.func @masked(%k: vector<16xi1>, %a: vector<16xf32>, %n: i32, %m: i16) {
  %0 = x86vector.avx512.mask.compress %k, %a : vector<16xf32>
  %1 = x86vector.avx512.mask.rndscale %a, %n, %a, %m, %n : vector<16xf32>
  return
}
