package sdy

import (
	"cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// hintOps are those that guide the compiler's choice of shardings. Each that has a
// result gives its operand back.
func hintOps() []define.Op {
	const typed = " attr-dict `:` type($result)"
	same, sharding := traits{define.SameOperandsAndResultType}, kindProperty[*ShardingAttr]("sharding", "sharding")
	static, ranked := is.AllOf(is.Kind[types.Shaped](), is.Static), is.TensorOf(is.AnyType)
	input := func(c is.Type) values { return values{{Name: "input", Is: c}} }
	result := values{{Name: "result", Is: is.AnyType}}
	directions := directionEnum()
	return []define.Op{{
		Name: "sharding_constraint", Operands: input(is.AnyType), Properties: properties{sharding}, Results: result, Traits: same,
		Verify: verifyOwnSharding,
		Format: "$input $sharding" + typed,
	}, {
		Name: "reshard", Operands: input(is.AnyType), Properties: properties{sharding}, Results: result, Traits: same,
		Effects: define.NoEffect,
		Verify:  verifyOwnSharding,
		Format:  "$input $sharding" + typed,
	}, {
		Name: "sharding_group", Operands: input(ranked),
		Properties: properties{{Name: "group_id", Is: is.IntegerAttr(is.SignlessInteger(64))}},
		Format:     "$input" + assigned("group_id", "$group_id") + "attr-dict `:` type($input)",
	}, {
		Name: "propagation_barrier", Operands: input(ranked), Results: result, Traits: same,
		Properties: properties{{Name: "allowed_direction", Is: directions.Is(32), Notation: directions.Property(32)}},
		Effects:    define.NoEffect,
		Format:     "$input" + assigned("allowed_direction", "$allowed_direction") + typed,
	}, {
		Name: "data_flow_edge", Operands: input(static), Properties: properties{optional(sharding)}, Results: result, Traits: same,
		Verify: verifyEdge,
		Format: "$input (" + assigned("sharding", "$sharding^") + ")?" + typed,
	}, {
		Name: "func_data_flow_edge", Operands: values{{Name: "operand", Is: static}}, Results: result, Traits: same,
		Verify: verifyFunctionEdge,
		Format: "$operand" + typed,
	}}
}

// A Direction is the way in which a [PropagationBarrier] lets shardings through.
type Direction uint32

// The cases of [Direction].
const (
	DirectionNone     Direction = iota
	DirectionForward            // from the operand to the result
	DirectionBackward           // from the result to the operand
)

// String returns the direction as the text has it.
func (d Direction) String() string { return directionEnum().Format(uint64(d)) }

func directionEnum() *define.Enum {
	return &define.Enum{Name: "Direction", Cases: []define.Case{
		{Value: 0, Spelling: "NONE"}, {Value: 1, Spelling: "FORWARD"}, {Value: 2, Spelling: "BACKWARD"},
	}}
}

func encodeAllowedDirection(ctx *ir.Context, d Direction) ir.Attribute {
	return attr.I32(ctx, int32(d))
}
func decodeAllowedDirection(a ir.Attribute) Direction { return stored.Int[Direction](a) }

func verifyOwnSharding(op *ir.Operation) error {
	if s := op.Property("sharding"); s != nil {
		return failed(op, "its sharding", checkAttribute(op, s, op.Result(0).Type()))
	}
	return nil
}

func verifyOnlyUse(op *ir.Operation) error {
	if !op.Operand(0).HasOneUse() {
		return op.Errorf("expected an operand with no other use")
	}
	return nil
}

func verifyEdge(op *ir.Operation) error {
	if source := op.Operand(0).DefiningOp(); source != nil && source.OpName().Dialect() == "sdy" && source.NumRegions() == 0 {
		return op.Errorf("expected an operand whose sharding is not given already, found the result of %s", source.Name())
	}
	return cmp.Or(verifyOnlyUse(op), verifyOwnSharding(op))
}

func verifyFunctionEdge(op *ir.Operation) error {
	source, want := op.Operand(0).DefiningOp(), "func.call"
	if source == nil {
		source, want = op.Operand(0).Block().Parent(), "func.func"
	}
	if source == nil || source.Name() != want {
		return op.Errorf("expected an operand that is an argument of a function or the result of a call")
	}
	return verifyOnlyUse(op)
}
