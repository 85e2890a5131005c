"demo.op"() {a = #llvm.constant_range<i8, -1, 200>, b = #llvm.target_features<["+a", "-b"]>, c = #llvm.alias_scope<id = "s", domain = <id = "d">>} : () -> ()

// -----

"demo.op"() {a = #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(0, 8), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_convert(8, 99)]>} : () -> ()

// -----

#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", encoding = DW_ATE_signed>
#file = #llvm.di_file<"a.go" in "src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Go, file = #file, isOptimized = false, emissionKind = Full>
#sig = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #int>
#member = #llvm.di_derived_type<tag = DW_TAG_member, baseType = #int>
#record = #llvm.di_composite_type<tag = DW_TAG_structure_type, scope = #unit, elements = #member>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", encoding = DW_ATE_ASCII>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #record>
"demo.op"() {a = [#sig, #text, #import]} : () -> ()

// -----

#root = #llvm.tbaa_root<id = "root">
#char = #llvm.tbaa_type_desc<id = "char", members = {<#root, 0>}>
"demo.op"() {a = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#char, 1>}>} : () -> ()

// -----

llvm.module_flags [#llvm.mlir.module_flag<error, "size", 4 : i32>, #llvm.mlir.module_flag<max, "name", "x">, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @a, to = @b, count = 2>]>]
llvm.linker_options ["-lm"]

// -----

module attributes {llvm.data_layout = "e-m:e-p:64:64-p270:32:32:32:32-i64:64-f80:128-v128:64:128-a:0:64-n8:16:32-ni:7:8-S128-Fn32-A5-G1-P0"} {}

// -----

"demo.op"() {a = #llvm.di_label<scope = #llvm.di_derived_type<tag = DW_TAG_member>>} : () -> ()
