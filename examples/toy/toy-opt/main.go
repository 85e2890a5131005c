// Toy-opt is gomlir-opt for the example dialect toy.
package main

import (
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/pass"
)

var tool = opt.Tool{
	Name:     "toy-opt",
	Dialects: []ir.Dialect{toy.Dialect, fn.Dialect},
	Passes:   []pass.Pass{toy.Lower()},
}

func main() { tool.Main() }
