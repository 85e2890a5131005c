module {
  sdy.mesh @mesh = <["a"=4, "b"=2, "c"=2]>
  sdy.mesh @turned = <["a"=2], device_ids=[1, 0]>
  sdy.mesh @third = <[], device_ids=[3]>
  sdy.mesh @unchosen = <[]>
  func.func @hints(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"a":(1)2, ?}p1, {}], replicated={"b"}, unreduced={"c"}>}, %arg1: !stablehlo.token) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<["x"=2]>, [{?}, {"x"}]>}) {
    %0 = sdy.func_data_flow_edge %arg0 : tensor<8x8xf32>
    %1 = sdy.sharding_constraint %0 <@unchosen, [{}, {?}p0]> : tensor<8x8xf32>
    %2 = sdy.reshard %1 <@turned, [{"a"}, {}]> : tensor<8x8xf32>
    %3 = sdy.propagation_barrier %2 allowed_direction=BACKWARD : tensor<8x8xf32>
    sdy.sharding_group %3 group_id=7 : tensor<8x8xf32>
    %4 = sdy.constant dense<1.000000e+00> : tensor<8x8xf32>
    %5 = stablehlo.add %3, %4 {sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"a" = operand-0 -> [operand-1, result-0]}]}]>, sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"a"}, {}], unreduced={"b"}>]>} : tensor<8x8xf32>
    %6 = sdy.data_flow_edge %5 sharding=<@mesh, [{}, {"b"}]> : tensor<8x8xf32>
    %7 = sdy.reshard %arg1 <@mesh, []> : !stablehlo.token
    stablehlo.custom_call @print(%6) {has_side_effect = true, sdy.sharding = #sdy.sharding_per_value<[<@third, []>]>} : (tensor<8x8xf32>) -> ()
    %8 = stablehlo.custom_call @fold(%6) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([i, j]) {i=2, j=4, k=8} reduction={k} need_replication={i} permutation={j} blocked_propagation={i, k}, custom>} : (tensor<8x8xf32>) -> tensor<2x4xf32>
    return {demo.rule = #sdy.op_sharding_rule<([zz_1])->([])>} %6 : tensor<8x8xf32>
  }
  func.func @exchanges(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = sdy.all_slice [{"b", "a"}, {}] %arg0 out_sharding=<@mesh, [{"b", "a"}, {}]> : tensor<8x8xf32>
    %1 = sdy.all_to_all [{"a":(2)2}: 0->1] %0 out_sharding=<@mesh, [{"b", "a":(1)2}, {"a":(2)2}]> : tensor<8x8xf32>
    %2 = sdy.collective_permute %1 out_sharding=<@mesh, [{"a"}, {"b"}]> : tensor<8x8xf32>
    %3 = sdy.all_gather [{"a":(2)2}, {}] %2 out_sharding=<@mesh, [{"a":(1)2}, {"b"}]> : tensor<8x8xf32>
    %4 = sdy.sharded_to_unreduced [{}, {"b"}] %3 out_sharding=<@mesh, [{"a":(1)2}, {}], unreduced={"b"}> : tensor<8x8xf32>
    %5 = sdy.replicated_to_unreduced {"a":(2)2, "c"} %4 out_sharding=<@mesh, [{"a":(1)2}, {}], unreduced={"a":(2)2, "b", "c"}> : tensor<8x8xf32>
    %6 = sdy.reduce_scatter [{"a":(2)2}, {}] %5 out_sharding=<@mesh, [{"a"}, {}], unreduced={"b", "c"}> : tensor<8x8xf32>
    %7 = sdy.all_reduce {"b", "c"} %6 out_sharding=<@mesh, [{"a"}, {}]> : tensor<8x8xf32>
    return %7 : tensor<8x8xf32>
  }
  func.func @computations(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"a", "b"}, {}]>] out_shardings=[<@mesh, [{}, {"a"}]>] manual_axes={"a"} (%arg1: tensor<2x8xf32>) {
      %1 = sdy.all_gather [{"b"}, {}] %arg1 out_sharding=<@mesh, [{}, {}]> : tensor<2x8xf32>
      %2 = sdy.named_computation<"turn">(%1) in_shardings=[<@mesh, [{}, {"c"}]>] out_shardings=[<@mesh, [{"c"}, {}]>] (%arg2: tensor<2x8xf32>) {
        %3 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<2x8xf32>) -> tensor<8x2xf32>
        sdy.return %3 : tensor<8x2xf32>
      } : (tensor<2x8xf32>) -> tensor<8x2xf32>
      sdy.return %2 : tensor<8x2xf32>
    } {demo.note} : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
