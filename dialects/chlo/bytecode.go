package chlo

import (
	"math"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
)

// readAttribute reads the two attributes that jaxlib's bytecode does not store as text.
func readAttribute(d define.Decoder) ir.Attribute {
	const directionCode, typeCode = 0, 1
	switch d.Uint() {
	case directionCode:
		return ComparisonDirectionAttrOf(d.Context(), stablehlo.ComparisonDirection(min(d.Uint(), math.MaxInt32)))
	case typeCode:
		return ComparisonTypeAttrOf(d.Context(), stablehlo.ComparisonType(min(d.Uint(), math.MaxInt32)))
	}
	return nil
}
