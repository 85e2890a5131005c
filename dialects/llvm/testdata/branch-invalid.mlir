func.func @f(%i1: i1) {
  // expected-error @below {{expected a weight that is not zero}}
  llvm.cond_br %i1 weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%i1: i1) {
  // expected-error @below {{expected a weight for each of 2 successors}}
  llvm.cond_br %i1 weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%i8: i8) {
  // expected-error @below {{expected 0 values for successor 0, one for each of its arguments}}
  llvm.br ^end(%i8 : i8)
^end:
  return
}

// -----

func.func @f(%i8: i8) {
  // expected-error @below {{expected a value for each of 1 cases}}
  "llvm.switch"(%i8)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}

// -----

// expected-note @below {{the function is here}}
llvm.func @f() {
  // expected-error @below {{expected a block with the tag 1 in @f}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-note @below {{it is first here}}
  llvm.blocktag <id = 1>
  // expected-error @below {{expected each tag once in a function}}
  llvm.blocktag <id = 1>
  llvm.return
}
