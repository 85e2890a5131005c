// expected-error @+1 {{a range that rises}}
!q = !quant.uniform<i8<5:5>:f32, 1.0>

// -----

// expected-error @+1 {{that f16 can hold}}
!q = !quant.uniform<i8:f16, 1.0e9>

// -----

// expected-error @+1 {{1 to 32 bits}}
!q = !quant.any<u40>

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{one for each scale}}
  %0 = quant.qcast %x : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
  return
}

// -----

func.func @f(%x: f64) {
  // expected-error @+1 {{the expressed type f32}}
  %0 = quant.qcast %x : f64 to !quant.uniform<i8:f32, 1.0>
  return
}
