package nvvm

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The formats of each width that the hardware converts to and from.
var (
	fourBits  = []types.FloatFormat{types.FormatF4E2M1FN}
	sixBits   = []types.FloatFormat{types.FormatF6E2M3FN, types.FormatF6E3M2FN}
	eightBits = []types.FloatFormat{types.FormatF8E4M3FN, types.FormatF8E5M2}
	exponents = []types.FloatFormat{types.FormatF8E8M0FNU}
)

// verifyFormat checks the narrow type that a property names.
func verifyFormat(op *ir.Operation, name string, formats []types.FloatFormat) error {
	allowed := make([]ir.Type, len(formats))
	for i, format := range formats {
		allowed[i] = types.FloatOf(op.Context(), format)
	}
	return verifyCase(op, name, stored.Type[ir.Type](op.Property(name)), allowed...)
}

func verifyRounding(op *ir.Operation, allowed ...FPRoundingMode) error {
	return verifyCase(op, "the rounding", stored.Wrapped[FPRoundingMode](define.PropertyOrDefault(op, "rnd")), allowed...)
}

func verifyConvertF16x2ToF8x2(op *ir.Operation) error  { return verifyFormat(op, "dstTy", eightBits) }
func verifyConvertF32x2ToF4x2(op *ir.Operation) error  { return verifyFormat(op, "dstTy", fourBits) }
func verifyConvertF32x2ToF6x2(op *ir.Operation) error  { return verifyFormat(op, "dstTy", sixBits) }
func verifyConvertF32x4ToF4x4(op *ir.Operation) error  { return verifyFormat(op, "dstTy", fourBits) }
func verifyConvertF32x4ToF6x4(op *ir.Operation) error  { return verifyFormat(op, "dstTy", sixBits) }
func verifyConvertF32x4ToF8x4(op *ir.Operation) error  { return verifyFormat(op, "dstTy", eightBits) }
func verifyConvertF4x2ToF16x2(op *ir.Operation) error  { return verifyFormat(op, "srcType", fourBits) }
func verifyConvertF6x2ToF16x2(op *ir.Operation) error  { return verifyFormat(op, "srcType", sixBits) }
func verifyConvertF8x2ToF16x2(op *ir.Operation) error  { return verifyFormat(op, "srcType", eightBits) }
func verifyConvertF8x2ToBF16x2(op *ir.Operation) error { return verifyFormat(op, "srcType", exponents) }

func verifyConvertBF16x2ToF8x2(op *ir.Operation) error {
	return cmp.Or(verifyFormat(op, "dstTy", exponents), verifyRounding(op, FPRoundingModeRz, FPRoundingModeRp))
}

func verifyConvertF32x2ToF8x2(view ConvertF32x2ToF8x2Op) error {
	op := view.Op()
	if types.IsFloat(view.DstTy(), types.FormatF8E8M0FNU) {
		return cmp.Or(verifyRounding(op, FPRoundingModeRz, FPRoundingModeRp), verifyCase(op, "relu", view.Relu(), false))
	}
	return cmp.Or(verifyFormat(op, "dstTy", slices.Concat(eightBits, exponents)), verifyRounding(op, FPRoundingModeRn),
		verifyCase(op, "the saturation", view.Sat(), SaturationModeSatfinite))
}

func verifyConvertF32x2ToF16x2(op *ir.Operation) error  { return verifyHalving(op) }
func verifyConvertF32x2ToBF16x2(op *ir.Operation) error { return verifyHalving(op) }

func verifyHalving(op *ir.Operation) error {
	if define.Operand(op, "random_bits") != nil {
		return verifyRounding(op, FPRoundingModeRs)
	}
	return verifyRounding(op, FPRoundingModeRn, FPRoundingModeRz)
}

func verifyConvertFloatToTF32(op ConvertFloatToTF32Op) error {
	if op.Relu() {
		return verifyRounding(op.Op(), FPRoundingModeRn, FPRoundingModeRz)
	}
	return verifyRounding(op.Op(), FPRoundingModeRn, FPRoundingModeRz, FPRoundingModeRna)
}
