// expected-error @+1 {{plain}}
module attributes {plain} {}

// -----

// expected-error @+1 {{at least one result}}
"builtin.unrealized_conversion_cast"() : () -> ()
