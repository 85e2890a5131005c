func.func @f() {
  // expected-error @+1 {{at most 16 rows}}
  %0 = amx.tile_zero : !amx.tile<32x16xf32>
  return
}
