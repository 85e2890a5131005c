emitc.include <"stdio.h">
emitc.include "own.h"
emitc.global const @table : !emitc.array<2x1xf32> = dense<1.0>
emitc.class @c {
  emitc.field @y : i32 = 1
}
emitc.func @f(%a: i32, %b: i32, %n: !emitc.size_t, %i: index, %c: i1) {
  do {
    verbatim "work({});" args %a : i32
  } while {
    %less = expression %a, %b : (i32, i32) -> i1 {
      %0 = cmp lt, %a, %b : (i32, i32) -> i1
      yield %0 : i1
    }
    yield %less : i1
  }
  for %x = %n to %n step %n : !emitc.size_t {
  } {note}
  for %x = %i to %i step %i {
    if %c {
    } else {
    }
  }
  switch %a : i32
  case 2 {
    yield
  }
  default {
  }
  return
}
