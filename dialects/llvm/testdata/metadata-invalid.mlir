// expected-error @below {{expected a data layout of LLVM's as llvm.data_layout}}
module attributes {llvm.data_layout = "e-i64:63"} {}

// -----

// expected-error @below {{expected a data layout of LLVM's as llvm.data_layout}}
module attributes {llvm.data_layout = "e-"} {}

// -----

// expected-error @below {{expected a data layout of LLVM's as llvm.data_layout}}
module attributes {llvm.data_layout = "p:64:64:32"} {}

// -----

// expected-error @below {{expected a string as llvm.data_layout}}
module attributes {llvm.data_layout = 1} {}

// -----

// expected-error @below {{expected one feature, with + or - before it}}
"demo.op"() {a = #llvm.target_features<["sse"]>} : () -> ()

// -----

// expected-error @below {{expected a string or a distinct attribute as the id}}
"demo.op"() {a = #llvm.alias_scope<id = 1, domain = <id = "d">>} : () -> ()

// -----

// expected-error @below {{expected one of DWARF's DW_TAG_ constants}}
"demo.op"() {a = #llvm.di_basic_type<tag = DW_TAG_nothing>} : () -> ()

// -----

// expected-error @below {{expected the parameter types to be an array of a DI type attr}}
"demo.op"() {a = #llvm.di_subroutine_type<types = #llvm.di_file<"a" in "b">>} : () -> ()

// -----

// expected-error @below {{expected the parameter name, which is missing}}
"demo.op"() {a = #llvm.di_label<name = "l", scope = #llvm.di_basic_type<tag = DW_TAG_base_type>>} : () -> ()

// -----

// expected-error @below {{expected the flag "size" to be an integer attribute or a string}}
llvm.module_flags [#llvm.mlir.module_flag<error, "size", 1.0>]

// -----

// expected-error @below {{expected the flag "ProfileSummary" to be a llvm.ProfileSummaryAttr}}
llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", 1>]

// -----

// expected-error @below {{expected a #llvm.mlir.module_flag}}
llvm.module_flags [1]

// -----

func.func @f() {
  // expected-error @below {{expected to lie directly within a module}}
  llvm.linker_options ["-lm"]
  return
}

// -----

// expected-error @+1 {{found the part "pu0:64:64"}}
module attributes {llvm.data_layout = "pu0:64:64"} {}

// -----

// expected-error @+1 {{found the part "p2(a):64:64"}}
module attributes {llvm.data_layout = "p1(a):64:64-p2(a):64:64"} {}

// -----

// expected-error @+1 {{found the part "p1(G):64:64"}}
module attributes {llvm.data_layout = "p1(G):64:64"} {}

// -----

// expected-error @+1 {{found the part "p1(a:64:64"}}
module attributes {llvm.data_layout = "p1(a:64:64"} {}
