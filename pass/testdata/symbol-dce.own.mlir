// Each function is named in one way, but for those whose names say otherwise.
module attributes {demo.entry = @by_the_module} {
  func.func private @by_the_module()
  func.func private @in_an_attribute()
  func.func private @"in \22quotes\22"()
  func.func private @in_a_distinct()
  func.func private @in_a_signature()
  func.func private @in_a_result()
  func.func private @in_an_argument()
  func.func private @dead_in_a_string()
  func.func private @dead_prefix()
  module @inner attributes {sym_visibility = "private"} {
    func.func nested @by_a_path()
    func.func nested @dead_beside_it()
  }
  func.func private @declared(!demo.ref<@in_a_signature>)
  func.func @main() attributes {
    demo.hook = #demo.hook<@in_an_attribute, "@dead_in_a_string", @dead_prefix.more, @inner :: @by_a_path, @declared>,
    demo.once = distinct[0]<#demo.hook<@"in \"quotes\22">>,
    demo.twice = distinct[1]<[@in_a_distinct]>
  } {
    %0 = "demo.make"() ({
    ^bb0(%x: tensor<2x!demo.ref<@in_an_argument>>):
      "demo.end"() : () -> ()
    }, {}) : () -> !demo.ref<@in_a_result>
    return
  }
}
