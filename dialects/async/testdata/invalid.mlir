func.func @f() {
  // expected-error @+1 {{to yield [i32]}}
  %t, %v = async.execute -> !async.value<i32> {
    async.yield
  }
  return
}

// -----

// expected-error @+1 {{a token, async values}}
async.func private @f() -> i32
