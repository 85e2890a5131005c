// expected-error @+1 {{private or nested}}
func.func @g()

// -----

// expected-error @+1 {{names on all the arguments or on none}}
func.func private @g(%a: i1, i1)

// -----

// expected-error @+1 {{no sym_name among the attributes}}
func.func private @g() attributes {sym_name = "h"}

// -----

// expected-error @+1 {{hold a block}}
func.func @g() {}

// -----

// expected-error @+1 {{a dialect's prefix}}
func.func private @g(i1 {plain})

// -----

// expected-error @+1 {{a dialect's prefix}}
func.func private @g() -> (i1 {plain})

// -----

// expected-error @+1 {{for each of 0 arguments}}
func.func private @g() attributes {arg_attrs = [{}]}

// -----

// expected-error @+1 {{as in the signature}}
func.func @g(i1) {
^entry(%a: i2):
  return
}

// -----

func.func @g() -> i1 {
  // expected-error @+1 {{operands of types [i1]}}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{no such symbol}}
  call @g() : () -> ()
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{arguments of types [f32]}}
  call @f(%x, %x) : (f32, f32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{results of types []}}
  %0 = call @f() : () -> i1
  return
}

// -----

memref.global @g : memref<i1>
// expected-error @+1 {{found a memref.global}}
func.call @g() : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{the function's type}}
  %0 = constant @f : () -> i1
  return
}
