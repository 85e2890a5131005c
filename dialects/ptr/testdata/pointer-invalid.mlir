// expected-error @below {{in the data layout for !ptr.ptr<#ptr.generic_space>: expected a #ptr.spec}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!ptr.ptr<#ptr.generic_space> = 32>} {}

// -----

// expected-error @below {{expected each number of bits to make whole bytes}}
"demo.op"() {a = #ptr.spec<size = 33, abi = 32, preferred = 64>} : () -> ()

// -----

// expected-error @below {{expected a preferred alignment of at least 32}}
"demo.op"() {a = #ptr.spec<size = 32, abi = 32, preferred = 16>} : () -> ()

// -----

// expected-error @below {{expected a type that has more than an address}}
func.func private @f(!ptr.ptr_metadata<!ptr.ptr<#ptr.generic_space>>)

// -----

func.func @f(%m4xf32: memref<4xf32>) {
  // expected-error @below {{expected one memory space}}
  %0 = ptr.to_ptr %m4xf32 : memref<4xf32> -> !ptr.ptr<#ptr.generic_space>
  return
}

// -----

func.func @f(%ptr: !ptr.ptr<#ptr.generic_space>) {
  // expected-error @below {{expected a !ptr.ptr on one side only}}
  %0 = ptr.from_ptr %ptr : !ptr.ptr<#ptr.generic_space> -> !ptr.ptr<#ptr.generic_space>
  return
}

// -----

func.func @f(%v4xptr: vector<4x!ptr.ptr<#ptr.generic_space>>, %v2xi32: vector<2xi32>) {
  // expected-error @below {{expected pointers and numbers of one kind and shape}}
  %0 = ptr.ptr_add %v4xptr, %v2xi32 : vector<4x!ptr.ptr<#ptr.generic_space>>, vector<2xi32>
  return
}

// -----

func.func @f(%v2xptr: vector<2x!ptr.ptr<#ptr.generic_space>>) {
  // expected-error @below {{expected all operands and results to have the same shape}}
  %0 = ptr.ptr_diff %v2xptr, %v2xptr : vector<2x!ptr.ptr<#ptr.generic_space>> -> i32
  return
}

// -----

func.func @f(%low: !ptr.ptr<#llvm.address_space<1>>) {
  // expected-error @below {{expected a type that can be accessed so in #llvm.address_space<1>}}
  %0 = ptr.load %low : !ptr.ptr<#llvm.address_space<1>> -> index
  return
}

// -----

func.func @f(%ptr: !ptr.ptr<#ptr.generic_space>) {
  // expected-error @below {{expected a power of two as the alignment}}
  %0 = ptr.load %ptr alignment = 3 : !ptr.ptr<#ptr.generic_space> -> i8
  return
}

// -----

func.func @f(%ptr: !ptr.ptr<#ptr.generic_space>) {
  // expected-error @below {{expected an alignment, as the access is atomic}}
  %0 = ptr.load %ptr atomic acquire : !ptr.ptr<#ptr.generic_space> -> i8
  return
}

// -----

func.func @f(%i8: i8, %ptr: !ptr.ptr<#ptr.generic_space>) {
  // expected-error @below {{expected an ordering other than acquire and acq_rel}}
  ptr.store %i8, %ptr atomic acquire alignment = 1 : i8, !ptr.ptr<#ptr.generic_space>
  return
}

// -----

func.func @alignment(%p: !ptr.ptr<#ptr.generic_space>) {
  // expected-error @below {{expected a power of two as the alignment, found "wide"}}
  %0 = "ptr.load"(%p) <{alignment = ["wide"]}> : (!ptr.ptr<#ptr.generic_space>) -> i32
  return
}

// -----

func.func @flag(%p: !ptr.ptr<#ptr.generic_space>) {
  // expected-error @below {{nontemporal to be unit or a boolean}}
  %0 = "ptr.load"(%p) <{nontemporal = 7 : i8}> : (!ptr.ptr<#ptr.generic_space>) -> i32
  return
}
