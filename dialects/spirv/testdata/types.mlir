spirv.func @arrays(!spirv.array<2x!spirv.array<3 x f16, stride = 2>>, !spirv.rtarray<i8>, !spirv.rtarray<vector<2xi32>, stride=8>) "None"
spirv.func @matrices(!spirv.matrix<2 x vector<3xf32>>, !spirv.coopmatrix<4x8xi8, Workgroup, MatrixB>) "None"
spirv.func @tensors(!spirv.arm.tensor<*xi8>, !spirv.arm.tensor<?x?xf32>, !spirv.arm.tensor<5xi1>) "None"
spirv.func @images(!spirv.sampled_image<!spirv.image<i32, Cube, IsDepth, Arrayed, MultiSampled, NeedSampler, R8ui>>) "None"
spirv.func @structs(
    !spirv.struct<()>,
    !spirv.struct<(f32 [0, MatrixStride=16, ColMajor], i32 [16]), CPacked, Block>,
    !spirv.struct<(f32 [NonReadable], i32)>,
    !spirv.struct<empty, ()>,
    !spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, Uniform>)>) "None"

spirv.func @interface(
    f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2), Uniform>},
    !spirv.ptr<f32, Uniform> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 3)>},
    !spirv.ptr<f32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Restrict>}) "Inline|Pure"

module attributes {
  demo.vendor = #spirv.target_env<#spirv.vce<v1.1, [], []>, Intel, #spirv.resource_limits<>>,
  demo.kind = #spirv.target_env<#spirv.vce<v1.1, [], []>, ARM:CPU, #spirv.resource_limits<>>,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int8], [SPV_KHR_8bit_storage]>,
      api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<subgroup_size = 64>>
} {}
