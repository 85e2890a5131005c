package tensor

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/speculate"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func complete(d *define.Dialect) {
	for op, name := range map[string]string{
		"cast": "cast", "collapse_shape": "collapsed", "concat": "concat", "dim": "dim", "expand_shape": "expanded",
		"extract": "extracted", "extract_slice": "extracted_slice", "from_elements": "from_elements", "gather": "gather",
		"generate": "generated", "insert": "inserted", "insert_slice": "inserted_slice", "pad": "padded", "rank": "rank",
		"reshape": "reshape", "scatter": "scatter", "splat": "splat",
	} {
		d.Op(op).NameResults = define.ResultNames(name)
	}
}

func traitDestinationStyle() define.Trait { return destination.Trait("dest") }

// ranked returns the type of a value that is declared to be a ranked tensor.
func ranked(v *ir.Value) *types.Tensor { return v.Type().(*types.Tensor) }

var speculatableDim = speculate.Dim
