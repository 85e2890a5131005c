module {
  func.func @reduce(%arg0: tensor<4x6xf32>, %arg1: tensor<4x6xi8>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<?x6xf32, #stablehlo.bounds<9, ?>>, %arg5: tensor<2x3xf32>) {
    %0 = stablehlo.reduce(%arg4 init: %arg2) applies stablehlo.maximum across dimensions = [1] : (tensor<?x6xf32, #stablehlo.bounds<9, ?>>, tensor<f32>) -> tensor<?xf32, #stablehlo.bounds<9>>
    %1:2 = stablehlo.reduce(%arg0 init: %arg2), (%arg1 init: %arg3) across dimensions = [0] : (tensor<4x6xf32>, tensor<4x6xi8>, tensor<f32>, tensor<i32>) -> (tensor<6xf32>, tensor<6xi32>)
     reducer(%arg6: tensor<f32>, %arg8: tensor<f32>) (%arg7: tensor<i32>, %arg9: tensor<i32>)  {
      stablehlo.return %arg8, %arg7 : tensor<f32>, tensor<i32>
    }
    %2 = "stablehlo.reduce_window"(%arg0, %arg2) <{base_dilations = array<i64: 2, 1>, padding = dense<[[0, 1], [1, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 2>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 2, 1>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %6 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x4xf32>
    %3 = "stablehlo.select_and_scatter"(%arg0, %arg5, %arg2) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %6 = stablehlo.compare LT, %arg6, %arg7 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }, {
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %6 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<4x6xf32>
    %4 = "stablehlo.sort"(%arg0) <{dimension = -2 : i64, is_stable = true}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %6 = stablehlo.compare LT, %arg6, %arg7 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %5 = "stablehlo.map"(%arg0, %arg0) <{dimensions = array<i64: 0, 1>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %6 = stablehlo.compare LT, %arg6, %arg7 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }) : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xi1>
    return
  }
  func.func @control(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<3xf32>, %arg3: tensor<?xf32, #stablehlo.bounds<5>>, %arg4: !stablehlo.token) {
    %0 = "stablehlo.if"(%arg0) ({
      stablehlo.return %arg2 : tensor<3xf32>
    }, {
      stablehlo.return %arg3 : tensor<?xf32, #stablehlo.bounds<5>>
    }) : (tensor<i1>) -> tensor<?xf32, #stablehlo.bounds<5>>
    %1:2 = "stablehlo.case"(%arg1) ({
      stablehlo.return %arg2, %arg4 : tensor<3xf32>, !stablehlo.token
    }, {
      stablehlo.return %arg2, %arg4 : tensor<3xf32>, !stablehlo.token
    }) : (tensor<i32>) -> (tensor<3xf32>, !stablehlo.token)
    %2:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg2) : tensor<i1>, tensor<3xf32> attributes {demo.note}
    cond {
      stablehlo.return %iterArg : tensor<i1>
    } do {
      stablehlo.return %iterArg, %iterArg_0 : tensor<i1>, tensor<3xf32>
    }
    stablehlo.while()
    cond {
      stablehlo.return %arg0 : tensor<i1>
    } do {
      stablehlo.return 
    }
    %3:2 = stablehlo.optimization_barrier %arg2, %arg4 : tensor<3xf32>, !stablehlo.token
    stablehlo.optimization_barrier()
    %4 = stablehlo.tuple %arg2, %arg4 : tuple<tensor<3xf32>, !stablehlo.token>
    %5 = stablehlo.get_tuple_element %4[1] : (tuple<tensor<3xf32>, !stablehlo.token>) -> !stablehlo.token
    return
  }
}
