func.func @f(%a: tensor<2xf32>, %b: tensor<f16>) {
  // expected-error @below {{initial values}}
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<2xf32>, tensor<f16>) -> (tensor<f32>)
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<i8>) {
  // expected-error @below {{arguments of region 0}}
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    stablehlo.return %x : tensor<i32>
  }) : (tensor<2xi8>, tensor<i8>) -> (tensor<i32>)
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{initial values}}
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<3xf32>, %y: tensor<3xf32>):
    stablehlo.return %x : tensor<3xf32>
  }) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<3xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @below {{arguments of region 0}}
  %0 = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%x: tensor<f16>, %y: tensor<f16>):
    stablehlo.return %x : tensor<f16>
  }) : (tensor<2xf32>, tensor<f32>) -> (tensor<1xf16>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xi1>, %c: tensor<f32>) {
  // expected-error @below {{indices that are integers}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<2xf32>, tensor<1xi1>, tensor<f32>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xi32>, %c: tensor<f16>) {
  // expected-error @below {{updates with the elements}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<2xf32>, tensor<1xi32>, tensor<f16>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xf16>, %c: tensor<f32>) {
  // expected-error @below {{a source and an initial value}}
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %p = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<2xf32>, tensor<1xf16>, tensor<f32>) -> (tensor<2xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{arguments of region 0}}
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f64>, %y: tensor<f64>):
    stablehlo.return %x : tensor<f64>
  }) : (tensor<2xf32>) -> (tensor<2xf64>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{results like}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>  : (tensor<2xf32>) -> (tensor<6xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{positive handle}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, use_global_device_ids, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>  : (tensor<2xf32>) -> (tensor<4xf32>)
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  // expected-error @below {{groups of 2 divide}}
  %0 = "stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<3xf32>) -> (tensor<1xf32>)
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<1xi32>, %c: tensor<1xi32>) {
  // expected-error @below {{results like}}
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0]>}>  : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<1xi32>, tensor<1xi32>) -> (tensor<?x!quant.uniform<i8:f32, 2.0>>)
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error @below {{values with the elements}}
  %0 = "stablehlo.case"(%a) ({ stablehlo.return %b : tensor<2x!quant.uniform<i8:f32, 1.0>> }) : (tensor<i32>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{a precision for each}}
  %0 = "stablehlo.dot"(%a, %b) <{precision_config = [#stablehlo<precision HIGH>]}>  : (tensor<2xf32>, tensor<2xf32>) -> (tensor<f32>)
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{a result of the shape}}
  %0 = "stablehlo.unary_einsum"(%a) <{einsum_config = "ab->a"}>  : (tensor<2x3xf32>) -> (tensor<3xf32>)
  return
}

// -----

func.func @f(%a: tensor<1x1x4xf32>, %b: tensor<1x1x2xf32>, %c: tensor<1x2xi32>) {
  // expected-error @below {{positive numbers}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, window_strides = array<i64: 0>, batch_group_count = 1, feature_group_count = 1}>  : (tensor<1x1x4xf32>, tensor<1x1x2xf32>, tensor<1x2xi32>) -> (tensor<1x1x?xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @below {{a size for each dimension}}
  %0 = "stablehlo.dynamic_iota"(%a) <{iota_dimension = 0}>  : (tensor<2xi32>) -> (tensor<?xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{a result of the shape}}
  %0 = "stablehlo.bitcast_convert"(%a)  : (tensor<2xf32>) -> (tensor<2x1xi32>)
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<f32>) {
  // expected-error @below {{suits f32}}
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction LT>, compare_type = #stablehlo<comparison_type SIGNED>}>  : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
  return
}

// -----

func.func @f(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{no negative number}}
  %0 = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type FFT>, fft_length = array<i64: -2>}>  : (tensor<2xcomplex<f32>>) -> (tensor<2xcomplex<f32>>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{vectors of ui64}}
  %0:2 = "stablehlo.rng_bit_generator"(%a) <{rng_algorithm = #stablehlo<rng_algorithm DEFAULT>}>  : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xi32>)
  return
}

// -----

func.func @f(%a: tensor<3xui64>) {
  // expected-error @below {{one of the sizes}}
  %0:2 = "stablehlo.rng_bit_generator"(%a) <{rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>}>  : (tensor<3xui64>) -> (tensor<3xui64>, tensor<2xi32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{broadcast together}}
  %0 = chlo.broadcast_add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}
