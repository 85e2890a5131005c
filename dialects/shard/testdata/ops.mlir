shard.grid @g(shape = 2x?)
func.func @f(%t: tensor<4x4xf32>, %i: index) {
  %0:2 = shard.grid_shape @g : index, index
  %1:2 = shard.process_multi_index on @g : index, index
  %2 = shard.process_linear_index on @g : index
  %3:2 = shard.neighbors_linear_indices on @g[%i, %i] split_axes = [0] : index, index
  %s = shard.sharding @g split_axes = [[0]] : !shard.sharding
  %4:2 = shard.shard_shape dims = [4, 4] sharding = %s device = [%i] : index, index
  %5 = shard.all_gather %t on @g grid_axes = [0] gather_axis = 1 : tensor<4x4xf32> -> tensor<4x8xf32>
  %6 = shard.shard %t to %s : tensor<4x4xf32>
  return
}
