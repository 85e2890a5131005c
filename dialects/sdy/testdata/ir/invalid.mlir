// expected-error @below {{"a" twice}}
sdy.mesh @m = <["a"=2, "a"=2]>

// -----

// expected-error @below {{size}}
sdy.mesh @m = <["a"=0]>

// -----

// expected-error @below {{a device for each place}}
sdy.mesh @m = <["a"=2], device_ids=[0]>

// -----

// expected-error @below {{each device below 2}}
sdy.mesh @m = <["a"=2], device_ids=[2, 0]>

// -----

// expected-error @below {{no negative device}}
sdy.mesh @m = <[], device_ids=[-1]>

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{the mesh @n to be defined}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@n, [{}, {}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{of the rank of}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{an axis of the mesh}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"c"}, {}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{do not overlap}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {"a":(1)2}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{a proper part}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a":(1)3}, {}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{written as one}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a":(1)2, "a":(2)2}, {}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{the order of the mesh}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{}, {}], replicated={"b", "a"}>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{no priority}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{}p1, {}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{a priority, such as}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}p01, {}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{what is no tensor}}
func.func private @f(!stablehlo.token {sdy.sharding = #sdy.sharding<@m, [{}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{a single device}}
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<[], device_ids=[1]>, [{}, {}]>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
// expected-error @below {{a tuple}}
func.func private @f(tuple<> {sdy.sharding = #sdy.sharding<@m, []>})

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{a sharding for each of 1}}
  %0 = stablehlo.abs %x {sdy.sharding = #sdy.sharding_per_value<[]>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{a #sdy.sharding_per_value}}
  %0 = stablehlo.abs %x {sdy.sharding = 1} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{factors for each of 1 operands}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([i], [i])->([i]) {i=8}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{shape of rank 1}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=8}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{to occur once}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([i, i])->([i, j]) {i=8, j=8}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{k to be used}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8, k=2}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{summed over}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} reduction={i}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{rising order}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} permutation={j, i}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{more than one of}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} need_replication={i} permutation={i}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{factors named from i}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([a, j])->([i, j])>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{after z_}}
  %0 = stablehlo.abs %x {sdy.sharding_rule = #sdy.op_sharding_rule<([z_0, j])->([i, j])>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{between different values}}
  %0 = stablehlo.abs %x {sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"a" = operand-0 -> [operand-0]}]}]>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{found operand-1}}
  %0 = stablehlo.abs %x {sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"a" = operand-1 -> [result-0]}]}]>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{a mesh that the op uses}}
  %0 = stablehlo.abs %x {sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"z" = operand-0 -> [result-0]}]}]>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{an operand that has a sharding}}
  %0 = sdy.all_gather [{"a"}, {}] %x out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{to be split last along}}
  %0 = sdy.all_gather [{"b"}, {}] %x out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{for each of 2 dimensions}}
  %0 = sdy.all_gather [{"a"}] %x out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{over one mesh}}
  %0 = sdy.all_gather [{"a"}, {}] %x out_sharding=<mesh<["a"=4]>, [{}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{dimension 1 of the result}}
  %0 = sdy.all_slice [{}, {"b"}] %x out_sharding=<@m, [{"a"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{do not overlap}}
  %0 = sdy.all_reduce {"a"} %x out_sharding=<@m, [{"a"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{different dimensions}}
  %0 = sdy.all_to_all [{"a"}: 0->0] %x out_sharding=<@m, [{"a"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{one or more moves}}
  %0 = sdy.all_to_all [] %x out_sharding=<@m, [{"a"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{split in 4}}
  %0 = sdy.collective_permute %x out_sharding=<@m, [{"b"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{the same axes}}
  %0 = sdy.collective_permute %x out_sharding=<mesh<["a"=4]>, [{"a"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{to be unreduced along}}
  %0 = sdy.sharded_to_unreduced [{"a"}, {}] %x out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"a"}, {}]>}) {
  // expected-error @below {{at least one axis}}
  %0 = sdy.replicated_to_unreduced {} %x out_sharding=<@m, [{"a"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{BOTH}}
  %0 = sdy.propagation_barrier %x allowed_direction=BOTH : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{no other use}}
  %0 = sdy.data_flow_edge %x : tensor<8x8xf32>
  %1 = stablehlo.abs %x : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{tensor<2x8xf32> as its part}}
  sdy.manual_computation(%x) in_shardings=[<@m, [{"a"}, {}]>] out_shardings=[] manual_axes={"a"} (%p: tensor<8x8xf32>) { sdy.return } : (tensor<8x8xf32>) -> ()
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{an axis of the mesh}}
  sdy.manual_computation(%x) in_shardings=[<@m, [{"a"}, {}]>] out_shardings=[] manual_axes={"z"} (%p: tensor<8x8xf32>) { sdy.return } : (tensor<8x8xf32>) -> ()
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{manual axes before free}}
  sdy.manual_computation(%x) in_shardings=[<@m, [{"a", "b"}, {}]>] out_shardings=[] manual_axes={"b"} (%p: tensor<4x8xf32>) { sdy.return } : (tensor<8x8xf32>) -> ()
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{the manual axes divide}}
  sdy.manual_computation(%x) in_shardings=[<mesh<["a"=3]>, [{"a"}, {}]>] out_shardings=[] manual_axes={"a"} (%p: tensor<2x8xf32>) { sdy.return } : (tensor<8x8xf32>) -> ()
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{manual in an op around}}
  sdy.manual_computation(%x) in_shardings=[<@m, [{}, {}]>] out_shardings=[] manual_axes={"a"} (%p: tensor<8x8xf32>) { sdy.reshard %p <@m, [{"a"}, {}]> : tensor<8x8xf32> sdy.return } : (tensor<8x8xf32>) -> ()
  return
}

// -----

sdy.mesh @m = <["a"=4, "b"=2]>
func.func @f(%x: tensor<8x8xf32>) {
  // expected-error @below {{the body's arguments}}
  sdy.named_computation<"f">(%x) () { sdy.return } : (tensor<8x8xf32>) -> ()
  return
}
