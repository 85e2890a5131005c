package stablehlo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func elementwiseOps() []define.Op {
	const (
		reals      = floats | perTensor
		analytic   = reals | complexes
		arithmetic = integers | analytic
		bits       = booleans | integers
	)
	var ops []define.Op
	each := func(names string, declare func(string, kinds) define.Op, k kinds) {
		for name := range strings.FieldsSeq(names) {
			ops = append(ops, declare(name, k))
		}
	}
	each("ceil floor round_nearest_afz round_nearest_even", unary, reals)
	each("cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh", approximate, analytic)
	each("count_leading_zeros popcnt", unary, integers)
	each("negate", unary, arithmetic)
	each("not", unary, bits)
	each("sign", unary, signed|analytic)
	each("abs", toReal, signed|analytic)
	each("real imag", toReal, floats|complexes)
	each("atan2", binary, analytic)
	each("divide power remainder subtract", binary, arithmetic)
	each("shift_left shift_right_arithmetic shift_right_logical", binary, integers)
	each("maximum minimum multiply", commutative, general)
	each("and or xor", commutative, bits)

	add := commutative("add", every)
	add.Infer, add.Compatible, add.VerifyRegions = inferAdd, anyElements, verifyAdd
	convert := unary("convert", plain)
	convert.Infer = nil
	complexOp := binary("complex", floats)
	complexOp.Results, complexOp.Infer, complexOp.Prepare = result(complexes), inferComplex, nil
	complexOp.Format = "$lhs `,` $rhs attr-dict `:` custom<ComplexType>(type($lhs), type($rhs), type($result))"

	return append(ops, add, convert, complexOp, define.Op{
		Name:     "is_finite",
		Operands: values{value("x", reals.tensor())},
		Results:  values{value("y", booleans.tensor())},
		Infer:    inferPredicate,
		Format:   "operands" + signature,
	}, define.Op{
		Name:     "compare",
		Operands: values{value("lhs", general.tensor()), value("rhs", general.tensor())},
		Properties: properties{
			enumProperty[*ComparisonDirectionAttr]("comparison_direction", "comparison_direction", &comparisonDirectionEnum),
			optional(enumProperty[*ComparisonTypeAttr]("compare_type", "comparison_type", &comparisonTypeEnum)),
		},
		Results: result(booleans),
		Infer:   inferPredicate,
		Format:  "$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?" + signature,
	}, define.Op{
		Name:     "select",
		Operands: values{value("pred", booleans.tensor()), value("on_true", general.tensor()), value("on_false", general.tensor())},
		Results:  result(general),
		Infer:    inferSelect,
		Format:   "$pred `,` $on_true `,` $on_false attr-dict `:` custom<SelectType>(type($pred), type($on_true), type($on_false), type($result))",
	}, define.Op{
		Name:     "clamp",
		Operands: values{value("min", general.tensor()), value("operand", general.tensor()), value("max", general.tensor())},
		Results:  result(general),
		Traits:   traits{sameElements()},
		Infer:    inferClamp,
		Format:   "$min `,` $operand `,` $max attr-dict `:` custom<OneType>(type($min), type($operand), type($max), type($result))",
	}, define.Op{
		Name:       "reduce_precision",
		Operands:   operand(reals),
		Properties: properties{numberProperty("exponent_bits", 32, is.AtLeast(1)), numberProperty("mantissa_bits", 32, is.AtLeast(0))},
		Results:    values{value("output", reals.tensor())},
		Infer:      inferCommon,
		Format: "$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict `:` " +
			"custom<OneType>(type($operand), type($output))",
	})
}

func unary(name string, k kinds) define.Op {
	return define.Op{
		Name: name, Operands: operand(k), Results: result(k),
		Traits: traits{define.Elementwise}, Infer: inferCommon,
		Format: "$operand attr-dict `:` custom<OneType>(type($operand), type($result))",
	}
}

// approximate declares a unary op whose result may be inexact.
func approximate(name string, k kinds) define.Op {
	op := unary(name, k)
	op.Properties = properties{accuracyProperty()}
	return op
}

// toReal declares a unary op that makes real numbers of complex ones.
func toReal(name string, k kinds) define.Op {
	op := unary(name, k)
	op.Results = result(k &^ complexes)
	op.Infer = func(op *ir.Operation) ([]ir.Type, error) { return only(realOf(tensorAt(op, 0))) }
	return op
}

