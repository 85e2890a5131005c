func.func @functions() -> (f32, f64, f16, vector<2xf32>, i1, i8, i32, f32, f16) {
  %a = arith.constant 2.25 : f32
  %b = arith.constant 8.0 : f64
  %h = arith.constant -2.5 : f16
  %v = arith.constant dense<[1.5, -2.5]> : vector<2xf32>
  %i = arith.constant 12 : i8
  %three = arith.constant 3 : i32
  %minus = arith.constant -1.0 : f32
  %0 = math.sqrt %a : f32
  %1 = math.log2 %b : f64
  %2 = math.round %h : f16
  %3 = math.roundeven %v : vector<2xf32>
  %4 = math.isnan %a : f32
  %5 = math.ctlz %i : i8
  %6 = math.ipowi %three, %three : i32
  %7 = math.log %minus : f32
  %8 = math.sin %h : f16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : f32, f64, f16, vector<2xf32>, i1, i8, i32, f32, f16
}

func.func @parts(%x: f32, %y: f32, %bits: i64) -> (f32, f32, f32, f64) {
  %z = complex.create %x, %y : complex<f32>
  %once = complex.conj %z : complex<f32>
  %twice = complex.conj %once : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %c = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %0 = complex.im %twice : complex<f32>
  %1 = complex.re %negated : complex<f32>
  %2 = complex.im %c : complex<f32>
  %cast = complex.bitcast %bits : i64 to complex<f32>
  %3 = complex.bitcast %cast : complex<f32> to f64
  return %0, %1, %2, %3 : f32, f32, f32, f64
}

llvm.func @members(%x: i32, %y: i32) -> i32 {
  %0 = llvm.mlir.zero : !llvm.struct<(i32, array<2 x i32>)>
  %1 = llvm.insertvalue %x, %0[0] : !llvm.struct<(i32, array<2 x i32>)>
  %2 = llvm.insertvalue %y, %1[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  %3 = llvm.extractvalue %2[0] : !llvm.struct<(i32, array<2 x i32>)>
  %4 = llvm.bitcast %3 : i32 to f32
  %5 = llvm.bitcast %4 : f32 to i32
  llvm.return %5 : i32
}
