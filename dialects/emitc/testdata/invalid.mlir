// expected-error @+1 {{static sizes}}
!a = !emitc.array<?xi32>

// -----

func.func @f(%p: !emitc.ptr<i8>) {
  // expected-error @+1 {{an integer to be added}}
  %0 = emitc.add %p, %p : (!emitc.ptr<i8>, !emitc.ptr<i8>) -> !emitc.ptr<i8>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{for each of 1 operands}}
  emitc.verbatim "{} {}" args %x : i32
  return
}

// -----

// expected-error @+1 {{static and extern}}
emitc.global extern static @g : i32
