llvm.func @g() {
  llvm.return
}
// expected-note @below {{it is here}}
llvm.mlir.alias external @a : !llvm.func<void ()> {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f() {
  // expected-error @below {{expected @a to be an LLVM function}}
  llvm.call @a() : () -> ()
  llvm.return
}

// -----

func.func @f() {
  // expected-error @below {{expected a function named @nowhere}}
  llvm.call @nowhere() : () -> ()
  return
}

// -----

// expected-note @below {{it is here}}
func.func @f() {
  // expected-error @below {{expected @f to be an LLVM function}}
  llvm.call @f() : () -> ()
  return
}

// -----

func.func @f(%i8: i8) {
  // expected-error @below {{expected a pointer to call}}
  llvm.call %i8() : i8, () -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected no result or one that is not void}}
  %0:2 = llvm.call %p() : !llvm.ptr, () -> (i8, i8)
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected the type of a variadic function as vararg}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i8: i8) {
  // expected-error @below {{expected arguments of the types [i16]}}
  llvm.call %p(%i8) vararg(!llvm.func<void (i16, ...)>) : !llvm.ptr, (i8) -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i8: i8) {
  // expected-error @below {{expected a type for each of 1 values}}
  llvm.call %p() ["a"(%i8 : i8, i8)] : !llvm.ptr, () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a callee, or else a pointer as the first operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  return
}

// -----

func.func @f(%i1: i1) {
  // expected-error @below {{expected a tag for each of 1 bundles}}
  "llvm.intr.assume"(%i1) <{op_bundle_sizes = array<i32: 0>}> : (i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a name that begins with "llvm."}}
  llvm.call_intrinsic "sqrt"() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected none, notail or tail as the kind of tail call}}
  llvm.inline_asm tail_call_kind = <musttail> "nop", "" : () -> ()
  return
}

// -----

llvm.func @g(...)
llvm.func @f() {
  // expected-error @below {{expected vararg(!llvm.func<void (...)>), as the callee is variadic}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

// expected-note @below {{the callee is here}}
llvm.func @g() -> i8
llvm.func @f() {
  // expected-error @below {{expected results of the types [i8]}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

// expected-note @below {{the callee is here}}
llvm.func @g(i8)
llvm.func @h() {
  // expected-error @below {{expected arguments of the types [i8]}}
  llvm.call @g() : () -> ()
  llvm.return
}
