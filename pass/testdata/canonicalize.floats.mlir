// Only -0 is the identity of addition.
func.func @zeros(%x: f32) -> (f32, f32, f32, f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %plus : f32
  %1 = arith.addf %x, %minus : f32
  %2 = arith.mulf %x, %plus : f32
  %3 = arith.minimumf %plus, %minus : f32
  %4 = arith.subf %minus, %plus : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

func.func @nans(%x: f16) -> (f16, f16, f16, i1, i1, i8) {
  %nan = arith.constant 0x7E01 : f16
  %inf = arith.constant 0x7C00 : f16
  %0 = arith.subf %inf, %inf : f16
  %1 = arith.maximumf %inf, %nan : f16
  %2 = arith.maxnumf %x, %nan : f16
  %3 = arith.cmpf une, %x, %nan : f16
  %4 = arith.cmpf oeq, %x, %x : f16
  %5 = arith.fptosi %nan : f16 to i8
  return %0, %1, %2, %3, %4, %5 : f16, f16, f16, i1, i1, i8
}

func.func @conversions(%n: i16) -> (f32, f32, bf16, i8, i1, i1) {
  %tenth = arith.constant 0.1 : f64
  %half = arith.constant 2.5 : f64
  %odd = arith.constant 257 : i32
  %0 = arith.truncf %tenth : f64 to f32
  %1 = arith.truncf %half : f64 to f32
  %2 = arith.sitofp %odd : i32 to bf16
  %3 = arith.fptoui %half : f64 to i8
  %f = arith.sitofp %n : i16 to f64
  %4 = arith.cmpf olt, %f, %half : f64
  %5 = arith.cmpf oeq, %f, %half : f64
  return %0, %1, %2, %3, %4, %5 : f32, f32, bf16, i8, i1, i1
}
