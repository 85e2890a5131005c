func.func @math(%x: vector<3xf32>, %n: vector<3xi8>) {
  %0 = math.fma %x, %x, %x fastmath<nnan, contract> : vector<3xf32>
  %1 = math.fpowi %0, %n : vector<3xf32>, vector<3xi8>
  %2 = math.isnan %1 : vector<3xf32>
  %3:2 = math.sincos %1 : vector<3xf32>
  return
}
