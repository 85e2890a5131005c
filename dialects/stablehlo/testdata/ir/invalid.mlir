func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{to be a ranked tensor of booleans}}
  stablehlo.not %a : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>) {
  // expected-error @+1 {{to be a ranked tensor}}
  stablehlo.negate %a : tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<2xsi8>, %b: tensor<2xsi8>) {
  // expected-error @+1 {{to be a ranked tensor}}
  stablehlo.add %a, %b : tensor<2xsi8>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{of the same kind and shape}}
  stablehlo.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  // expected-error @+1 {{one type of element}}
  stablehlo.add %a, %b : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<2>>, %b: tensor<3xf32>) {
  // expected-error @+1 {{operands of one shape}}
  stablehlo.multiply %a, %b : (tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xcomplex<f32>>) {
  // expected-error @+1 {{the result types [tensor<2xf32>]}}
  stablehlo.abs %a : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{the result types [tensor<2xi1>]}}
  stablehlo.compare EQ, %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<3xi1>
  return
}

// -----

func.func @f(%a: tensor<f16>, %b: tensor<f16>) {
  // expected-error @+1 {{parts of f32 or f64}}
  stablehlo.complex %a, %b : (tensor<f16>, tensor<f16>) -> tensor<complex<f32>>
  return
}

// -----

func.func @f(%a: tensor<3xi1>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  // expected-error @+1 {{pred to be a scalar}}
  stablehlo.select %a, %b, %c : (tensor<3xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<2xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{max to be a scalar}}
  stablehlo.clamp %a, %b, %c : (tensor<f32>, tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{as in e5m2}}
  stablehlo.reduce_precision %a, format = e5 : tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{the types of 1 operands}}
  stablehlo.abs %a : (tensor<f32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{no tolerance with the mode HIGHEST}}
  stablehlo.sine %a {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<f32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{no bound for dimension 0}}
  stablehlo.iota dim = 0 : tensor<2xf32, #stablehlo.bounds<2>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{for each of 1 dimensions}}
  stablehlo.iota dim = 0 : tensor<?xf32, #stablehlo.bounds<2,2>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{below 1 as iota_dimension}}
  stablehlo.iota dim = 1 : tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{the result types [tensor<i8>]}}
  "stablehlo.constant"() {value = dense<1> : tensor<i8>} : () -> tensor<i16>
  return
}

// -----

