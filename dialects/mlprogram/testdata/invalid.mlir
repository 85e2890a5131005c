// expected-error @+1 {{a first value}}
ml_program.global private @g : i32

// -----

ml_program.global private @g(1 : i32) : i32
ml_program.func @f(%x: i32) {
// expected-error @+1 {{to be mutable}}
  ml_program.global_store @g = %x : i32
  ml_program.return
}
