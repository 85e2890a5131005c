// expected-error @below {{expected a target}}
gpu.binary @a [#gpu.object<1, "">]

// -----

// expected-error @below {{expected a case of CompilationTarget (offload, assembly, bin, fatbin)}}
gpu.binary @a [#gpu.object<#nvvm.target, zip = "">]

// -----

// expected-error @below {{expected the property targets to be an array of a target attr with length at least 1}}
gpu.module @m [1] {}

// -----

// expected-error @below {{expected a target or the index of an object}}
"demo.op"() {a = #gpu.select_object<-1>} : () -> ()

// -----

// expected-error @below {{expected a name that is not empty}}
"demo.op"() {a = #gpu.kernel_metadata<"", () -> ()>} : () -> ()

// -----

// expected-error @below {{expected each name once}}
"demo.op"() {a = #gpu.kernel_table<[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"a", i8>]>} : () -> ()
