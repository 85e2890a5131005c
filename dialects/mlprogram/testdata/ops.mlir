ml_program.global private mutable @count : i32
ml_program.global public @limit(9 : i32) : i32
ml_program.func @read() -> i32 {
  %0 = ml_program.global_load_const @limit : i32
  ml_program.return %0 : i32
}
ml_program.subgraph @bump() -> i32 {
  %v, %t = ml_program.global_load_graph @count ordering(() -> !ml_program.token) : i32
  %u = ml_program.global_store_graph @count = %v ordering(%t -> !ml_program.token) : i32
  ml_program.output %v : i32
}
