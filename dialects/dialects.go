// Package dialects lists all of MLIR's upstream dialects, each of which is a
// package below this one. A program that imports it links them all; one that
// names its dialects in ir.NewContext links only those.
package dialects

import (
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
)

// All returns every dialect, for ir.NewContext.
func All() []ir.Dialect { return []ir.Dialect{builtin.Dialect} }
