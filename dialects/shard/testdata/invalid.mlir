shard.grid @g(shape = 2x4)
func.func @f(%t: tensor<4xf32>) {
// expected-error @+1 {{like tensor<16xf32>}}
  %0 = shard.all_gather %t on @g grid_axes = [1] gather_axis = 0 : tensor<4xf32> -> tensor<8xf32>
  return
}

// -----

shard.grid @g(shape = 2x4)
func.func @f(%t: tensor<4xf32>) {
// expected-error @+1 {{axes of the grid}}
  %0 = shard.all_reduce %t on @g grid_axes = [2] : tensor<4xf32> -> tensor<4xf32>
  return
}
