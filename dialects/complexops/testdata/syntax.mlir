%0 = complex.constant [0.5 : f32, -2.0 : f32] : complex<f32>
%1 = complex.bitcast %0 : complex<f32> to i64
%2 = complex.bitcast %1 : i64 to complex<f32>
"demo.use"(%2) {half = #complex.number<:f16 0.1, -3.0>, wide = #complex.number<:f64 1.0e300, 0.0> : complex<f64>} : (complex<f32>) -> ()
