wasmssa.global exported @g i32 mutable : {
  %0 = wasmssa.const 10 : i32
  wasmssa.return %0 : i32
}
wasmssa.import_global "depth" from "host" as @depth mutable : i32
wasmssa.func exported @f(%a: !wasmssa<local ref to i32>) -> i32 {
  %0 = wasmssa.local_get %a : ref to i32
  wasmssa.if %0 : {
    wasmssa.block_return
  } > ^after
^after:
  wasmssa.return %0 : i32
}
