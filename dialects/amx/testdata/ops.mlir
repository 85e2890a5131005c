func.func @multiply(%m: memref<?x?xbf16>, %i: index) {
  %a = amx.tile_load %m[%i, %i] : memref<?x?xbf16> into !amx.tile<16x32xbf16>
  %c = amx.tile_zero : !amx.tile<16x16xf32>
  %d = amx.tile_mulf %a, %a, %c : !amx.tile<16x32xbf16>, !amx.tile<16x32xbf16>, !amx.tile<16x16xf32>
  return
}
