package pdl

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// A PDLType is any of the dialect's types: a handle to a part of the IR being matched.
type PDLType interface { //nolint:revive // the name is MLIR's, and Type is an op
	ir.Type
	isPDL()
}

func (*AttributeType) isPDL() {}
func (*OperationType) isPDL() {}
func (*RangeType) isPDL()     {}
func (*TypeType) isPDL()      {}
func (*ValueType) isPDL()     {}

// <element>
func parseRangeType(p *asm.Parser) *RangeType {
	p.Expect("<")
	element := define.UnprefixedType(p, "pdl")
	p.Expect(">")
	return RangeTypeOf(p.Context(), element)
}

func printRangeType(p *asm.Printer, t *RangeType) {
	p.Print("<")
	define.PrintUnprefixed(p, "pdl", t.Element())
	p.Print(">")
}

func verifyRangeType(t *RangeType) error {
	_, nested := t.Element().(*RangeType)
	if _, ok := t.Element().(PDLType); !ok || nested {
		return fmt.Errorf("expected a range of attributes, operations, types or values, found one of %v", t.Element())
	}
	return nil
}

// RangeOver returns t if it is a range, and otherwise the type of ranges of t.
func RangeOver(t ir.Type) ir.Type {
	if _, ok := t.(*RangeType); ok {
		return t
	}
	return RangeTypeOf(t.Context(), t)
}

// IsTransformHandleType marks the type as one that the transform dialect takes as
// a handle to ops, and does nothing.
func (*OperationType) IsTransformHandleType() {}
