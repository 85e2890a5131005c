"demo.op"() {a = #dlti.dl_entry<i8, 1>, b = #dlti.dl_spec<>, dlti.map = #dlti.map<#dlti.dl_entry<"a", 1>, i32 = #dlti.map<>>} : () -> ()

// -----

module attributes {dlti.target_system_spec = #dlti.target_system_spec<"cpu" = #dlti.target_device_spec<"cores" = 4 : ui32>>} {}

// -----

"demo.op"() {dlti.dl_spec = #dlti.dl_spec<i8 = "unchecked", "dlti.any" = 1>} : () -> ()
