irdl.dialect @pairs {
  irdl.attribute @flag
  irdl.type @pair {
    %0 = irdl.any
    irdl.parameters(first: %0, second: %0)
  }
  irdl.operation @make {
    %0 = irdl.any
    %1 = irdl.parametric @pairs::@pair<%0, %0>
    irdl.operands(head: %0, rest: variadic %0)
    irdl.results(made: optional %1)
    irdl.attributes {"tag" = %0}
  }
}
