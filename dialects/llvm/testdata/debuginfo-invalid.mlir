// expected-error @below {{expected the parameter elements to be an array of a DI node attr}}
"demo.op"() {a = #llvm.di_composite_type<elements = #llvm.di_expression<>>} : () -> ()

// -----

// expected-error @below {{expected the parameter scope to be a DI scope attr}}
"demo.op"() {a = #llvm.di_label<scope = #llvm.di_subroutine_type<>>} : () -> ()

// -----

// expected-error @below {{expected the parameter scope to be a DI scope attr}}
"demo.op"() {a = #llvm.di_label<scope = #llvm.di_null_type>} : () -> ()
