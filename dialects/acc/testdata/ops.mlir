#host = #acc.device_type<host>
#gpu = #acc.device_type<nvidia>
func.func @f(%n: i32, %m: memref<4xf32>) {
  %d = acc.copyin varPtr(%m : memref<4xf32>) varType(tensor<4xf32>) async -> memref<4xf32>
  acc.parallel combined(loop) dataOperands(%d : memref<4xf32>) async(%n : i32 [#gpu]) num_gangs({%n : i32, %n : i32}) num_workers(%n : i32) wait([#gpu], {devnum: %n : i32, %n : i32} [#host]) {
    acc.loop gang([#gpu], {num=%n : i32, static=%n : i32} [#host]) vector tile({%n : i32}) control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.copyout accPtr(%d : memref<4xf32>) to varPtr(%m : memref<4xf32>)
  acc.enter_data async wait(%n : i32) dataOperands(%d : memref<4xf32>)
  acc.wait async(%n : i32)
  return
}
acc.routine @r func(@f) bind(@f [#host], "g") gang([#gpu], dim: 1 : i64 [#host]) worker([#acc.device_type<radeon>])
acc.routine @s func(@f) seq
