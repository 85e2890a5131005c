package tensor

import "github.com/gomlir/gomlir/dialects/complexops"

var materializeConstant = complexops.Materialize
