// expected-error @+1 {{plain}}
module attributes {plain} {}

// -----

// expected-error @+1 {{at least one result}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// expected-error @+1 {{has no properties}}
%0 = "builtin.unrealized_conversion_cast"() <{}> : () -> i1
