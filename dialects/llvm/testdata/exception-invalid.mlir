llvm.func @f() {
  // expected-error @below {{expected llvm.landingpad at the start of the block after unwind}}
  llvm.invoke @f() to ^done unwind ^done : () -> ()
^done:
  llvm.return
}

// -----

// expected-note @below {{the function is here}}
llvm.func @f() {
  // expected-error @below {{expected the function to have a personality}}
  %0 = llvm.landingpad cleanup : i8
  llvm.return
}

// -----

func.func @f() {
  // expected-error @below {{expected a clause or cleanup}}
  %0 = llvm.landingpad : i8
  return
}

// -----

// expected-note @below {{its value is from here}}
func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected clause 0 to catch null or the address of a global}}
  %0 = llvm.landingpad (catch %p : !llvm.ptr) : i8
  return
}

// -----

// expected-error @below {{expected the function's exceptions all to be i8}}
llvm.func @f(%x: i16) attributes {personality = @f} {
  %0 = llvm.landingpad cleanup : i8
  // expected-note @below {{that one is here}}
  llvm.resume %x : i16
}
