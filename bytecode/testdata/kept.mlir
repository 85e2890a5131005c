#distinct = distinct[0]<"held">
#distinct1 = distinct[1]<"held">
#loc2 = loc("buffer")
#loc3 = loc(unknown)
#loc15 = loc("kept.go":18:31)
#loc16 = loc("kept.go":18:39)
#loc18 = loc("kept.go":20:10)
#loc24 = loc("kept.go":27:19)
#loc25 = loc("kept.go":27:34)
#loc35 = loc("x")
#map = affine_map<(d0)[s0] -> (d0 * 2 + s0)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#set = affine_set<(d0) : (d0 >= 0)>
module @kept attributes {demo.flag} {
  func.func @sum(%arg0: memref<?xf32, strided<[2], offset: ?>, 3> loc("buffer"), %arg1: index loc(unknown)) -> f32 {
    %c0 = arith.constant 0 : index loc(#loc4)
    %c1 = arith.constant 1 : index loc(#loc5)
    %cst = arith.constant -0.000000e+00 : f32 loc(#loc6)
    %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %cst) -> (f32) {
      %1 = memref.load %arg0[%arg2] : memref<?xf32, strided<[2], offset: ?>, 3> loc(#loc8)
      %2 = arith.addf %arg3, %1 fastmath<nnan,ninf> : f32 loc(#loc9)
      scf.yield %2 : f32 loc(#loc39)
    } loc(#loc7)
    return %0 : f32 loc(#loc13)
  } loc(#loc1)
  func.func private @branches(%arg0: i1 loc("kept.go":18:31), %arg1: i32 loc("kept.go":18:39)) -> i32 {
    cf.br ^bb2 loc(#loc17)
  ^bb1(%0: i32 loc("kept.go":20:10)):  // pred: ^bb2
    %1 = arith.addi %0, %2 overflow<nsw> : i32 loc(#loc19)
    return %1 : i32 loc(#loc20)
  ^bb2:  // 2 preds: ^bb0, ^bb2
    %2 = arith.muli %arg1, %arg1 : i32 loc(#loc21)
    cf.cond_br %arg0, ^bb1(%2 : i32), ^bb2 loc(#loc22)
  } loc(#loc14)
  llvm.func @step(%arg0: !llvm.ptr loc("kept.go":27:19), %arg1: i64 loc("kept.go":27:34)) -> !llvm.ptr {
    %0 = llvm.add %arg1, %arg1 overflow<nsw, nuw> : i64 loc(#loc26)
    %1 = llvm.getelementptr inbounds %arg0[%0] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<"node", (i32, ptr)> loc(#loc27)
    llvm.return %1 : !llvm.ptr loc(#loc28)
  } loc(#loc40)
  "demo.graph"() <{mode = "any"}> ({
    %0:2 = "demo.pair"(%1, %0#1) <[1, 2]> : (i8, none) -> (tuple<i1, complex<f16>>, none) loc(#loc30)
    %1 = "demo.single"(%0#0) <{}> : (tuple<i1, complex<f16>>) -> i8 loc(#loc31)
  }, {
  }) : () -> () loc(#loc29)
  "demo.numbers"() {a = -3 : i8, b = -3 : i32, c = -3 : i128, d = 18446744073709551615 : ui64, e = 0 : i0, f = -1 : index, g = true, h = 1.500000e+00 : f8E5M2, i = 1.500000e+00 : bf16, j = 1.500000e+00 : tf32, k = -1.500000e+00 : f64, l = 1.500000e+00 : f80, m = 0.000000e+00 : f128, n = 7 : si7} : () -> () loc(#loc32)
  "demo.elements"() {a = dense<[true, false, true]> : tensor<3xi1>, b = dense<true> : vector<[20]xi1>, c = dense<[[1, -2]]> : tensor<1x2xi4>, d = dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>, e = dense<["a", "b"]> : tensor<2x!demo.string>, f = dense<"s"> : tensor<9x!demo.string>, g = sparse<[[0, 1]], 2.500000e+00> : tensor<4x4xf64>, h = array<i1: true, false>, i = array<f32>, j = dense<> : tensor<0xi32>, k = dense_resource<weights> : tensor<2xi32>, l = dense_resource<absent> : tensor<2xi32>} : () -> () loc(#loc33)
  "demo.others"() {a = @kept::@sum, b = "typed" : i8, c = [unit, {k = "\00\FF"}], d = #map, e = #set, f = #demo.thing<1> : i8, g = #loc35, h = [#distinct, #distinct, #distinct1], i = #llvm.di_expression<[DW_OP_plus_uconst(7), DW_OP_deref]>} : () -> () loc(#loc34)
  "demo.types"() {a = (tensor<*xf16>, memref<*xi8>, memref<*xi8, "far">) -> tensor<?x2xi8, "tag">, b = vector<2x[4]xf64>, c = memref<2x2xi8, #map1>, d = [!quant.any<i8>, !quant.any<u4<1:9>:f16>, !quant.calibrated<f32<-1.000000e+00:2.500000e+00>>, !quant.uniform<i8:f32, 5.000000e-01:-3>, !quant.uniform<u8:f32:1, {5.000000e-01:200,2.500000e-01}>, !quant.uniform<i8:f32:{0:1, 1:2}, {{5.000000e-01:-3, 2.500000e-01}}>]} : () -> () loc(#loc36)
} loc(#loc)
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_file = #llvm.di_file<"kept.c" in "src">
#loc = loc("kept.go":6:1)
#loc1 = loc("kept.go":7:3)
#loc4 = loc("kept.go":8:13)
#loc5 = loc("kept.go":9:12)
#loc6 = loc("sum.go":3:0)
#loc7 = loc("kept.go":11:12)
#loc8 = loc("sum.go":4:2 to :9)
#loc9 = loc("sum.go":4:2 to 5:1)
#loc10 = loc("sum.go":9:1)
#loc11 = loc("sum.go":1:1)
#loc12 = loc("b")
#loc13 = loc("kept.go":16:5)
#loc14 = loc("kept.go":18:3)
#loc17 = loc("kept.go":19:5)
#loc19 = loc("kept.go":21:10)
#loc20 = loc("kept.go":22:5)
#loc21 = loc("kept.go":24:13)
#loc22 = loc("kept.go":25:5)
#loc23 = loc("kept.c":3:1)
#loc26 = loc("kept.go":28:10)
#loc27 = loc("kept.go":29:10)
#loc28 = loc("kept.go":30:5)
#loc29 = loc("kept.go":32:3)
#loc30 = loc("kept.go":33:12)
#loc31 = loc("kept.go":34:10)
#loc32 = loc("kept.go":36:3)
#loc33 = loc("kept.go":38:3)
#loc34 = loc("kept.go":42:3)
#loc36 = loc("kept.go":45:3)
#di_compile_unit = #llvm.di_compile_unit<id = distinct[2]<>, sourceLanguage = DW_LANG_C, file = #di_file, isOptimized = true, emissionKind = Full>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_basic_type, sizeInBits = 64, dwarfAddressSpace = 3>
#loc37 = loc("inner"(#loc10))
#loc38 = loc(fused[#loc11, #loc12])
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_basic_type, #di_derived_type>
#loc39 = loc(callsite(#loc37 at #loc38))
#di_subprogram = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "step", file = #di_file, line = 3, subprogramFlags = Definition, type = #di_subroutine_type>
#loc40 = loc(fused<#di_subprogram>[#loc23])

{-#
  dialect_resources: {
    builtin: {
      weights: "0x080000000100000002000000"
    }
  },
  external_resources: {
    tool: {
      on: true,
      note: "text",
      blob: "0x040000000102"
    }
  }
#-}
