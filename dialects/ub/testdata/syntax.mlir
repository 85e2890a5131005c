func.func @undefined() {
  %0 = ub.poison : vector<2xi3>
  %1 = ub.poison <#ub.poison> : f32
  ub.unreachable
}
