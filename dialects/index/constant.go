package index

import (
	"strconv"

	"github.com/gomlir/gomlir/ir"
)

func nameConstantResults(op ConstantOp, name func(*ir.Value, string)) {
	name(op.Result(), "idx"+strconv.FormatInt(op.Value(), 10))
}

func nameBoolConstantResults(op BoolConstantOp, name func(*ir.Value, string)) {
	name(op.Result(), strconv.FormatBool(op.Value()))
}
