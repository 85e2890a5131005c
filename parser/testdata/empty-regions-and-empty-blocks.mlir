"demo.no_block"() ({}) : () -> ()
"demo.empty_block"() ({
^only:
}) : () -> ()
"demo.empty_parens"() ({
^only():
}) : () -> ()
"demo.only_arguments"() ({
^only(%a: i32, %b: f32):
}) : () -> ()
"demo.mixed"() ({}, {
^only:
}, {
  "demo.inner"() ({}, {}) : () -> ()
}, {}) {after} : () -> ()
"demo.labelled_entry"() ({
^start:
  "demo.jump"()[^end, ^end] : () -> ()
^end:
  "demo.stop"() : () -> ()
}) : () -> ()
module {}
module @named attributes {demo.flag} {}
