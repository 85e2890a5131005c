%zero = arith.constant 0 : i32
pdl_interp.func @rewrite(%values: !pdl.range<value>, %a: !pdl.attribute, %t: !pdl.type) {
  %0 = pdl_interp.create_operation "demo.op"(%values : !pdl.range<value>) {"k" = %a} -> (%t : !pdl.type)
  %1 = pdl_interp.create_operation "arith.addi" -> <inferred>
  %2 = pdl_interp.create_range %t, %t : !pdl.type, !pdl.type
  %3 = pdl_interp.get_value_type of %values : !pdl.range<type>
  pdl_interp.foreach %v : !pdl.value in %values {
    pdl_interp.continue
  } -> ^end
^end:
  pdl_interp.finalize
}
