func.func @f(%n: i32) {
  // expected-error @+1 {{between index and an integer}}
  %0 = index.casts %n : i32 to i64
  return
}
