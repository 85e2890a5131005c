func.func @f(%x: i32) {
  // expected-error @+1 {{fewer than i32}}
  %0 = wasmssa.extend 32 low bits from %x : i32
  return
}