func.func @f() {
  %k = stablehlo.constant dense<3> : tensor<1xi32>
  // expected-error @+1 {{a result of the shape [3]}}
  stablehlo.dynamic_iota %k, dim = 0 : (tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{no negative number in broadcast_sizes}}
  stablehlo.broadcast %a, sizes = [-1] : (tensor<f32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x1xf32>) {
  // expected-error @+1 {{found 0 twice}}
  stablehlo.broadcast_in_dim %a, dims = [0, 0] : (tensor<1x1xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{to be 1 or 3}}
  stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{which has a bound}}
  stablehlo.broadcast_in_dim %a, dims = [] : (tensor<f32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{as the known dimensions}}
  stablehlo.dynamic_broadcast_in_dim %a, %b, dims = [0] {known_expanding_dimensions = array<i64: 1>} : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  // expected-error @+1 {{the 6 elements}}
  stablehlo.reshape %a : (tensor<6xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{the result types [tensor<?x?xf32>]}}
  stablehlo.dynamic_reshape %a, %b : (tensor<6xf32>, tensor<2xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{an entry in permutation}}
  stablehlo.transpose %a, dims = [0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{found -1}}
  stablehlo.reverse %a, dims = [-1] : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<f64>) {
  // expected-error @+1 {{on both sides or on neither}}
  stablehlo.bitcast_convert %a : (tensor<f64>) -> tensor<complex<f32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{tensor<2x2xi16>, which has the bits}}
  stablehlo.bitcast_convert %a : (tensor<2xf32>) -> tensor<2x3xi16>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{below 1 as dimension}}
  stablehlo.set_dimension_size %a, %b, dim = 1 : (tensor<2xf32>, tensor<i32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<4>>) {
  // expected-error @+1 {{a range within dimension 0}}
  stablehlo.slice %a [0:5] : (tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{a positive stride}}
  stablehlo.slice %a [0:2:0] : (tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{slice_sizes to fit}}
  stablehlo.dynamic_slice %a, %b, sizes = [5] : (tensor<4xf32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %b: tensor<1x1xf32>, %c: tensor<i32>, %d: tensor<i64>) {
  // expected-error @+1 {{one type of element}}
  stablehlo.dynamic_update_slice %a, %b, %c, %d : (tensor<4x4xf32>, tensor<1x1xf32>, tensor<i32>, tensor<i64>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>, %d: tensor<2xi32>) {
  // expected-error @+1 {{an entry in start_indices}}
  stablehlo.real_dynamic_slice %a, %b, %c, %d : (tensor<4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{differ only in dimension 0}}
  stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{removes at most all}}
  stablehlo.pad %a, %b, low = [-3], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<0xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{no negative number in interior_padding}}
  stablehlo.pad %a, %b, low = [0], high = [0], interior = [-1] : (tensor<2xf32>, tensor<f32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{vectors or matrices}}
  stablehlo.dot %a, %b : (tensor<f32>, tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{to be of one size, found 3 and 4}}
  stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<3xf32>, tensor<4xf32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{as many batching and contracting}}
  stablehlo.dot_general %a, %b, contracting_dims = [0] x [] : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>) {
  // expected-error @+1 {{found 0 twice}}
  stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [0] x [1] : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<f32>) {
  // expected-error @+1 {{some hardware has}}
  stablehlo.dot_general %a, %b, contracting_dims = [] x [], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f16, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<f32>) {
  // expected-error @+1 {{default precision with an algorithm}}
  stablehlo.dot_general %a, %b, contracting_dims = [] x [], precision = [HIGH, HIGH], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<1x4x8xf32>, %b: tensor<2x3x2xf32>) {
  // expected-error @+1 {{a kernel for 4 input features}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x8xf32>, tensor<2x3x2xf32>) -> tensor<1x2x7xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x8xf32>, %b: tensor<2x4x2xf32>) {
  // expected-error @+1 {{the result types [tensor<1x2x7xf32>]}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x8xf32>, tensor<2x4x2xf32>) -> tensor<1x2x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x8xf32>, %b: tensor<2x4x2xf32>) {
  // expected-error @+1 {{positive numbers as the window's strides}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [0]} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x8xf32>, tensor<2x4x2xf32>) -> tensor<1x2x7xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x8xf32>, %b: tensor<2x4x2xf32>) {
  // expected-error @+1 {{an entry in window_reversal}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {reverse = [true, true]} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x8xf32>, tensor<2x4x2xf32>) -> tensor<1x2x7xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x8xf32>, %b: tensor<2x4x2xf32>) {
  // expected-error @+1 {{each at most once}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], stride = [1]} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x8xf32>, tensor<2x4x2xf32>) -> tensor<1x2x7xf32>
  return
}

// -----

func.func @f(%a: tensor<3x4x8xf32>, %b: tensor<2x4x2xf32>) {
  // expected-error @+1 {{the batch to divide into 2 groups}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 2, feature_group_count = 1} : (tensor<3x4x8xf32>, tensor<2x4x2xf32>) -> tensor<1x2x7xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x8xf32>, %b: tensor<2x4x2xf32>) {
  // expected-error @+1 {{found no 0}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 1]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x8xf32>, tensor<2x4x2xf32>) -> tensor<1x2x7xf32>
  return
}

// -----

