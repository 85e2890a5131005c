func.func @main() attributes {demo.uses = [@library::@used]} {
  call @helper() : () -> ()
  return
}
func.func private @helper()
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
module @library {
  func.func nested @used() {
    call @inner() : () -> ()
    return
  }
  func.func private @inner()
  func.func nested @unused()
}
module @forgotten attributes {sym_visibility = "private"} {
  func.func private @lost()
}
