func.func @layer(%x: tensor<3xf32>) -> tensor<3xf32> {
  %shift = arith.constant dense<0.5> : tensor<3xf32>
  %scale = arith.constant dense<[1.0, 2.0, 4.0]> : tensor<3xf32>
  %bias = arith.constant dense_resource<bias> : tensor<3xf32>
  %0 = arith.addf %x, %shift : tensor<3xf32>
  %1 = arith.mulf %0, %scale : tensor<3xf32>
  %2 = arith.addf %1, %bias : tensor<3xf32>
  return %2 : tensor<3xf32>
}

{-#
  dialect_resources: { builtin: { bias: "0x040000000000803F0000004000004040" } }
#-}