func realOf(t *types.Tensor) ir.Type {
	if c, ok := t.Element().(*types.Complex); ok {
		return types.WithElement(t, c.Element())
	}
	return t
}

func binary(name string, k kinds) define.Op {
	return define.Op{
		Name: name, Operands: values{value("lhs", k.tensor()), value("rhs", k.tensor())}, Results: result(k),
		Traits: traits{define.Elementwise}, Infer: inferCommon, Prepare: takeSharedType,
		Format: "$lhs `,` $rhs attr-dict `:` custom<OneType>(type($lhs), type($rhs), type($result))",
	}
}

// takeSharedType spares a binary op the cost of Infer where both operands have one type.
func takeSharedType(_ *ir.Builder, parts *ir.Parts) {
	pair := parts.Operands
	if len(parts.Results) == 0 && len(pair) == 2 && !slices.Contains(pair, nil) && pair[0].Type() == pair[1].Type() {
		parts.Results = []ir.Type{pair[0].Type()}
	}
}

func commutative(name string, k kinds) define.Op {
	op := binary(name, k)
	op.Core = ir.Commutative
	return op
}

func inferAdd(op *ir.Operation) ([]ir.Type, error) {
	lhs, rhs := tensorAt(op, 0), tensorAt(op, 1)
	if kindOf(rhs.Element()) == perAxis {
		lhs, rhs = rhs, lhs
	}
	common, err := commonShape(op, lhs, rhs)
	return []ir.Type{common}, err
}

func verifyAdd(op *ir.Operation) error {
	lhs, rhs, sum := tensorAt(op, 0).Element(), tensorAt(op, 1).Element(), resultTensor(op).Element()
	if isQuantized(lhs) && isQuantized(rhs) && isQuantized(sum) {
		return verifyQuantizedAdd(op, lhs, rhs, sum)
	}
	return verifyElements(op, lhs, rhs, sum)
}

// inferElement infers the type that the operands share, with another element.
func inferElement(op *ir.Operation, element ir.Type) ([]ir.Type, error) {
	common, err := inferCommon(op)
	if err != nil {
		return nil, err
	}
	return only(types.WithElement(common[0], element))
}

func inferPredicate(op *ir.Operation) ([]ir.Type, error) {
	return inferElement(op, types.I1(op.Context()))
}

func inferComplex(op *ir.Operation) ([]ir.Type, error) {
	part := tensorAt(op, 0).Element()
	if !isComplexPart(part) {
		return nil, op.Errorf("expected parts of f32 or f64, found %v", part)
	}
	return inferElement(op, types.ComplexOf(part))
}

// verifyScalarOrLike checks that the operand at i is a scalar or has the shape of t.
func verifyScalarOrLike(op *ir.Operation, name string, i int, t *types.Tensor) error {
	if found := tensorAt(op, i); found.Rank() > 0 && !types.CompatibleShapes(found, t) {
		return op.Errorf("expected %s to be a scalar or to have the shape of %v, found %v", name, t, found)
	}
	return nil
}

func inferSelect(op *ir.Operation) ([]ir.Type, error) {
	common, err := commonType(op, tensorAt(op, 1), tensorAt(op, 2))
	return common, cmp.Or(err, verifyScalarOrLike(op, "pred", 0, tensorAt(op, 1)))
}

func inferClamp(op *ir.Operation) ([]ir.Type, error) {
	t := tensorAt(op, 1)
	return []ir.Type{t}, cmp.Or(verifyScalarOrLike(op, "min", 0, t), verifyScalarOrLike(op, "max", 2, t))
}

// parseFloatFormat reads the numbers of bits in an exponent and a mantissa: e5m2.
func parseFloatFormat(p *asm.Parser, slots []*define.Slot) {
	pos, word := p.Pos(), p.Keyword()
	rest, ok := strings.CutPrefix(word, "e")
	exponent, mantissa, _ := strings.Cut(rest, "m")
	for i, digits := range []string{exponent, mantissa} {
		bits, err := strconv.ParseUint(digits, 10, 31)
		if !ok || err != nil {
			p.Failf(pos, "expected the bits of the exponent and the mantissa, as in e5m2, found '%.60s'", word)
		}
		slots[i].Attribute = attr.I32(p.Context(), int32(bits))
	}
}

func printFloatFormat(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
	p.Print("e", stored.Int[int64](slots[0].Attribute), "m", stored.Int[int64](slots[1].Attribute))
}
