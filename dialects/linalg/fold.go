package linalg

import "github.com/gomlir/gomlir/dialects/arith"

var materializeConstant = arith.Materialize
