func.func @f(%m: memref<f32>, %n: i32) {
  // expected-error @+1 {{to come from one of}}
  acc.update dataOperands(%m : memref<f32>)
  return
}

// -----

func.func @f(%m: memref<f32>, %n: i32) {
  // expected-error @+1 {{one of the clauses}}
  %0 = acc.present varPtr(%m : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copy>}
  return
}

// -----

func.func @f(%m: memref<f32>, %n: i32) {
  // expected-error @+1 {{that has seq}}
  acc.loop gang control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
    acc.yield
  } attributes {seq = [#acc.device_type<none>]}
  return
}
