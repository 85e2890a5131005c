package transform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// The three sorts of value in a script.
type sort uint8

const (
	noSort sort = iota
	opHandle
	valueHandle
	parameter
)

func sortOf(t ir.Type) sort {
	switch t.(type) {
	case interface{ IsTransformHandleType() }:
		return opHandle
	case interface{ IsTransformValueHandleType() }:
		return valueHandle
	case interface{ IsTransformParamType() }:
		return parameter
	}
	return noSort
}

// sameSorts reports whether the lists agree in which types are handles to ops,
// handles to values and parameters.
func sameSorts(a, b []ir.Type) bool {
	return slices.EqualFunc(a, b, func(x, y ir.Type) bool { return sortOf(x) == sortOf(y) && sortOf(x) != noSort })
}

func verifyParamType(t *ParamType) error {
	if i, ok := t.Type().(*types.Integer); !ok || i.Width() > 64 {
		return fmt.Errorf("expected an integer type of at most 64 bits, found %v", t.Type())
	}
	return nil
}

// consumesFirst lists the ops that invalidate their first operand alone. Any other
// in the functional style invalidates all.
var consumesFirst = []string{
	"affine.simplify_bounded_affine_ops", "affine.simplify_min_max_affine_ops", "alternatives", "apply_registered_pass",
	"foreach_match", "func.deduplicate_func_args", "func.replace_func_signature", "loop.promote_if_one_iteration",
	"memref.alloca_to_global", "nvgpu.create_async_groups", "nvgpu.pipeline_shared_memory_copies",
	"structured.fuse", "structured.fuse_into_containing_op", "structured.pack", "structured.pack_greedily",
	"structured.pad", "structured.pad_tiling_interface", "structured.replace", "structured.split",
	"structured.tile_reduction_using_forall", "structured.tile_using_for", "structured.tile_using_forall",
	"structured.vectorize", "xegpu.set_desc_layout",
}

// consumes reports whether a use leaves its handle invalid.
func consumes(use *ir.Use, tables *symbol.Tables) bool {
	op, i := use.Owner(), use.Index()
	switch name := strings.TrimPrefix(op.Name(), "transform."); name {
	case "sequence", "foreach", "with_pdl_patterns":
		if op.NumRegions() == 0 {
			return false
		}
		body := op.Region(0).Entry()
		return body != nil && i < body.NumArgs() && body.Arg(i) != use.Value() && isConsumed(body.Arg(i), tables)
	case "include":
		name, named := op.Property("target").(*attr.SymbolRef)
		if !named {
			return false
		}
		target, found := ir.As[NamedSequenceOp](tables.Resolve(op, name))
		return found && target.marked(i, "transform.consumed")
	case "apply_conversion_patterns":
		return op.Property("preserve_handles") == nil
	case "structured.bufferize_to_allocation":
		return op.Property("bufferize_destination_only") == nil
	case "split_handle":
		return false
	default:
		if slices.Contains(consumesFirst, name) {
			return i == 0
		}
		return define.Has(op, traitFunctionalStyleTransform)
	}
}

// consumers returns the op of each use of v, if that op consumes v by any of its operands.
func consumers(v *ir.Value, tables *symbol.Tables) (ops []*ir.Operation) {
	consuming := make(map[*ir.Operation]bool)
	for use := range v.Uses() {
		ops = append(ops, use.Owner())
		if sortOf(v.Type()) != parameter && consumes(use, tables) {
			consuming[use.Owner()] = true
		}
	}
	return slices.DeleteFunc(ops, func(op *ir.Operation) bool { return !consuming[op] })
}

// isConsumed reports whether an op of its block consumes an argument. A deeper op
// counts only within ops that have no operands, and so take on all its effects.
func isConsumed(argument *ir.Value, tables *symbol.Tables) bool {
	return slices.ContainsFunc(consumers(argument, tables), func(op *ir.Operation) bool {
		for op.Block() != argument.Block() && define.Has(op.Parent(), traitPossibleTopLevelTransform()) && op.Parent().NumOperands() == 0 {
			op = op.Parent()
		}
		return op.Block() == argument.Block()
	})
}

func verifyConsumedOnce(values []*ir.Value, tables *symbol.Tables) error {
	for _, v := range values {
		if ops := consumers(v, tables); len(ops) > 1 {
			return cmp.Or(v.DefiningOp(), v.Block().Parent()).Errorf("expected at most one op to consume the %v, found %d", v, len(ops)).
				Notef(ops[0].Loc(), "this is one").Notef(ops[1].Loc(), "this is another")
		}
	}
	return nil
}

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	switch a.Name {
	case "transform.with_named_sequence":
		if !op.Has(ir.SymbolTable) {
			return op.Errorf("expected %s only on a symbol table", a.Name)
		}
		return verifyNoRecursion(op)
	case "transform.target_tag":
		if !is.StringAttr.Holds(a.Value) {
			return op.Errorf("expected a string as %s, found %v", a.Name, a.Value)
		}
	case "transform.consumed", "transform.readonly", "transform.silence_tracking_failures":
		if !is.UnitAttr.Holds(a.Value) {
			return op.Errorf("expected no value for %s, found %v", a.Name, a.Value)
		}
	default:
		return op.Errorf("the transform dialect has no attribute %s", a.Name)
	}
	return nil
}

func verifySplitHandle(op SplitHandleOp) error {
	o := op.Op()
	if i, ok := op.OverflowResult(); ok && (i < 0 || i >= int64(o.NumResults())) {
		return o.Errorf("expected overflow_result to be below %d, found %d", o.NumResults(), i)
	}
	if !sameSorts(o.ResultTypes(), slices.Repeat(o.OperandTypes(), o.NumResults())) {
		return o.Errorf("expected results of the same sort as %v, found %v", op.Handle().Type(), o.ResultTypes())
	}
	return nil
}

func verifyNumAssociations(op NumAssociationsOp) error {
	switch t := op.Num().Type().(type) {
	case *ParamType:
		if types.IsSignless(t.Type(), 64) {
			return nil
		}
	case *AffineMapType, *TypeType:
	default:
		return nil
	}
	return op.Op().Errorf("expected a parameter that can hold an i64, found %v", op.Num().Type())
}

// These traits have no rule, and say what an op is.
var (
	traitTransform                   = define.Trait{Name: "Transform"}
	traitFunctionalStyleTransform    = define.Trait{Name: "FunctionalStyleTransform"}
	traitNavigationTransform         = define.Trait{Name: "NavigationTransform"}
	traitParamProducerTransform      = define.Trait{Name: "ParamProducerTransform"}
	traitMatch                       = define.Trait{Name: "Match"}
	traitSingleOpMatcher             = define.Trait{Name: "SingleOpMatcher"}
	traitAtMostOneOpMatcher          = define.Trait{Name: "AtMostOneOpMatcher"}
	traitSingleValueMatcher          = define.Trait{Name: "SingleValueMatcher"}
	traitPatternDescriptor           = define.Trait{Name: "PatternDescriptor"}
	traitConversionPatternDescriptor = define.Trait{Name: "ConversionPatternDescriptor"}
	traitTypeConverterBuilder        = define.Trait{Name: "TypeConverterBuilder"}
)
