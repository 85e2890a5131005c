module attributes {jax.uses_shape_polymorphism = true} {
  sdy.mesh @mesh = <["x"=2]>
  func.func @main(%x: tensor<?x4xf32>, %at: tensor<2xi32>, %y: tensor<?xf32>) -> (tensor<?xf32>, tensor<?x4x2xi16>, tensor<?x2xf32>, tensor<?xf32>, tuple<tensor<?xf32>>) {
    %two = stablehlo.constant dense<2> : tensor<i32>
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %rows = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x4xf32>) -> tensor<i32>
    %half, %rest = call @divide(%rows, %two) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %even = stablehlo.compare EQ, %rest, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%even, %rows) {error_message = "{0} rows are not even", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %a = call @ramp(%half) : (tensor<i32>) -> tensor<?xf32>
    %b = call @ramp(%rows) : (tensor<i32>) -> tensor<?xf32>
    %both = stablehlo.concatenate %a, %b, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %grown = stablehlo.while(%v = %both) : tensor<?xf32>
    cond {
      %go = stablehlo.custom_call @again(%v) : (tensor<?xf32>) -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    } do {
      %next = stablehlo.composite "demo.twice" %v {decomposition = @twice} : (tensor<?xf32>) -> tensor<?xf32>
      stablehlo.return %next : tensor<?xf32>
    }
    %bits = stablehlo.bitcast_convert %x : (tensor<?x4xf32>) -> tensor<?x4x2xi16>
    %h = stablehlo.reshape %half : (tensor<i32>) -> tensor<1xi32>
    %w = stablehlo.constant dense<2> : tensor<1xi32>
    %sizes = stablehlo.concatenate %h, %w, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %limit = stablehlo.add %at, %sizes : tensor<2xi32>
    %ones = stablehlo.constant dense<1> : tensor<2xi32>
    %window = stablehlo.real_dynamic_slice %x, %at, %limit, %ones : (tensor<?x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
    %placed = sdy.sharding_constraint %y <@mesh, [{"x"}]> : tensor<?xf32>
    %each = sdy.manual_computation(%placed, %h) in_shardings=[<@mesh, [{"x"}]>, <@mesh, [{}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%part: tensor<?xf32>, %size: tensor<1xi32>) {
      %i = stablehlo.dynamic_iota %size, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
      %n = stablehlo.concatenate %part, %i, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
      sdy.return %n : tensor<?xf32>
    } : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
    %made = stablehlo.custom_call @make(%y, %h) {indices_of_shape_operands = dense<1> : tensor<1xi64>} : (tensor<?xf32>, tensor<1xi32>) -> tuple<tensor<?xf32>>
    return %grown, %bits, %window, %each, %made : tensor<?xf32>, tensor<?x4x2xi16>, tensor<?x2xf32>, tensor<?xf32>, tuple<tensor<?xf32>>
  }
  func.func private @divide(%a: tensor<i32>, %b: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
    %q = stablehlo.divide %a, %b : tensor<i32>
    %r = stablehlo.remainder %a, %b : tensor<i32>
    return %q, %r : tensor<i32>, tensor<i32>
  }
  func.func private @ramp(%n: tensor<i32>) -> tensor<?xf32> {
    %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
    %ramp = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
    return %ramp : tensor<?xf32>
  }
  func.func private @twice(%v: tensor<?xf32>) -> tensor<?xf32> {
    %sum = stablehlo.add %v, %v : tensor<?xf32>
    return %sum : tensor<?xf32>
  }
}
