spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> attributes {demo.note} {
  spirv.SpecConstant @flag = true
  spirv.SpecConstant @gain spec_id(3) = 0.5 : f32
  spirv.SpecConstantComposite @gains (@gain, @gain) : vector<2xf32>
  spirv.EXT.SpecConstantCompositeReplicate @many (@gain) : !spirv.array<4 x f32>
  spirv.GlobalVariable @level initializer(@gain) {demo.note} : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @buffer bind(1, 2) : !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>
  spirv.GlobalVariable @id built_in("WorkgroupId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @imported(f32) -> f32 "Const" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "imported", linkage_type = <Import>>}
  spirv.func @main() "None" {
    %one = spirv.Constant 1 : i32
    %buffer = spirv.mlir.addressof @buffer : !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>
    %p = spirv.AccessChain %buffer[%one, %one] : !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %gain = spirv.mlir.referenceof @gain : f32
    %two = spirv.SpecConstantOperation wraps "spirv.IAdd"(%one, %one) : (i32, i32) -> i32
    %v = spirv.FunctionCall @imported(%gain) : (f32) -> f32
    spirv.Store "StorageBuffer" %p, %v : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id, @buffer
  spirv.EntryPoint "Vertex" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

spirv.module Physical64 OpenCL {}

spirv.func @constants() "None" {
  %0 = spirv.Constant false
  %1 = spirv.Constant -3 : si8
  %2 = spirv.Constant 200 : ui8
  %3 = spirv.Constant 1.5 : f16
  %4 = spirv.Constant dense<[1, 2]> : vector<2xi32>
  %5 = spirv.Constant dense<1> : tensor<2x3xi32> : !spirv.array<2 x !spirv.array<3 x i32>>
  %6 = spirv.Constant [1.0 : f32, 2.0 : f32] : !spirv.array<2 x f32>
  %7 = spirv.Constant dense<1> : !spirv.arm.tensor<2xi8>
  %8 = spirv.Constant dense<0.0> : !spirv.coopmatrix<2x2xf32, Subgroup, MatrixAcc>
  %9 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : !spirv.array<2 x vector<2xi32>>
  spirv.Return
}

spirv.func @memory(%v: f32, %shared: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
  %zero = spirv.Constant 0.0 : f32
  %a = spirv.Variable init(%zero) : !spirv.ptr<f32, Function>
  %b = spirv.Variable {demo.note} : !spirv.ptr<f32, Function>
  %0 = spirv.Load "Function" %a : f32
  %1 = spirv.Load "Function" %a ["Volatile|Aligned", 4] {demo.note} : f32
  spirv.Store "Function" %b, %v ["Nontemporal"] : f32
  spirv.CopyMemory "Function" %a, "Function" %b : f32
  spirv.CopyMemory "Function" %a, "Function" %b ["Volatile"], ["Aligned", 4] : f32
  %2 = spirv.AtomicXor <Workgroup> <Acquire|WorkgroupMemory> %shared, %i : !spirv.ptr<i32, Workgroup>
  spirv.Return
}

spirv.func @arithmetic(%x: f32, %i: i32, %v: vector<2xf32>, %s: !spirv.struct<(i32, vector<2xf32>)>) -> f32 "None" {
  %0 = spirv.GL.FClamp %x, %x, %x {demo.note} : f32
  %1 = spirv.GL.SClamp %i, %i, %i : i32
  %2 = spirv.GL.UClamp %i, %i, %i : i32
  %3 = spirv.GL.Fma (%x, %x, %x) : (f32, f32, f32) -> f32
  %4 = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i32)>
  %5 = spirv.ISubBorrow {demo.note} %i, %i : !spirv.struct<(i32, i32)>
  %6 = spirv.SMulExtended %i, %i : !spirv.struct<(i32, i32)>
  %7 = spirv.UMulExtended %i, %i : !spirv.struct<(i32, i32)>
  %8 = spirv.CompositeConstruct %v, %x : (vector<2xf32>, f32) -> vector<3xf32>
  %9 = spirv.CompositeInsert %x, %s[1 : i32, 0 : i32] : f32 into !spirv.struct<(i32, vector<2xf32>)>
  %10 = spirv.CompositeExtract %9[1 : i32, 1 : i32] : !spirv.struct<(i32, vector<2xf32>)>
  spirv.ReturnValue %10 : f32
}

!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>

spirv.func @images(%image: !spirv.sampled_image<!image>, %at: vector<2xf32>, %level: f32) "None" {
  %0 = spirv.ImageSampleImplicitLod %image, %at : !spirv.sampled_image<!image>, vector<2xf32> -> vector<4xf32>
  %1 = spirv.ImageSampleExplicitLod %image, %at ["Lod"], %level : !spirv.sampled_image<!image>, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}

spirv.func @control(%c: i1, %i: i32) "None" {
  %0 = spirv.mlir.selection control(Flatten) -> i32 {
    spirv.BranchConditional %c [1, 3], ^then, ^merge(%i : i32)
  ^then:
    spirv.Switch %i : i32, [
      default: ^merge(%i : i32),
      1: ^other,
      -1: ^merge(%i : i32)
    ]
  ^other:
    spirv.Switch %i : i32, [default: ^merge(%i : i32)]
  ^merge(%r: i32):
    spirv.mlir.merge %r : i32
  }
  spirv.mlir.loop control(Unroll) {
    spirv.Branch ^header
  ^header:
    spirv.BranchConditional %c, ^continue, ^merge
  ^continue:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  spirv.mlir.loop {}
  spirv.Return
}

// -----

spirv.ARM.Graph @copy(%t: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> attributes {entry_point = true} {
  spirv.ARM.GraphOutputs %t : !spirv.arm.tensor<2xi8>
}
spirv.ARM.GraphEntryPoint @copy, @input, @output
