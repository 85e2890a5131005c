func.func @f(%x: f32) {
  // expected-error @+1 {{for successor 0}}
  cf.br ^next(%x : f32)
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{for each of 2 successors}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{other than zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%x: f32, %b: i8) {
  // expected-error @+1 {{for successor 1}}
  cf.switch %b : i8, [default: ^next, 1: ^next(%x : f32)]
^next:
  return
}

// -----

func.func @f(%b: i8) {
  // expected-error @+1 {{the flag's type}}
  "cf.switch"(%b)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi9>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}
