func.func private @plain(!quant.any<i4>, !quant.any<u8<1:200>:bf16>, !quant.calibrated<f32<-0.25:6.0>>)
func.func private @uniform(!quant.uniform<ui16:f32, 0.125:-3>, !quant.uniform<i8<-127:127>:f16:1, {0.5, 0.3:7}>)
func.func @blocks(%x: tensor<2x6xf32>) {
  %0 = quant.qcast %x : tensor<2x6xf32> to tensor<2x6x!quant.uniform<i8:f32:{0:1, 1:3}, {{0.1:1, 2.0}, {3.0, 4.0:-1}}>>
  return
}

// -----

"demo.op"() : () -> !quant.uniform<u8:f32:{0:1, 1:2}, {{0.5:200, 0.25}}>
