// expected-error @below {{expected a length of at least 1}}
spirv.func @f(!spirv.array<0 x f32>) "None"

// -----

// expected-error @below {{expected an integer type of 1, 8, 16, 32 or 64 bits}}
spirv.func @f(!spirv.rtarray<i4>) "None"

// -----

// expected-error @below {{expected a stride of at least 1}}
spirv.func @f(!spirv.rtarray<i8, stride=0>) "None"

// -----

// expected-error @below {{expected a vector of one dimension and at most 4 elements}}
spirv.func @f(!spirv.ptr<vector<8xf32>, Input>) "None"

// -----

// expected-error @below {{expected the parameter columns to be one with value 2, 3 or 4}}
spirv.func @f(!spirv.matrix<5 x vector<2xf32>>) "None"

// -----

// expected-error @below {{expected dimensions that are all positive or all dynamic}}
spirv.func @f(!spirv.arm.tensor<2x?xi8>) "None"

// -----

// expected-error @below {{expected an offset for every member or for none}}
spirv.func @f(!spirv.struct<(i8 [0], i8)>) "None"

// -----

// expected-error @below {{expected a body for struct lost, since this is not within it}}
spirv.func @f(!spirv.struct<lost>) "None"

// -----

// expected-error @below {{expected an image that can be sampled}}
spirv.func @f(!spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>>) "None"

// -----

// expected-error @below {{expected argument 0, which leads to a physical buffer, to be decorated Aliased or Restrict}}
spirv.func @f(!spirv.ptr<f32, PhysicalStorageBuffer>) "None"

// -----

// expected-error @below {{expected a storage class in spirv.interface_var_abi only on a scalar}}
spirv.func @f(vector<2xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Input>}) "None"

// -----

// expected-error @below {{expected a #spirv.target_env as spirv.target_env}}
module attributes {spirv.target_env = 1} {}

// -----

spirv.module Logical Simple {
// expected-error @below {{expected a function with no body to have the linkage Import}}
spirv.func @f() "None"
}

// -----

spirv.module Logical Simple {
// expected-error @below {{expected only ops of dialect spirv in a spirv.module}}
"demo.op"() : () -> ()
}

// -----

spirv.module Logical Simple {
// expected-error @below {{expected @missing to name a spirv.func}}
spirv.EntryPoint "Vertex" @missing
}

// -----

// expected-error @below {{expected a pointer into other than Generic or Function}}
spirv.GlobalVariable @v : !spirv.ptr<f32, Function>

// -----

// expected-error @below {{expected a scalar of SPIR-V as the default value}}
spirv.SpecConstant @c = 1 : i4

// -----

spirv.SpecConstant @c = 1 : i32
// expected-error @below {{expected constituent 0 to be of type f32}}
spirv.SpecConstantComposite @d (@c, @c) : vector<2xf32>

// -----

// expected-error @below {{expected only !spirv.arm.tensor in the signature}}
spirv.ARM.Graph @g(i8) -> !spirv.arm.tensor<2xi8>

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected @missing to name a spirv.GlobalVariable}}
  %0 = spirv.mlir.addressof @missing : !spirv.ptr<f32, Input>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected @missing to name a spirv.func}}
  spirv.FunctionCall @missing() : () -> ()
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected a value with the 2 scalars of the arrays, of type i32}}
  %0 = spirv.Constant dense<1> : tensor<3xi32> : !spirv.array<2 x i32>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected a value of one of the types [f32]}}
  %0 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  %x = spirv.Undef : i32
  // expected-error @below {{expected a constant as operand 0 of spirv.Not}}
  %0 = spirv.SpecConstantOperation wraps "spirv.Not"(%x) : (i32) -> i32
  spirv.Return
}

// -----

spirv.func @f(%x: f32) "None" {
  // expected-error @below {{expected a constant or the address of a global variable as the initializer}}
  %0 = spirv.Variable init(%x) : !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<f32, Input>) "None" {
  // expected-error @below {{expected alignment if and only if memory_access has Aligned}}
  %0 = spirv.Load "Input" %p {alignment = 4 : i32} : f32
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<!spirv.struct<(i8)>, Input>, %i: i32) "None" {
  // expected-error @below {{expected an integer spirv.Constant as the index into !spirv.struct<(i8)>}}
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(i8)>, Input>, i32 -> !spirv.ptr<i8, Input>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected at most one ordering of memory}}
  spirv.MemoryBarrier <Device>, <Acquire|Release>
  spirv.Return
}

