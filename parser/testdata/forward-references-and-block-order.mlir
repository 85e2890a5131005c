"demo.graph"() ({
  %a = "demo.node"(%b) : (i1) -> i1
  %b = "demo.node"(%a) : (i1) -> i1
  %self = "demo.node"(%self) : (i1) -> i1
}) : () -> ()
"demo.top_use"(%top) : (i64) -> ()
%top = "demo.top_def"() : () -> i64
