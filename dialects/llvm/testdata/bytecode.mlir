// Each attribute that has an encoding in bytecode, with every parameter that it stores.
#file = #llvm.di_file<"a.c" in "src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#space = #llvm.di_namespace<name = "space", scope = #file, exportSymbols = true>
#range = #llvm.di_subrange<count = 1, lowerBound = 2, upperBound = 3, stride = 4>
#member = #llvm.di_derived_type<tag = DW_TAG_member, name = "m", baseType = #int, sizeInBits = 8, alignInBits = 16, offsetInBits = 24, dwarfAddressSpace = 0, extraData = #range>
#one = #llvm.di_expression<[DW_OP_deref]>
#two = #llvm.di_expression<[DW_OP_LLVM_fragment(8, 16), DW_OP_deref]>
#three = #llvm.di_expression<[DW_OP_plus_uconst(3)]>
#struct = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "s", file = #file, line = 5, scope = #space, baseType = #int, flags = Public,
  sizeInBits = 64, alignInBits = 32, dataLocation = #one, rank = #two, allocated = #three, associated = #llvm.di_expression<>, elements = #member, #range>
#global = #llvm.di_global_variable<scope = #space, name = "g", linkageName = "_g", file = #file, line = 6, type = #struct, isLocalToUnit = true, alignInBits = 8>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, file = #file, line = 7, name = "i", elements = #global>
#sub = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #space, name = "f", linkageName = "_f", file = #file, line = 8, scopeLine = 9,
  subprogramFlags = Definition, type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #int, #struct>, retainedNodes = #import>
#block = #llvm.di_lexical_block<scope = #sub, file = #file, line = 10, column = 11>
"demo.op"() {
  a = #llvm.di_global_variable_expression<var = #global, expr = #one>,
  b = #llvm.di_label<scope = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 12>, name = "l", file = #file, line = 13>,
  c = #llvm.di_local_variable<scope = #block, name = "v", file = #file, line = 14, arg = 2, alignInBits = 16, type = #int, flags = Artificial>,
  d = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>,
  e = #llvm.di_subprogram<name = "noted", annotations = #llvm.di_annotation<name = "k", value = "v">>,
  f = #llvm.loop_annotation<disableNonforced = true, vectorize = <disable = true>, interleave = <count = 2 : i32>, unroll = <full = true>, unrollAndJam = <disable = true>,
    licm = <disable = true>, distribute = <disable = true>, pipeline = <disable = true>, peeled = <count = 3 : i32>, unswitch = <partialDisable = true>,
    mustProgress = false, isVectorized = true, startLoc = loc(fused<#sub>["a.c":1:2]), endLoc = loc(fused<#sub>["a.c":3:4]), parallelAccesses = #llvm.access_group<id = distinct[4]<>>>
} : () -> ()