func.func @f(%a: tensor<1x1xf32>, %b: tensor<1x1xf32>) {
  // expected-error @+1 {{as the layout of lhs}}
  "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<raw kernel_input_feature_dimension = 1, output_batch_dimension = 1>, batch_group_count = 1, feature_group_count = 1} : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x1xf32>, %b: tensor<1x1xf32>, %c: tensor<1x2xi32>) {
  // expected-error @+1 {{a low and a high padding}}
  "stablehlo.dynamic_conv"(%a, %b, %c) {dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[b, f]>, batch_group_count = 1, feature_group_count = 1} : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x2xi32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{a commutative op}}
  stablehlo.reduce(%a init: %b) applies stablehlo.subtract across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{below 1 as dimensions}}
  stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [1] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<i32>) {
  // expected-error @+1 {{to yield the initial tensor<i32>}}
  stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0] : (tensor<2xi8>, tensor<i32>) -> tensor<i8>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %b: tensor<f32>) {
  // expected-error @+1 {{to take the elements of}}
  "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<2xi32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<f32>, %d: tensor<f32>) {
  // expected-error @+1 {{to take 4 values and yield 2}}
  "stablehlo.reduce"(%a, %b, %c, %d) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<2xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{an entry in the window's sizes}}
  "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {window_dimensions = array<i64: 1, 1>} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<2xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{a source of tensor<3xf32>}}
  "stablehlo.select_and_scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {window_dimensions = array<i64: 2>} : (tensor<4xf32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{a slice of at most 1}}
  "stablehlo.gather"(%a, %b) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>} : (tensor<4xf32>, tensor<3xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{each of the 3 numbers of an index}}
  "stablehlo.gather"(%a, %b) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0]>, slice_sizes = array<i64: 1>} : (tensor<4xf32>, tensor<3xi32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{offset_dims in rising order}}
  "stablehlo.gather"(%a, %b) {dimension_numbers = #stablehlo.gather<offset_dims = [1, 0], start_index_map = [0]>, slice_sizes = array<i64: 1, 1>} : (tensor<4x4xf32>, tensor<1xi32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{to pair up dimensions of one size}}
  "stablehlo.gather"(%a, %b) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>} : (tensor<4x4xf32>, tensor<3xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>, %c: tensor<5xf32>) {
  // expected-error @+1 {{updates like tensor<4xf32>}}
  "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0]>} : (tensor<4xf32>, tensor<1xi32>, tensor<5xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<i1>) {
  // expected-error @+1 {{region 1 to yield [tensor<i1>]}}
  "stablehlo.if"(%a) ({stablehlo.return %a : tensor<i1>}, {stablehlo.return}) : (tensor<i1>) -> tensor<i1>
  return
}

// -----

func.func @f(%a: tensor<i32>) {
  // expected-error @+1 {{at least one branch}}
  "stablehlo.case"(%a) : (tensor<i32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{region 0 to yield [tensor<i1>]}}
  "stablehlo.while"(%a) ({^bb0(%x: tensor<f32>): stablehlo.return %x : tensor<f32>}, {^bb0(%x: tensor<f32>): stablehlo.return %x : tensor<f32>}) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{a dimension from -1 and below 1}}
  "stablehlo.sort"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) {dimension = 1} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{the arguments of region 0}}
  "stablehlo.sort"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) {
  // expected-error @+1 {{dimensions in rising order}}
  "stablehlo.map"(%a, %b) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {dimensions = array<i64: 1, 0>} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tuple<tensor<f32>>) {
  // expected-error @+1 {{an index below 1}}
  stablehlo.get_tuple_element %a[1] : (tuple<tensor<f32>>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{square matrices}}
  stablehlo.cholesky %a : tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{dimension 0 of b}}
  "stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>} : (tensor<4x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xcomplex<f32>>) {
  // expected-error @+1 {{the last dimensions to be [3]}}
  stablehlo.fft %a, type = IRFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{an operand of complex numbers}}
  stablehlo.fft %a, type = FFT, length = [4] : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{a number for each feature}}
  "stablehlo.batch_norm_training"(%a, %b, %c) {epsilon = 0.5 : f32, feature_index = 0} : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{floats for a normal distribution}}
  stablehlo.rng %a, %b, %c, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
  return
}

// -----

