gpu.binary @a <#gpu.select_object<1>> [#gpu.object<#rocdl.target, assembly = "text">, #gpu.object<#xevm.target, properties = {O = 3}, kernels = <[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", (i8) -> (), arg_attrs = [{}]>]>, fatbin = "\00">]
"demo.op"() {a = #gpu.kernel_table<>} : () -> ()
