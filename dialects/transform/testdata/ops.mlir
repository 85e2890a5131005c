!op = !transform.any_op
!number = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%h: !op {transform.readonly}) -> !op {
    %0 = transform.match.structured %h : (!op) -> !op {
    ^bb0(%s: !op):
      transform.match.structured.dim %s[except(-1)] {parallel} : !op
      %1 = transform.match.structured.input %s[all] : (!op) -> !transform.any_value
      transform.match.structured.init %s[0, 1] : !op
      transform.match.structured.yield %s : !op
    }
    transform.yield %0 : !op
  }
  transform.named_sequence @act(%h: !op {transform.consumed}) {
    %a, %b, %c = transform.structured.multitile_sizes %h {dimension = 0, target_size = 3} : (!op) -> !number
    %d, %e = transform.structured.continuous_tile_sizes %h {dimension = 0, target_size = 9} : (!op) -> !op
    %0 = transform.structured.split %h after 4 {dimension = 0} : !op
    %1 = transform.structured.split %0 after %a {dimension = 1} : !op, !number
    %2:2 = transform.structured.tile_using_forall %1 num_threads [2, %d] : (!op, !op) -> (!op, !op)
    %3:2 = transform.structured.tile_using_forall %2#0 tile_sizes *(%e) : (!op, !op) -> (!op, !op)
    %4 = transform.apply_registered_pass "cse" with options = {level = [1, %b], "dry-run" = true} to %3#0 : (!op, !number) -> !op
    transform.tune.alternatives<"way"> selected_region = 1 {
    }, {
    }
    transform.tune.alternatives<"way"> selected_region = %c : !number {
    }
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}, %n: !number {transform.readonly}) {
    transform.sequence %h, %n : (!op, !number) failures(suppress) {
    ^bb0(%inner: !op, %m: !number):
      print %inner : !op
    }
    %0 = transform.foreach_match in %h @match -> @act : (!op) -> !op
    transform.yield
  }
}

// -----

// None of these consumes %a, as far as the sequence is concerned.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%a: !transform.any_op {transform.readonly}) {
    %x, %y = transform.split_handle %a : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.apply_conversion_patterns to %a {} {preserve_handles} : !transform.any_op
    %b, %c = transform.structured.bufferize_to_allocation %a {bufferize_destination_only} : !transform.any_op
    %d:3 = transform.structured.pad %x pad_to_multiple_of [%a] {padding_dimensions = [0]}
      : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.foreach %y : !transform.any_op {
    ^bb0(%each: !transform.any_op):
      transform.loop.unroll %a {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
