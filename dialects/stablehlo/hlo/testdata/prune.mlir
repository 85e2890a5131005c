sdy.mesh @mesh = <["x"=2]>
func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>, %p: tensor<i1>) -> (tensor<2xf32> {demo.name = "first"}, tensor<2xf32> {demo.name = "dropped"}, tensor<2xf32> {demo.name = "last"}) {
  %a, %b = call @pair(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %hint = sdy.sharding_constraint %a <@mesh, [{"x"}]> : tensor<2xf32>
  %lost = sdy.sharding_constraint %b <@mesh, [{"x"}]> : tensor<2xf32>
  %loop:3 = stablehlo.while(%u = %a, %v = %lost, %w = %y) : tensor<2xf32>, tensor<2xf32>, tensor<2xf32> attributes {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{}]>, <@mesh, [{?}]>, <@mesh, [{"x"}]>]>}
  cond {
    stablehlo.return %p : tensor<i1>
  } do {
    %sum = stablehlo.add %u, %w : tensor<2xf32>
    %only = func.call @only(%v) : (tensor<2xf32>) -> tensor<2xf32>
    stablehlo.return %sum, %only, %w : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
  }
  %choice:2 = "stablehlo.if"(%p) ({
    %pure = stablehlo.custom_call @pure(%loop#1) : (tensor<2xf32>) -> tensor<2xf32>
    stablehlo.return %pure, %x : tensor<2xf32>, tensor<2xf32>
  }, {
    stablehlo.return %y, %y : tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i1>) -> (tensor<2xf32>, tensor<2xf32>)
  %shown = stablehlo.sine %y : tensor<2xf32>
  %same = call @show(%shown, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %loop#0, %choice#0, %choice#1 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
func.func private @pair(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.abs %x : tensor<2xf32>
  %b = stablehlo.negate %y : tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
func.func private @only(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = stablehlo.cosine %x : tensor<2xf32>
  return %a : tensor<2xf32>
}
func.func private @show(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  stablehlo.custom_call @print(%x) {called_computations = [@format], has_side_effect = true} : (tensor<2xf32>) -> ()
  return %y : tensor<2xf32>
}
func.func private @format(%x: tensor<f32>, %unused: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
