package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An OutputOperandAlias says that a part of the output of a [CustomCall] shares the
// memory of a part of an operand. Each part is a path of indices into tuples, and
// several results count as one tuple.
type OutputOperandAlias struct {
	OutputPath  []int64
	Operand     int64
	OperandPath []int64
}

// An OutputOperandAliasAttr holds an [OutputOperandAlias]: #stablehlo.output_operand_alias<…>.
type OutputOperandAliasAttr struct{ define.AttributeBase }

// OutputOperandAliasAttrOf returns the attribute that holds v.
func OutputOperandAliasAttrOf(ctx *ir.Context, v OutputOperandAlias) *OutputOperandAliasAttr {
	return newAttribute[*OutputOperandAliasAttr](ctx, "output_operand_alias",
		attr.I64Array(ctx, v.OutputPath...), attr.I64(ctx, v.Operand), attr.I64Array(ctx, v.OperandPath...))
}

// Value returns what the attribute holds.
func (a *OutputOperandAliasAttr) Value() OutputOperandAlias {
	return OutputOperandAlias{listAt(a, 0), numberAt(a, 1), listAt(a, 2)}
}

func declareAlias() define.Attribute {
	return record("output_operand_alias", func() ir.Attribute { return new(OutputOperandAliasAttr) },
		define.Parameter{Name: "output_tuple_indices", Notation: asList()},
		define.Parameter{Name: "operand_index", Notation: notation.Int(64)},
		define.Parameter{Name: "operand_tuple_indices", Notation: asList()})
}

func encodeOutputOperandAliases(ctx *ir.Context, aliases []OutputOperandAlias) ir.Attribute {
	return stored.OfList(ctx, aliases, func(v OutputOperandAlias) ir.Attribute { return OutputOperandAliasAttrOf(ctx, v) })
}

func decodeOutputOperandAliases(a ir.Attribute) []OutputOperandAlias {
	return stored.List(a, stored.Value[OutputOperandAlias])
}

// outputOf returns the type of op's result, or a tuple if it has not just one.
func outputOf(op *ir.Operation) ir.Type {
	if op.NumResults() == 1 {
		return op.Result(0).Type()
	}
	return types.TupleOf(op.Context(), op.ResultTypes()...)
}

// partOf follows a path into tuples. It returns nil if there is no such part.
func partOf(t ir.Type, path ...int64) ir.Type {
	for _, i := range path {
		tuple, ok := t.(*types.Tuple)
		if !ok || i < 0 || i >= int64(tuple.Len()) {
			return nil
		}
		t = tuple.At(int(i))
	}
	return t
}

func verifyAliases(op *ir.Operation) error {
	for _, alias := range decodeOutputOperandAliases(op.Property("output_operand_aliases")) {
		input := partOf(partOf(types.TupleOf(op.Context(), op.OperandTypes()...), alias.Operand), alias.OperandPath...)
		switch output := partOf(outputOf(op), alias.OutputPath...); {
		case input == nil:
			return op.Errorf("expected an alias of a part that exists, found part %v of operand %d", alias.OperandPath, alias.Operand)
		case output == nil:
			return op.Errorf("expected an alias of a part that exists, found part %v of the output", alias.OutputPath)
		case input != output:
			return op.Errorf("expected an alias of parts of one type, found %v and %v", input, output)
		}
	}
	return nil
}

// verifyBuffers has the rules for memrefs. Three targets make and unmake them, and
// any other may only pass on those that it is given.
func verifyBuffers(op *ir.Operation) error {
	from, to := op.OperandTypes(), op.ResultTypes()
	isOne := func(c is.Type, list []ir.Type) bool { return len(list) == 1 && c.Holds(list[0]) }
	switch target := stored.String(op.Property("call_target_name")); target {
	case "CreateBuffer":
		if len(from) > 0 || !isOne(isBuffer(), to) {
			return op.Errorf("expected CreateBuffer to take nothing and give one memref, found %v -> %v", from, to)
		}
	case "Pin", "Unpin":
		tensor, buffer := from, to
		if target == "Unpin" {
			tensor, buffer = to, from
		}
		if !isOne(every.tensor(), tensor) || !isOne(isBuffer(), buffer) ||
			!types.CompatibleShapes(from[0], to[0]) || types.ElementOf(from[0]) != types.ElementOf(to[0]) {
			return op.Errorf("expected %s to convert between one tensor and a memref like it, found %v -> %v", target, from, to)
		}
	default:
		return verifyPassedOn(op, outputOf(op), nil)
	}
	return nil
}

// verifyPassedOn checks that each memref in a part of the output has an alias.
func verifyPassedOn(op *ir.Operation, t ir.Type, path []int64) error {
	switch t := t.(type) {
	case *types.Tuple:
		for i, member := range t.Types() {
			if err := verifyPassedOn(op, member, append(path, int64(i))); err != nil {
				return err
			}
		}
	case *types.MemRef:
		aliases := decodeOutputOperandAliases(op.Property("output_operand_aliases"))
		if !slices.ContainsFunc(aliases, func(alias OutputOperandAlias) bool { return slices.Equal(alias.OutputPath, path) }) {
			return op.Errorf("expected an alias for part %v of the output, which is a memref", path)
		}
	}
	return nil
}
