package stablehlo

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func tupleOps() []define.Op {
	return []define.Op{{
		Name:     "tuple",
		Operands: values{variadic("val", orTuple(isCarried()), 0)},
		Results:  values{value("result", isTuple(isCarried()))},
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			return only(types.TupleOf(op.Context(), op.OperandTypes()...))
		},
		Compatible: identical,
		Format:     "$val attr-dict `:` custom<TupleType>(type($val), type($result))",
	}, {
		Name:       "get_tuple_element",
		Operands:   values{value("operand", isTuple(isCarried()))},
		Properties: properties{numberProperty("index", 32, is.AtLeast(0))},
		Results:    values{value("result", orTuple(isCarried()))},
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			t, i := op.Operand(0).Type().(*types.Tuple), int(integer(op, "index"))
			if i >= t.Len() {
				return nil, op.Errorf("expected an index below %d, found %d", t.Len(), i)
			}
			return only(t.At(i))
		},
		Format: "$operand `[` $index `]`" + signature,
	}}
}
