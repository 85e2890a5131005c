// expected-error @below {{expected at most one result}}
llvm.func @f() -> (i8, i8)

// -----

// expected-error @below {{expected a signature of types that LLVM has}}
llvm.func @f(index)

// -----

// expected-error @below {{expected a function with no body to be external or extern_weak}}
llvm.func internal @f()

// -----

// expected-error @below {{expected a linkage other than [common]}}
llvm.func common @f() {
  llvm.return
}

// -----

// expected-error @below {{expected no_inline or always_inline}}
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// expected-error @below {{expected no_inline beside optimize_none}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-error @below {{expected @nowhere::@any to be an llvm.comdat_selector}}
llvm.func @f() comdat(@nowhere::@any)

// -----

// expected-note @below {{the function is here}}
llvm.func @f() -> i8 {
  // expected-error @below {{expected to return [i8]}}
  llvm.return
}

// -----

// expected-error @below {{expected llvm.nonnull on a llvm.PtrType}}
llvm.func @f(i8 {llvm.nonnull})

// -----

// expected-error @below {{expected llvm.byval to be a type attribute}}
llvm.func @f(!llvm.ptr {llvm.byval = 1})

// -----

// expected-error @below {{expected llvm.signext on an integer}}
llvm.func @f(f32 {llvm.signext})

// -----

// expected-error @below {{expected llvm.nocapture on an argument}}
llvm.func @f() -> (!llvm.ptr {llvm.nocapture})
