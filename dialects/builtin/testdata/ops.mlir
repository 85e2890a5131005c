module @outer attributes {demo.flag, sym_visibility = "private"} {
  module {}
  %a, %b = unrealized_conversion_cast to i32, f32 {demo.note}
  %c = builtin.unrealized_conversion_cast %a, %b : i32, f32 to tuple<i32, f32>
}

// -----

"demo.op"() {empty = array<i0>} : () -> ()
