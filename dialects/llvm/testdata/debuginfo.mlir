#file = #llvm.di_file<"a.go" in "">
#sub = #llvm.di_subprogram<file = #file, subprogramFlags = Definition>
#x = #llvm.di_local_variable<scope = #sub, name = "x">
llvm.func @f(%x: i8) {
  llvm.intr.dbg.value #x = %x : i8
  llvm.call @f(%x) : (i8) -> ()
  llvm.return
} loc(fused<#sub>["a.go":1:1])

// -----

#file = #llvm.di_file<"a.go" in "">
#v = #llvm.di_global_variable<file = #file, line = 1, type = #llvm.di_null_type>
#s = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", stringLength = #v>
"demo.op"() {a = #llvm.di_composite_type<elements = #v, #s, #file, #llvm.di_subrange<count = 1>, #llvm.di_generic_subrange<lowerBound = 1, stride = 1>, #llvm.di_annotation<name = "a", value = "b">, #llvm.di_label<scope = #file>, #llvm.di_module<name = "m">, #llvm.di_namespace<exportSymbols = true>, #llvm.di_common_block<scope = #file, name = "c">, #llvm.di_lexical_block_file<scope = #file, discriminator = 0>>} : () -> ()
