func.func @widen(%a: vector<8xi8>, %sum: vector<2xi32>) {
  %0 = arm_neon.intr.smull %a, %a : vector<8xi8> to vector<8xi16>
  %1 = arm_neon.intr.sdot %sum, %a, %a : vector<8xi8>, vector<8xi8> to vector<2xi32>
  return
}
