// expected-error @below {{expected a type or a string as the key}}
"demo.op"() {a = #dlti.dl_entry<1, 1>} : () -> ()

// -----

// expected-error @below {{expected a key that is not empty}}
"demo.op"() {a = #dlti.map<"" = 1>} : () -> ()

// -----

// expected-error @below {{expected each key once}}
"demo.op"() {a = #dlti.dl_spec<i8 = 1, i8 = 2>} : () -> ()

// -----

// expected-error @below {{expected at least one entry}}
"demo.op"() {a = #dlti.target_device_spec<>} : () -> ()

// -----

// expected-error @below {{expected a string as a key}}
"demo.op"() {a = #dlti.target_device_spec<i8 = 1>} : () -> ()

// -----

// expected-error @below {{expected a dlti.TargetDeviceSpecAttr for "cpu"}}
"demo.op"() {a = #dlti.target_system_spec<"cpu" = 1>} : () -> ()

// -----

// expected-error @below {{expected a #dlti.map as dlti.map}}
"demo.op"() {dlti.map = 1} : () -> ()

// -----

// expected-error @below {{expected dlti.dl_spec, dlti.map or dlti.target_system_spec}}
"demo.op"() {dlti.other} : () -> ()
