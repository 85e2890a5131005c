func.func @f(%buffer: memref<4xf32, #ptr.generic_space>) {
  %0 = ptr.to_ptr %buffer : memref<4xf32, #ptr.generic_space> -> !ptr.ptr<#ptr.generic_space>
  %1 = ptr.get_metadata %buffer : memref<4xf32, #ptr.generic_space>
  %2 = ptr.from_ptr %0 metadata %1 : !ptr.ptr<#ptr.generic_space> -> memref<4xf32, #ptr.generic_space>
  return
}

// -----

func.func @f(%ptr: !ptr.ptr<#ptr.generic_space>, %i32: i32, %v2xi32: vector<2xi32>) {
  %0 = ptr.ptr_add %ptr, %i32 : !ptr.ptr<#ptr.generic_space>, i32
  %1 = ptr.ptr_add nuw %ptr, %v2xi32 : !ptr.ptr<#ptr.generic_space>, vector<2xi32>
  %2 = ptr.ptr_add %1, %v2xi32 : vector<2x!ptr.ptr<#ptr.generic_space>>, vector<2xi32>
  %3 = ptr.ptr_diff %1, %2 : vector<2x!ptr.ptr<#ptr.generic_space>> -> vector<2xi32>
  return
}

// -----

func.func @f(%low: !ptr.ptr<#llvm.address_space<1>>, %idx: index, %ptr: !ptr.ptr<#ptr.generic_space>, %v2xptr: vector<2x!ptr.ptr<#ptr.generic_space>>, %v2xi1: vector<2xi1>, %v2xi8: vector<2xi8>) {
  %0 = ptr.load %low atomic acquire alignment = 4 : !ptr.ptr<#llvm.address_space<1>> -> i32
  ptr.store volatile %idx, %ptr : index, !ptr.ptr<#ptr.generic_space>
  %1 = ptr.gather %v2xptr, %v2xi1, %v2xi8 : vector<2x!ptr.ptr<#ptr.generic_space>> -> vector<2xi8>
  return
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!ptr.ptr<#ptr.generic_space> = #ptr.spec<size = 32, abi = 32, preferred = 64>, !ptr.ptr<#llvm.address_space<1>> = #ptr.spec<size = 64, abi = 8, preferred = 8, index = 32>>} {}

// -----

llvm.func @f(!ptr.ptr<#llvm.address_space<1>>)

// -----

func.func @f(%low: !ptr.ptr<#llvm.address_space<1>>, %v2xi1: vector<2xi1>, %v2xi8: vector<2xi8>, %ptr: !ptr.ptr<#ptr.generic_space>, %v2xptr: vector<2x!ptr.ptr<#ptr.generic_space>>) {
  %0 = ptr.masked_load %low, %v2xi1, %v2xi8 : !ptr.ptr<#llvm.address_space<1>> -> vector<2xi8>
  ptr.masked_store %v2xi8, %ptr, %v2xi1 alignment = 2 : vector<2xi8>, !ptr.ptr<#ptr.generic_space>
  ptr.scatter %v2xi8, %v2xptr, %v2xi1 : vector<2xi8>, vector<2x!ptr.ptr<#ptr.generic_space>>
  return
}

// -----

// Native numbers may be given as integers of any type.
func.func @converted(%p: !ptr.ptr<#ptr.generic_space>) {
  %0 = "ptr.load"(%p) <{alignment = [4 : i8], ordering = 2 : index}> : (!ptr.ptr<#ptr.generic_space>) -> i32
  return
}
