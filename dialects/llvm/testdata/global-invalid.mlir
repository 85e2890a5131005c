// expected-error @below {{expected a type that can lie in LLVM's memory}}
llvm.mlir.global @g() : !llvm.void

// -----

// expected-error @below {{expected an array of 2 i8 for the string}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// expected-error @below {{expected zero as the value of a common global}}
llvm.mlir.global common @g(1 : i8) : i8

// -----

// expected-error @below {{expected an array as the type of an appending global}}
llvm.mlir.global appending @g() : i8

// -----

// expected-error @below {{expected a power of two as the alignment}}
llvm.mlir.global @g() {alignment = 3} : i8

// -----

// expected-error @below {{expected a type that a global can have}}
llvm.mlir.global @g() : !llvm.target<"other">

// -----

// expected-error @below {{expected no value for a global of a target's type}}
llvm.mlir.global @g(0) : !llvm.target<"spirv.Event">

// -----

// expected-error @below {{expected the initializer to return i8}}
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : i16
  llvm.return %0 : i16
}

// -----

// expected-error @below {{expected a value or an initializer}}
llvm.mlir.global @g(1 : i8) : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @below {{expected an op with no effects in the initializer of a global}}
  %1 = llvm.load %0 : !llvm.ptr -> i8
  llvm.return %1 : i8
}

// -----

// expected-error @below {{expected a linkage other than [appending extern_weak common]}}
llvm.mlir.alias common @a : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// expected-error @below {{expected the initializer to return a pointer}}
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

func.func @f() {
  // expected-error @below {{expected a global or a function named @nowhere}}
  %0 = llvm.mlir.addressof @nowhere : !llvm.ptr
  return
}

// -----

// expected-note @below {{it is here}}
func.func @f() {
  // expected-error @below {{expected one of LLVM's globals or functions}}
  %0 = llvm.mlir.addressof @f : !llvm.ptr
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected @f to be a function or an alias of one}}
  %0 = llvm.dso_local_equivalent @f : !llvm.ptr
  return
}

// -----

// expected-note @below {{the global is here}}
llvm.mlir.global @g() : i8
// expected-error @below {{expected a pointer into address space 0}}
%0 = llvm.mlir.addressof @g : !llvm.ptr<1>

// -----

// expected-note @below {{the function is here}}
llvm.func extern_weak @g()
// expected-error @below {{expected a function that is not extern_weak}}
%0 = llvm.dso_local_equivalent @g : !llvm.ptr

// -----

llvm.func @g() -> !llvm.ptr
// expected-error @below {{expected the resolver to be a function that is defined here}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @g

// -----

llvm.func @g() {
  llvm.return
}
// expected-error @below {{expected the resolver to return a pointer}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @g

// -----

llvm.func @g(%p: !llvm.ptr) -> !llvm.ptr {
  llvm.return %p : !llvm.ptr
}
// expected-error @below {{expected a pointer into address space 0 as the resolver's type}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr<1> @g

// -----

llvm.func @g()
// expected-error @below {{expected @g to be an llvm.func with a body}}
llvm.mlir.global_dtors dtors = [@g], priorities = [1 : i32], data = [#llvm.zero]

// -----

// expected-error @below {{expected a priority and data for each of 0 functions}}
llvm.mlir.global_ctors ctors = [], priorities = [1 : i32], data = []

// -----

llvm.comdat @table {
  // expected-error @below {{expected only llvm.comdat_selector within llvm.comdat}}
  llvm.func @f()
}
