func.func @f(%i8: i8) {
  // expected-error @below {{expected a case of ICmpPredicate (eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge)}}
  %0 = llvm.icmp "same" %i8, %i8 : i8
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected a type that can lie in memory}}
  %0 = llvm.alloca %i32 x !llvm.target<"other"> : (i32) -> !llvm.ptr
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i32: i32) {
  // expected-error @below {{expected index 1 to be a constant that names a member of !llvm.struct<(i8, array<2 x f32>)}}
  %0 = llvm.getelementptr %p[0, %i32] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)>
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected a struct, an array or a vector for index 2}}
  %0 = llvm.getelementptr %p[0, 0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)>
  return
}

// -----

func.func @f(%pair: !llvm.struct<(i8, array<2 x f32>)>) {
  %0 = llvm.extractvalue %pair[1, 2] : !llvm.struct<(i8, array<2 x f32>)>
  // expected-error @below {{expected a position within !llvm.array<2 x f32>}}
  return
}

// -----

func.func @f(%pair: !llvm.struct<(i8, array<2 x f32>)>) {
  // expected-error @below {{expected i8, the type at [0] in !llvm.struct<(i8, array<2 x f32>)>}}
  %0 = "llvm.extractvalue"(%pair) <{position = array<i64: 0>}> : (!llvm.struct<(i8, array<2 x f32>)>) -> i16
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected a result wider than i32}}
  %0 = llvm.sext %i32 : i32 to i32
  return
}

// -----

func.func @f(%v2xi8: vector<2xi8>) {
  // expected-error @below {{expected two integers or two vectors of one length}}
  %0 = llvm.zext %v2xi8 : vector<2xi8> to i32
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected pointers on both sides or on neither}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected pointers into one address space}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  return
}

// -----

func.func @f(%f32: f32) {
  // expected-error @below {{expected a struct of two f32 as the result}}
  %0 = llvm.intr.sincos(%f32) : (f32) -> !llvm.struct<(f32)>
  return
}

// -----

func.func @f(%v2xp: vector<2x!llvm.ptr>, %v2xi1: vector<2xi1>) {
  // expected-error @below {{expected a pointer for each element of vector<4xi8>}}
  %0 = llvm.intr.masked.gather %v2xp, %v2xi1 {alignment = 1 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>) -> vector<4xi8>
  return
}

// -----

func.func @f(%v4xi8: vector<4xi8>) {
  // expected-error @below {{expected a scalable source for a scalable result}}
  %0 = llvm.intr.vector.extract %v4xi8[0] : vector<[2]xi8> from vector<4xi8>
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected an ordering other than release and acq_rel}}
  %0 = llvm.load %p atomic release {alignment = 8} : !llvm.ptr -> i8
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected an alignment, as the access is atomic}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i8
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected a pointer as a result that is dereferenceable}}
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i8
  return
}

// -----

func.func @f(%i24: i24, %p: !llvm.ptr) {
  // expected-error @below {{expected an integer, a float or a pointer whose size in bytes is a power of two}}
  llvm.store %i24, %p atomic release {alignment = 8} : i24, !llvm.ptr
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i8: i8) {
  // expected-error @below {{expected a float or a fixed vector of floats for fadd}}
  %0 = llvm.atomicrmw fadd %p, %i8 monotonic : !llvm.ptr, i8
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i8: i8) {
  // expected-error @below {{expected an ordering at least as strong as monotonic}}
  %0 = llvm.atomicrmw add %p, %i8 unordered : !llvm.ptr, i8
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i8: i8) {
  // expected-error @below {{expected an ordering on failure that releases nothing}}
  %0 = llvm.cmpxchg %p, %i8, %i8 acq_rel release : !llvm.ptr, i8
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected an ordering at least as strong as acquire}}
  llvm.fence monotonic
  return
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[24, 32, 32]> : vector<3xi64>>} {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @below {{expected an integer, a float or a pointer whose size in bytes is a power of two}}
  llvm.store %0, %0 atomic release {alignment = 8} : !llvm.ptr, !llvm.ptr
}

// -----

func.func @f(%i8: i8) {
  // expected-error @below {{expected the property roundingmode to be an integer attribute of i64 that is a value of Ro}}
  %0 = "llvm.intr.experimental.constrained.sitofp"(%i8) <{fpExceptionBehavior = 0, roundingmode = -1}> : (i8) -> f32
  return
}

// -----

func.func @f(%i32: i32) {
  // expected-error @below {{expected the property alignment to be an integer attribute of i64}}
  %0 = llvm.alloca %i32 x i8 {alignment = "a"} : (i32) -> !llvm.ptr
  return
}

// -----

// expected-error @below {{llvm.mlir.global is given the attribute "linkage" twice}}
llvm.mlir.global @g() {linkage = #llvm.linkage<weak>} : i8

// -----

// expected-error @below {{llvm.func is given the attribute "function_type" twice}}
llvm.func @g() attributes {function_type = i8}
