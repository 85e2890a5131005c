package stablehlo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

func callOps() []define.Op {
	passed := is.AnyOf(orTuple(is.AnyOf(is.Func("a tensor", IsTensor), isToken(), isBuffer())), is.Kind[*FutureType]())
	composed := is.AnyOf(every.tensor(), isToken(), isTuple(isCarried()))
	layouts := is.ArrayAttr(is.DenseAttr(is.AllOf(is.TensorOf(is.Index), is.Rank(is.Equal(1)), is.Count(is.AtMost(maxRank)))))
	return []define.Op{{
		Name:     "custom_call",
		Operands: values{variadic("inputs", passed, 0)},
		Properties: properties{
			{Name: "call_target_name", Is: is.StringAttr, Notation: notation.SymbolName()},
			flag("has_side_effect"),
			{Name: "backend_config", Is: is.AnyOf(is.StringAttr, is.AttrKind[*attr.Dictionary]()), Optional: true},
			defaulted(numberProperty("api_version", 32, is.AllOf(is.AtLeast(0), is.AtMost(typedFFI))), "1 : i32"),
			defaulted(define.Property{Name: "called_computations", Is: is.ArrayAttr(is.FlatSymbolRefAttr)}, "[]"),
			{Name: "operand_layouts", Is: layouts, Optional: true},
			{Name: "result_layouts", Is: layouts, Optional: true},
			defaulted(define.Property{Name: "output_operand_aliases", Is: is.ArrayAttr(is.AttrKind[*OutputOperandAliasAttr]())}, "[]"),
		},
		Results:  values{variadic("results", passed, 0)},
		Accesses: customCallAccesses,
		Verify: func(op *ir.Operation) error {
			return cmp.Or(verifyBackendConfig(op), verifyLayouts(op), verifyAliases(op), verifyBuffers(op))
		},
		Format: "$call_target_name `(` $inputs `)`" + signature,
	}, {
		Name:     "composite",
		Operands: values{variadic("inputs", composed, 0)},
		Properties: properties{
			{Name: "name", Is: is.StringAttr},
			defaulted(kindProperty[*attr.Dictionary]("composite_attributes"), "{}"),
			{Name: "decomposition", Is: is.FlatSymbolRefAttr},
			defaulted(numberProperty("version", 32, is.Number{}), "0 : i32"),
		},
		Regions:          regions{{Name: "composite_regions", Variadic: true}},
		Results:          values{variadic("results", composed, 0)},
		VerifySymbolUses: verifyComposite,
		Format:           "$name $inputs (` ` `(` $composite_regions^ `)`)?" + signature,
	}}
}

// typedFFI is the api_version whose backend_config is a dictionary.
const typedFFI = 4

// customCallAccesses takes a call to have any effect unless it states that it has none.
func customCallAccesses(op *ir.Operation) []define.Access {
	if stated := op.Property("has_side_effect"); stated != nil && !stored.Bool(stated) {
		return nil
	}
	return []define.Access{{Effect: define.Read | define.Write | define.Allocate | define.Free}}
}

func encodeCalledComputations(ctx *ir.Context, names []string) ir.Attribute {
	return stored.OfList(ctx, names, func(name string) ir.Attribute { return attr.SymbolRefOf(ctx, name) })
}

func decodeCalledComputations(a ir.Attribute) []string { return stored.List(a, stored.String) }

func encodeOperandLayouts(ctx *ir.Context, layouts [][]int64) ir.Attribute {
	return stored.OfList(ctx, layouts, func(layout []int64) ir.Attribute { return stored.OfTensor(types.Index(ctx), layout) })
}

func decodeOperandLayouts(a ir.Attribute) [][]int64 { return stored.List(a, stored.Numbers[int64]) }

var (
	encodeResultLayouts = encodeOperandLayouts
	decodeResultLayouts = decodeOperandLayouts
)

func verifyBackendConfig(op *ir.Operation) error {
	config, version := op.Property("backend_config"), integer(op, "api_version")
	if _, dictionary := config.(*attr.Dictionary); config != nil && dictionary != (version == typedFFI) {
		return op.Errorf("expected a dictionary as backend_config with api_version %d, and a string with any other, found %v with %d", typedFFI, config, version)
	}
	return nil
}

func verifyLayouts(op *ir.Operation) error {
	operands, results := op.Property("operand_layouts"), op.Property("result_layouts")
	switch {
	case operands == nil && results == nil:
		return nil
	case operands == nil || results == nil:
		return op.Errorf("expected both operand_layouts and result_layouts, or neither")
	}
	outputs := op.ResultTypes()
	if tuple, ok := outputOf(op).(*types.Tuple); ok {
		outputs = tuple.Types()
	}
	return first(op, checkLayouts("operand_layouts", decodeOperandLayouts(operands), op.OperandTypes()),
		checkLayouts("result_layouts", decodeResultLayouts(results), outputs))
}

func checkLayouts(name string, layouts [][]int64, list []ir.Type) error {
	if len(layouts) != len(list) {
		return fmt.Errorf("expected %d layouts in %s, found %d", len(list), name, len(layouts))
	}
	for i, t := range list {
		rank := 0
		switch t := t.(type) {
		case *types.Tuple:
			return fmt.Errorf("expected no tuple where there are %s, found %v", name, t)
		case *types.UnrankedTensor:
			continue
		case types.Shaped:
			rank = t.Rank()
		}
		what := fmt.Sprintf("the layout of %v", t)
		if err := cmp.Or(checkLength(what, len(layouts[i]), rank), checkDimensions(what, rank, layouts[i])); err != nil {
			return err
		}
	}
	return nil
}

// isOpName reports whether a name is words with dots between, as in my_library.my_op.
func isOpName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	words := strings.Split(name, ".")
	return len(words) > 1 && !slices.Contains(words, "") && strings.Contains(letters, name[:1]) &&
		!strings.Contains(words[0], "$") && strings.Trim(name, letters+"0123456789_$.") == ""
}

func verifyComposite(op *ir.Operation, tables *symbol.Tables) error {
	if name := stored.String(op.Property("name")); !isOpName(name) {
		return op.Errorf("expected a name with a namespace, such as \"library.op\", found %q", name)
	}
	ref := op.Property("decomposition").(*attr.SymbolRef)
	target := tables.Resolve(op, ref)
	if target == nil || target.Name() != "func.func" {
		return op.Errorf("expected the decomposition %v to be a function", ref)
	}
	want := types.FunctionOf(op.Context(), op.OperandTypes(), op.ResultTypes())
	if found := stored.Type[ir.Type](target.Property("function_type")); found != ir.Type(want) {
		return op.Errorf("expected the decomposition %v to be of type %v, found %v", ref, want, found)
	}
	return nil
}
