module attributes {transform.with_named_sequence} {
// expected-error @+1 {{as the body consumes it}}
  transform.named_sequence @s(%h: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.generalize %h : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
// expected-error @+1 {{not to include itself}}
  transform.named_sequence @s(%h: !transform.any_op {transform.readonly}) {
    transform.include @s failures(propagate) (%h) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%h: !transform.any_op {transform.readonly}) {
// expected-error @+1 {{twice in a row}}
    %0 = transform.get_operand %h[1, 1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%h: !transform.any_op) {
// expected-error @+1 {{a permutation}}
    %0 = transform.structured.interchange %h iterator_interchange = [0, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-error @+1 {{a handle to ops}}
transform.sequence failures(propagate) {
^bb0(%h: i32):
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{as the body consumes it}}
  transform.named_sequence @f(%a: !transform.any_op {transform.readonly}) {
    transform.apply_conversion_patterns to %a {} : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{as the body consumes it}}
  transform.named_sequence @f(%a: !transform.any_op {transform.readonly}) {
    %b, %c = transform.structured.bufferize_to_allocation %a : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{as the body consumes it}}
  transform.named_sequence @f(%a: !transform.any_op {transform.readonly}) {
    transform.affine.simplify_min_max_affine_ops %a : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{as the body consumes it}}
  transform.named_sequence @f(%a: !transform.any_op {transform.readonly}) {
    transform.sequence failures(propagate) {
    ^bb0(%root: !transform.any_op):
      transform.loop.unroll %a {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%a: !transform.any_op {transform.readonly}) {
    // expected-error @+1 {{can hold an i64}}
    %n = transform.num_associations %a : (!transform.any_op) -> !transform.type
    transform.yield
  }
}

// -----

// expected-error @+1 {{at most one op to consume}}
transform.sequence failures(propagate) {
^bb0(%a: !transform.any_op):
  %b, %c = transform.structured.fuse_into_containing_op %a into %a : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

// expected-error @+1 {{one of the 1 regions to be selected}}
"transform.tune.alternatives"() <{name = "way", selected_region_attr = 1 : index}> ({
  transform.yield
}) : () -> ()
