pdl.pattern @swap : benefit(2) {
  %flag = attribute
  %types = types
  %inputs = operands : %types
  %op = operation "demo.op"(%inputs : !pdl.range<value>) {"flag" = %flag} -> (%types : !pdl.range<type>)
  %all = results of %op
  %first = results 0 of %op -> !pdl.value
  rewrite %op {
    %none = range : !pdl.range<type>
    %joined = range %first, %all : !pdl.value, !pdl.range<value>
    replace %op with (%joined : !pdl.range<value>)
  }
}