func.func @f(%a: tensor<2xui64>) {
  // expected-error @+1 {{an output_state with the shape}}
  stablehlo.rng_bit_generator %a, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<3xui64>, tensor<ui32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a dictionary as backend_config}}
  stablehlo.custom_call @f() {backend_config = {}} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{or neither}}
  stablehlo.custom_call @f() {operand_layouts = []} : () -> ()
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{as the layout of tensor<2xf32>}}
  stablehlo.custom_call @f(%a) {operand_layouts = [dense<1> : tensor<1xindex>], result_layouts = []} : (tensor<2xf32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{parts of one type}}
  stablehlo.custom_call @f(%a) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{which is a memref}}
  stablehlo.custom_call @f() : () -> memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  // expected-error @+1 {{Unpin to convert}}
  stablehlo.custom_call @Unpin(%a) : (memref<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a name with a namespace}}
  stablehlo.composite "op" {decomposition = @f} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{to be a function}}
  stablehlo.composite "a.op" {decomposition = @g} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{to be of type () -> tensor<f32>}}
  stablehlo.composite "a.op" {decomposition = @f} : () -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{found no 1}}
  "stablehlo.all_reduce"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{a positive handle}}
  "stablehlo.all_reduce"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{the mesh @none to be defined}}
  "stablehlo.all_reduce"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @none, axes = []>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{to be a multiple}}
  "stablehlo.all_gather"(%a) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<5xf32>) {
  // expected-error @+1 {{to be a multiple}}
  "stablehlo.reduce_scatter"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  // expected-error @+1 {{to split into 2 parts}}
  "stablehlo.all_to_all"(%a) {split_dimension = 0, concat_dimension = 0, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  // expected-error @+1 {{identifiers in the targets}}
  "stablehlo.collective_permute"(%a) {source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error @+1 {{a channel of type 1}}
  "stablehlo.send"(%a) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>} : (!stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error @+1 {{tensors and then one token}}
  "stablehlo.infeed"(%a) : (!stablehlo.token) -> tensor<f32>
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error @+1 {{a layout with an array}}
  "stablehlo.infeed"(%a) {layout = [0]} : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<f32>) {
  // expected-error @+1 {{a collective one or a slice}}
  "stablehlo.async_start"(%a, %b) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<f32>, tensor<f32>) -> !stablehlo.future<tensor<f32>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) {
  // expected-error @+1 {{to be a ranked tensor}}
  stablehlo.negate %a : tensor<2x!quant.uniform<i8:f32:0, {0.5,0.25}>>
  return
}

// -----

func.func @f(%a: tensor<3x!quant.uniform<i8:f32:0, {0.5,0.25}>>, %b: tensor<3x!quant.uniform<i8:f32:0, {0.5,0.25}>>) {
  // expected-error @+1 {{to be a ranked tensor}}
  stablehlo.add %a, %b : tensor<3x!quant.uniform<i8:f32:0, {0.5,0.25}>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32:0, {0.5,0.25}>>, %b: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{quantized along dimension 0}}
  stablehlo.add %a, %b : (tensor<2x!quant.uniform<i8:f32:0, {0.5,0.25}>>, tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{a result with elements of}}
  stablehlo.reshape %a : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.25:1>>
  return
}

// -----

func.func @f(%a: tensor<2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) {
  // expected-error @+1 {{a result with elements of}}
  stablehlo.transpose %a, dims = [1, 0] : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) -> tensor<2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>
  return
}

// -----

func.func @f(%a: tensor<2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) {
  // expected-error @+1 {{to keep its size}}
  stablehlo.reshape %a : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {0.5,0.25}>>
  return
}

// -----

func.func @f(%a: tensor<2xf16>) {
  // expected-error @+1 {{a result that expresses f16}}
  stablehlo.uniform_quantize %a : (tensor<2xf16>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2x!quant.uniform<i8:f32, 0.25:1>>) {
  // expected-error @+1 {{the zero points of rhs to be 0}}
  stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2x!quant.uniform<i8:f32, 0.25:1>>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>, %b: tensor<2xf32>) {
  // expected-error @+1 {{or rhs alone}}
  stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2xf32>) -> tensor<!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<1x2x8xf32>, %b: tensor<2x2x2x!quant.uniform<i8:f32:1, {0.5,0.25}>>) {
  // expected-error @+1 {{quantized along its features}}
  stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x2x8xf32>, tensor<2x2x2x!quant.uniform<i8:f32:1, {0.5,0.25}>>) -> tensor<1x2x7xf32>
  return
}
