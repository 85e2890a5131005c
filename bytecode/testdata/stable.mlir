// Ops whose properties are the same in MLIR 19 to 22.
module @stable {
  memref.global "private" constant @table : memref<2xi32> = dense<[7, -7]>
  "demo.function"() ({
  ^entry(%buffer: memref<?xf32>, %n: index, %c: i1):
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %weights = arith.constant dense_resource<weights> : tensor<2xi32> loc(callsite("inner" at "outer.go":1:2))
    %start = arith.constant 1.5 : f32
    %scratch = memref.alloc(%n) {alignment = 64} : memref<?xf32>
    %sum = scf.for %i = %zero to %n step %one iter_args(%so_far = %start) -> f32 {
      %x = affine.apply affine_map<(i) -> (i * 2)>(%zero)
      %y = "demo.load"(%buffer, %x, %zero) {kind = !quant.uniform<i8:f32, 0.5:3>} : (memref<?xf32>, index, index) -> f32
      %z = arith.addf %so_far, %y fastmath<fast> : f32
      scf.yield %z : f32
    }
    cf.switch %c : i1, [default: ^exit(%sum : f32), 0: ^exit(%start : f32)]
  ^exit(%result: f32):
    "demo.return"(%result) {file = #llvm.di_file<"a.c" in "src">} : (f32) -> ()
  }) : () -> ()
}
{-#
  dialect_resources: {builtin: {weights: "0x040000000100000002000000"}}
#-}
