func.func @f() {
  // expected-error @below {{expected an integer type for 1 : i64}}
  %0 = llvm.mlir.constant(1) : f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected the type f64 or i64}}
  %0 = llvm.mlir.constant(1.0) : f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a number, a string, an array or elements as the value}}
  %0 = llvm.mlir.constant(unit) : i1
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a number of type i8 for member 0}}
  %0 = llvm.mlir.constant([1]) : !llvm.struct<(i8)>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected an array of structs}}
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a value for each member of !llvm.struct<(i64)>}}
  %0 = llvm.mlir.constant([[1, 2]]) : !llvm.array<1 x struct<(i64)>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected 2 elements for vector<2xi8>}}
  %0 = llvm.mlir.constant(dense<1> : tensor<3xi8>) : vector<2xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a type made of integers}}
  %0 = llvm.mlir.constant(dense<1> : tensor<2xi8>) : vector<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected one value for all the elements of vector<[2]xi8>}}
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a type that has a zero}}
  %0 = llvm.mlir.zero : !llvm.target<"other">
  return
}
