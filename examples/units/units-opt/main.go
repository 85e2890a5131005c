// Units-opt is gomlir-opt for the example dialect units.
package main

import (
	"github.com/gomlir/gomlir/examples/units"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/opt"
)

func main() {
	opt.Tool{Name: "units-opt", Dialects: []ir.Dialect{units.Dialect}}.Main()
}
