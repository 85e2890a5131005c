package smt

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func isAnySMTValueType(t ir.Type) bool {
	_, isFunc := t.(*FuncType)
	return isFunc || isAnyNonFuncSMTValueType(t)
}

func isAnyNonFuncSMTValueType(t ir.Type) bool {
	switch t.(type) {
	case *BoolType, *BvType, *ArrayType, *IntType, *SortType:
		return true
	}
	return false
}

func verifyAll(holds func(ir.Type) bool, what string, list ...ir.Type) error {
	for _, t := range list {
		if !holds(t) {
			return fmt.Errorf("expected %s, found %v", what, t)
		}
	}
	return nil
}

func verifyPlain(list ...ir.Type) error {
	return verifyAll(isAnyNonFuncSMTValueType, "an SMT type that is no function", list...)
}

func verifyArrayType(t *ArrayType) error {
	return verifyAll(isAnySMTValueType, "an SMT type", t.DomainType(), t.RangeType())
}

func verifyFuncType(t *FuncType) error {
	if len(t.DomainTypes()) == 0 {
		return errors.New("expected at least one argument")
	}
	return verifyPlain(append(t.DomainTypes(), t.RangeType())...)
}

func verifySortType(t *SortType) error { return verifyPlain(t.SortParams()...) }

func verifyBvType(t *BvType) error {
	if t.Width() < 1 {
		return fmt.Errorf("expected at least one bit, found %d", t.Width())
	}
	return nil
}

// Type returns the bit vector type that is as wide as the value.
func (a *BvAttr) Type() ir.Type {
	width, _ := types.Width(a.Value().Type())
	return BvTypeOf(a.Context(), int64(width))
}

// <number> : type
func parseBvAttr(p *asm.Parser, t ir.Type) *BvAttr {
	p.Expect("<")
	pos, v := p.Pos(), p.BigInt()
	p.Expect(">")
	bv, ok := t.(*BvType)
	if !ok || bv.Width() > types.MaxWidth {
		p.Failf(pos, "expected a bit vector type to follow, of at most %d bits", types.MaxWidth)
	}
	value := attr.BigIntegerOf(types.IntegerOf(p.Context(), int(bv.Width()), types.Signless), v)
	if value.Big().Cmp(v) != 0 && value.BigUnsigned().Cmp(v) != 0 {
		p.Failf(pos, "%v is not a value of type %v", v, t)
	}
	return BvAttrOf(p.Context(), value)
}

func printBvAttr(p *asm.Printer, a *BvAttr) { p.Print("<", a.Value().Big(), ">") }

func verifyBvAttr(a *BvAttr) error { return verifyBvType(a.Type().(*BvType)) }