// -----

spirv.func @f(%v: vector<2xf32>) "None" {
  // expected-error @below {{expected an index below 2 into vector<2xf32>}}
  %0 = spirv.CompositeExtract %v[2 : i32] : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @f(%v: vector<2xf32>) "None" {
  // expected-error @below {{expected 3 constituent(s)}}
  %0 = spirv.CompositeConstruct %v : (vector<2xf32>) -> vector<3xf32>
  spirv.Return
}

// -----

spirv.func @f(%v: vector<2xf32>) "None" {
  // expected-error @below {{expected each selector to be below 4 or 0xffffffff}}
  %0 = spirv.VectorShuffle [0 : i32, 4 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  spirv.Return
}

// -----

spirv.func @f(%x: f32) "None" {
  // expected-error @below {{expected types of one size}}
  %0 = spirv.Bitcast %x : f32 to i64
  spirv.Return
}

// -----

spirv.func @f(%x: i32) "None" {
  // expected-error @below {{expected elements of different widths}}
  %0 = spirv.SConvert %x : i32 to si32
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<f32, Input>) "None" {
  // expected-error @below {{expected a pointer into Workgroup, CrossWorkgroup or Function}}
  %0 = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Input> to !spirv.ptr<f32, Generic>
  spirv.Return
}

// -----

spirv.func @f(%x: i32) "None" {
  // expected-error @below {{expected the second member to be of type i32}}
  %0 = spirv.IAddCarry %x, %x : !spirv.struct<(i32, i8)>
  spirv.Return
}

// -----

spirv.func @f(%x: i32) "None" {
  // expected-error @below {{expected a format if and only if the factors are packed into integers}}
  %0 = spirv.SDot %x, %x : i32 -> i32
  spirv.Return
}

// -----

spirv.func @f(%x: f32, %v: vector<2xi32>) "None" {
  // expected-error @below {{expected an exponent for each element of f32}}
  %0 = spirv.GL.Ldexp %x : f32, %v : vector<2xi32> -> f32
  spirv.Return
}

// -----

spirv.func @f(%m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  // expected-error @below {{expected the result to be 2x3 of f32}}
  %0 = spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  spirv.Return
}

// -----

spirv.func @f(%m: !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA>) "None" {
  // expected-error @below {{expected operand 1 to have the use MatrixB}}
  %0 = spirv.KHR.CooperativeMatrixMulAdd %m, %m, %m : !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA>, !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA> -> !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected the execution scope Workgroup or Subgroup}}
  %0 = spirv.GroupNonUniformElect <Device> : i1
  spirv.Return
}

// -----

spirv.func @f(%x: i32) "None" {
  // expected-error @below {{expected a cluster size with ClusteredReduce}}
  %0 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %x : i32 -> i32
  spirv.Return
}

// -----

spirv.func @f(%x: i32) "None" {
  // expected-error @below {{expected a constant as the ID, before SPIR-V 1.5}}
  %0 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %x : i32, i32
  spirv.Return
}

// -----

spirv.func @f(%i: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, %x: f32) "None" {
  // expected-error @below {{expected Lod only on an op that samples with ExplicitLod}}
  %0 = spirv.ImageSampleImplicitLod %i, %x ["Lod"], %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, f32, f32 -> vector<4xf32>
  spirv.Return
}

// -----

spirv.func @f(%i: !spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>) "None" {
  // expected-error @below {{expected a result of 3 component(s)}}
  %0 = spirv.ImageQuerySize %i : !spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8> -> vector<2xi32>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected a header block before the merge block}}
  spirv.mlir.selection {
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected an entry, a header and a continue block before the merge block}}
  spirv.mlir.loop {
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f(%c: i1) "None" {
  // expected-error @below {{expected two branch weights that are not both zero}}
  spirv.BranchConditional %c [0, 0], ^end, ^end
^end:
  spirv.Return
}

// -----

// expected-note @below {{the results are declared here}}
spirv.func @f(%x: i32) "None" {
  // expected-error @below {{expected operands of types []}}
  spirv.ReturnValue %x : i32
^end:
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{expected a block that cannot be reached}}
  spirv.Unreachable
^end:
  spirv.Return
}
