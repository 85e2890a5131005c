package spirv

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

var (
	parseGLFClamp, printGLFClamp = parseUniform, printUniform
	parseGLSClamp, printGLSClamp = parseUniform, printUniform
	parseGLUClamp, printGLUClamp = parseUniform, printUniform
	parseGLFma, printGLFma       = parseUniform, printUniform
)

// %operand, … {…}? : type, or (%operand, …) {…}? : function-type
func parseUniform(p *asm.Parser, parts *ir.Parts) {
	if p.At("(") {
		operands := p.OperandsIn("()")
		p.Attributes(parts)
		p.Expect(":")
		var inputs []ir.Type
		inputs, parts.Results = p.Signature()
		p.ResolveEach(parts, inputs, operands)
		return
	}
	operands := p.Operands()
	p.Attributes(parts)
	p.Expect(":")
	parts.Results = append(parts.Results, p.Type())
	p.Resolve(parts, parts.Results[0], operands...)
}

func printUniform(p *asm.Printer, op *ir.Operation) {
	if slices.ContainsFunc(op.OperandTypes(), func(t ir.Type) bool { return t != op.Result(0).Type() }) {
		p.Print("(", op.Operands(), ")")
		p.Attributes(op)
		p.Print(" : ")
		p.Signature(op.OperandTypes(), op.ResultTypes())
		return
	}
	p.Print(" ", op.Operands())
	p.Attributes(op)
	p.Print(" : ", op.Result(0).Type())
}

var (
	parseIAddCarry, printIAddCarry, verifyIAddCarry          = parseExtended, printExtended, verifyExtended
	parseISubBorrow, printISubBorrow, verifyISubBorrow       = parseExtended, printExtended, verifyExtended
	parseSMulExtended, printSMulExtended, verifySMulExtended = parseExtended, printExtended, verifyExtended
	parseUMulExtended, printUMulExtended, verifyUMulExtended = parseExtended, printExtended, verifyExtended
)

// {…}? %lhs, %rhs : struct-type
func parseExtended(p *asm.Parser, parts *ir.Parts) {
	p.Attributes(parts)
	operands := p.Operands()
	p.Expect(":")
	pos, t := p.Pos(), asm.TypeOf[*StructType](p, "a struct type")
	if len(t.Members()) != 2 {
		p.Failf(pos, "expected a struct of two members, found %v", t)
	}
	p.Resolve(parts, t.Members()[0], operands...)
	parts.Results = append(parts.Results, t)
}

func printExtended(p *asm.Printer, op *ir.Operation) {
	p.Print(" ")
	p.Attributes(op)
	p.Print(op.Operands(), " : ", op.Result(0).Type())
}

// pairOf returns the second member of op's result, which must be a struct of two
// whose first has the type of op's first operand.
func pairOf(op *ir.Operation) (ir.Type, error) {
	members := op.Result(0).Type().(*StructType).Members()
	if len(members) != 2 {
		return nil, op.Errorf("expected a struct of two members, found %v", op.Result(0).Type())
	}
	return members[1], expectType(op, "the first member", op.Operand(0).Type(), members[0])
}

func verifyExtended(op *ir.Operation) error {
	second, err := pairOf(op)
	if err != nil {
		return err
	}
	t := op.Operand(0).Type()
	return cmp.Or(expectType(op, "the second operand", t, op.Operand(1).Type()), expectType(op, "the second member", t, second))
}

func verifyGLFrexpStruct(op *ir.Operation) error {
	exponent, err := pairOf(op)
	if err != nil {
		return err
	}
	if !is.Integer(32).Holds(types.ElementOf(exponent)) {
		return op.Errorf("expected exponents of 32 bits, found %v", exponent)
	}
	return verifyExponent(op, exponent)
}

func verifyGLLdexp(op *ir.Operation) error { return verifyExponent(op, op.Operand(1).Type()) }

func verifyExponent(op *ir.Operation, exponent ir.Type) error {
	t, vector := op.Operand(0).Type(), is.VectorOf(is.AnyType)
	if vector.Holds(t) != vector.Holds(exponent) || lengthOf(t) != lengthOf(exponent) {
		return op.Errorf("expected an exponent for each element of %v, found %v", t, exponent)
	}
	return nil
}

var (
	verifyShiftRightArithmetic = verifyShiftLeftLogical
	verifyShiftRightLogical    = verifyShiftLeftLogical
)

func verifyShiftLeftLogical(op *ir.Operation) error {
	return expectType(op, "the result", op.Operand(0).Type(), op.Result(0).Type())
}

var (
	verifySDot, verifySDotAccSat   = verifyIntegerDot, verifyIntegerDot
	verifySUDot, verifySUDotAccSat = verifyIntegerDot, verifyIntegerDot
	verifyUDot, verifyUDotAccSat   = verifyIntegerDot, verifyIntegerDot
)

func verifyIntegerDot(op *ir.Operation) error {
	factor, result := op.Operand(0).Type(), op.Result(0).Type()
	switch packed := is.Integer().Holds(factor); {
	case packed != (op.Property("format") != nil):
		return op.Errorf("expected a format if and only if the factors are packed into integers, found factors of %v", factor)
	case packed && bitsOf(factor) != 32:
		return op.Errorf("expected packed factors of 32 bits, found %v", factor)
	case bitsOf(factor) > bitsOf(result):
		return op.Errorf("expected a result of at least the factors' %d bits, found %v", bitsOf(factor), result)
	}
	return nil
}
