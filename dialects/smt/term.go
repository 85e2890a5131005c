package smt

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func widthOf(v *ir.Value) int64 { return v.Type().(*BvType).Width() }

func inferBVConstant(op BVConstantOp) ([]ir.Type, error) { return []ir.Type{op.Value().Type()}, nil }

func nameBVConstantResults(op BVConstantOp, name func(*ir.Value, string)) {
	name(op.Result(), fmt.Sprintf("c%v_bv%d", op.Value().Value().Big(), widthOf(op.Result())))
}

func nameConstantResults(op ConstantOp, name func(*ir.Value, string)) {
	name(op.Result(), strconv.FormatBool(op.Value()))
}

func nameDeclareFunResults(op DeclareFunOp, name func(*ir.Value, string)) {
	prefix, _ := op.NamePrefix()
	name(op.Result(), prefix)
}

func nameIntConstantResults(op IntConstantOp, name func(*ir.Value, string)) {
	name(op.Result(), "c"+op.number().String())
}

// number returns the constant, whose bits are signed whatever its type says.
func (op IntConstantOp) number() *big.Int {
	width, ok := types.Width(op.Value().Type())
	if !ok {
		return op.Value().Big()
	}
	return attr.BigIntegerOf(types.IntegerOf(op.Op().Context(), width, types.Signed), op.Value().Big()).Big()
}

// number {…}?
//
// As in MLIR, the value is stored with four bits for each digit, and one more if
// that leaves no room for a sign. Zero has 64.
func parseIntConstant(p *asm.Parser, parts *ir.Parts) {
	v, width := p.BigInt(), 64
	if v.Sign() != 0 {
		width = min(max(4*len(new(big.Int).Abs(v).String()), v.BitLen()+1), types.MaxWidth)
	}
	asm.Set(parts, "value", attr.BigIntegerOf(types.IntegerOf(p.Context(), width, types.Unsigned), v))
	p.Attributes(parts)
	parts.Results = append(parts.Results, IntTypeOf(p.Context()))
}

func printIntConstant(p *asm.Printer, op IntConstantOp) {
	p.Print(" ", op.number())
	p.Attributes(op.Op(), "value")
}

var parseDistinct, printDistinct, verifyDistinct = parseEq, printEq, verifyEq

// %a, %b, … {…}? : type
func parseEq(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	p.Attributes(parts)
	p.Expect(":")
	p.Resolve(parts, p.Type(), operands...)
	parts.Results = append(parts.Results, BoolTypeOf(p.Context()))
}

func printEq(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Operands())
	p.Attributes(op)
	p.Print(" : ", op.Operand(0).Type())
}

func verifyEq(op *ir.Operation) error {
	if op.NumOperands() < 2 {
		return op.Errorf("expected at least two values to compare, found %d", op.NumOperands())
	}
	return nil
}

func inferBvConcat(op BvConcatOp) ([]ir.Type, error) {
	return []ir.Type{BvTypeOf(op.Op().Context(), widthOf(op.Lhs())+widthOf(op.Rhs()))}, nil
}

func verifyBvExtract(op BvExtractOp) error {
	if low := int64(uint32(op.LowBit())); widthOf(op.Result()) > widthOf(op.Input())-low {
		return op.Op().Errorf("expected bits within %v, found %d from bit %d", op.Input().Type(), widthOf(op.Result()), low)
	}
	return nil
}

// count times %input {…}? : type
func parseBvRepeat(p *asm.Parser, parts *ir.Parts) {
	pos, count := p.Pos(), p.Int()
	p.Expect("times")
	input := p.Operand()
	p.Attributes(parts)
	p.Expect(":")
	t := asm.TypeOf[*BvType](p, "a bit vector type")
	p.Resolve(parts, t, input)
	if count < 1 || count > math.MaxInt64/t.Width() {
		p.Failf(pos, "expected a count from 1 to %d, found %d", math.MaxInt64/t.Width(), count)
	}
	parts.Results = append(parts.Results, BvTypeOf(p.Context(), count*t.Width()))
}

func printBvRepeat(p *asm.Printer, op BvRepeatOp) {
	p.Print(" ", widthOf(op.Result())/widthOf(op.Input()), " times ", op.Input())
	p.Attributes(op.Op())
	p.Print(" : ", op.Input().Type())
}

func verifyBvRepeat(op BvRepeatOp) error {
	if widthOf(op.Result())%widthOf(op.Input()) != 0 {
		return op.Op().Errorf("expected a multiple of the width of %v, found %v", op.Input().Type(), op.Result().Type())
	}
	return nil
}

// verifyBody checks what a region takes and yields.
func verifyBody(op *ir.Operation, r *ir.Region, arguments, yielded []ir.Type) error {
	if found := r.Entry().ArgTypes(); !slices.Equal(found, arguments) {
		return op.Errorf("expected region %d to take %v, found %v", r.Index(), arguments, found)
	}
	if found := r.Entry().Last().OperandTypes(); !slices.Equal(found, yielded) {
		return op.Errorf("expected region %d to yield %v, found %v", r.Index(), yielded, found)
	}
	return nil
}

func verifySolverRegions(op *ir.Operation) error {
	return verifyBody(op, op.Region(0), op.OperandTypes(), op.ResultTypes())
}

func verifyCheckRegions(op *ir.Operation) (err error) {
	for _, r := range op.Regions() {
		err = cmp.Or(err, verifyBody(op, r, nil, op.ResultTypes()))
	}
	return err
}

var verifyExistsRegions = verifyForallRegions

func verifyForallRegions(op *ir.Operation) error {
	variables := op.Region(0).Entry().ArgTypes()
	if names, ok := op.Property("boundVarNames").(*attr.Array); ok && names.Len() != len(variables) {
		return op.Errorf("expected a name for each of %d variables, found %d", len(variables), names.Len())
	}
	if op.NumRegions() > 1 && op.Property("noPattern") != nil {
		return op.Errorf("expected patterns or no_pattern, found both")
	}
	if err := verifyPlain(variables...); err != nil {
		return op.Errorf("as a variable, %v", err)
	}
	for _, pattern := range op.Regions()[1:] {
		if !slices.Equal(pattern.Entry().ArgTypes(), variables) || pattern.Entry().Last().NumOperands() == 0 {
			return op.Errorf("expected each pattern to take %v, and to yield something", variables)
		}
		for inner := range pattern.Walk() {
			if inner.OpName().Dialect() != "smt" || inner.Name() == "smt.forall" || inner.Name() == "smt.exists" {
				return op.Errorf("expected only smt ops that bind no variable in a pattern, found %s", inner.Name()).Notef(inner.Loc(), "it is here")
			}
		}
	}
	return verifyBody(op, op.Region(0), variables, op.ResultTypes())
}
