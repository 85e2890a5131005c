func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{to be a tensor of StableHLO}}
  chlo.erf %a : tensor<2xi32> -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  // expected-error @+1 {{operands of one type}}
  chlo.zeta %a, %b : tensor<2xf32>, tensor<2xf16> -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{the result types [tensor<2xf32>]}}
  "chlo.constant_like"(%a) {value = 1.0 : f32} : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{one type of element}}
  chlo.broadcast_add %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x1xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{the result types [tensor<2x3xf32>]}}
  chlo.broadcast_add %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{k to be from 0}}
  chlo.top_k(%a, k = 3) : tensor<2xf32> -> (tensor<3xf32>, tensor<3xi32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{one ragged dimension}}
  "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<>} : (tensor<2xf32>, tensor<2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{one group dimension}}
  "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>} : (tensor<2xf32>, tensor<2xf32>, tensor<3xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{the arguments of the body}}
  chlo.scan(%a) inits() dimension = 0 {^bb0(%x: tensor<2xf32>): stablehlo.return} : (tensor<2xf32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{inputs of size 3}}
  chlo.scan(%a) inits() dimension = 0 attributes {scan_dim_size = 3} {^bb0(%x: tensor<f32>): stablehlo.return} : (tensor<2xf32>) -> ()
  return
}
