package stablehlo

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// A FutureType stands for tensors that [AsyncStart] has begun to compute:
// !stablehlo.future<tensor<4xf32>>.
type FutureType struct{ define.TypeBase }

// FutureTypeOf returns the future of ranked tensors of the types.
func FutureTypeOf(ctx *ir.Context, tensors ...ir.Type) *FutureType {
	return define.NewType(ctx, Dialect, "future", stored.OfList(ctx, tensors, stored.OfType[ir.Type])).(*FutureType)
}

// Types returns the types of the tensors.
func (t *FutureType) Types() []ir.Type {
	return stored.List(define.ParameterOf(t, 0), stored.Type[ir.Type])
}

func declareFuture() define.Type {
	return define.Type{
		Name: "future", New: func() ir.Type { return new(FutureType) },
		Parameters: []define.Parameter{{
			Name:     "types",
			Is:       is.AllOf(is.ArrayAttr(is.TypeAttr(is.TensorOf(is.AnyType))), is.Length(is.AtLeast(1))),
			Notation: notation.List(notation.Type()),
		}},
		Format: "`<` $types `>`",
	}
}

func asyncOps() []define.Op {
	return []define.Op{{
		Name:     "async_start",
		Operands: values{variadic("operands", general.tensor(), 0)},
		Regions:  regions{region("body")},
		Results:  values{value("result", is.Kind[*FutureType]())},
		Core:     ir.IsolatedFromAbove,
		Infer:    inferAsyncStart,
	}, {
		Name:     "async_done",
		Operands: values{value("operand", is.Kind[*FutureType]())},
		Results:  result(general),
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			future := op.Operand(0).Type().(*FutureType)
			if len(future.Types()) != 1 {
				return nil, op.Errorf("expected the future of one tensor, found %v", future)
			}
			return future.Types(), nil
		},
	}}
}

func fillAsyncStartBody(b *ir.Builder, operands []*ir.Value, body func(arguments []*ir.Value) []*ir.Value) *ir.Region {
	return fill(b, ir.TypesOf(operands), body)
}

func inferAsyncStart(op *ir.Operation) ([]ir.Type, error) {
	results, err := yielded(op, 0)
	if err := cmp.Or(err, verifyArguments(op, 0, op.OperandTypes(), same)); err != nil {
		return nil, err
	}
	body := op.Region(0).Entry()
	switch strings.TrimPrefix(body.First().Name(), "stablehlo.") {
	case "all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_permute", "reduce_scatter",
		"slice", "dynamic_slice", "dynamic_update_slice":
		if body.First().Next() == body.Last() {
			return only(FutureTypeOf(op.Context(), results...))
		}
	}
	return nil, op.Errorf("expected a body of just one op, a collective one or a slice, and then %s", returnName)
}
