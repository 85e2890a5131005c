package stablehlo

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// enumProperty declares a property that is the named attribute of an enum, and is written
// as its keyword alone.
func enumProperty[A ir.Attribute](name, attribute string, e *define.Enum) define.Property {
	n := notation.Stripped("stablehlo." + attribute)
	n.Print = func(p *asm.Printer, a ir.Attribute) { p.Print(e.Format(stored.Wrapped[uint64](a))) }
	return define.Property{Name: name, Is: is.AttrKind[A](), Notation: n}
}

func enumAttributes() []define.Attribute {
	return []define.Attribute{
		comparisonDirectionEnum.Attribute("comparison_direction", "$value", func() ir.Attribute { return new(ComparisonDirectionAttr) }),
		comparisonTypeEnum.Attribute("comparison_type", "$value", func() ir.Attribute { return new(ComparisonTypeAttr) }),
		precisionEnum.Attribute("precision", "$value", func() ir.Attribute { return new(PrecisionAttr) }),
		fftTypeEnum.Attribute("fft_type", "$value", func() ir.Attribute { return new(FftTypeAttr) }),
		transposeEnum.Attribute("transpose", "$value", func() ir.Attribute { return new(TransposeAttr) }),
		rngDistributionEnum.Attribute("rng_distribution", "$value", func() ir.Attribute { return new(RngDistributionAttr) }),
		rngAlgorithmEnum.Attribute("rng_algorithm", "$value", func() ir.Attribute { return new(RngAlgorithmAttr) }),
		resultAccuracyModeEnum.Attribute("result_accuracy_mode", "`<` $value `>`", func() ir.Attribute { return new(ResultAccuracyModeAttr) }),
	}
}

// A ComparisonDirection is the relation that [Compare] tests.
type ComparisonDirection uint32

// A ComparisonDirectionAttr holds a [ComparisonDirection]: #stablehlo<comparison_direction NE>.
type ComparisonDirectionAttr struct{ define.AttributeBase }

var comparisonDirectionEnum = define.Enum{Name: "ComparisonDirection", Cases: []define.Case{
	{Value: 0, Spelling: "EQ", Name: "ComparisonEQ"},
	{Value: 1, Spelling: "NE", Name: "ComparisonNE"},
	{Value: 2, Spelling: "GE", Name: "ComparisonGE"},
	{Value: 3, Spelling: "GT", Name: "ComparisonGT"},
	{Value: 4, Spelling: "LE", Name: "ComparisonLE"},
	{Value: 5, Spelling: "LT", Name: "ComparisonLT"},
}}

// A ComparisonType is the order in which [Compare] puts its operands.
type ComparisonType uint32

// A ComparisonTypeAttr holds a [ComparisonType]: #stablehlo<comparison_type FLOAT>.
type ComparisonTypeAttr struct{ define.AttributeBase }

var comparisonTypeEnum = define.Enum{Name: "ComparisonType", Cases: []define.Case{
	{Value: 0, Spelling: "NOTYPE", Name: "ComparisonNoType"},
	{Value: 1, Spelling: "FLOAT", Name: "ComparisonFloat"},
	{Value: 2, Spelling: "TOTALORDER", Name: "ComparisonTotalOrder"},
	{Value: 3, Spelling: "SIGNED", Name: "ComparisonSigned"},
	{Value: 4, Spelling: "UNSIGNED", Name: "ComparisonUnsigned"},
}}

// A Precision trades speed for accuracy in an operand of a product.
type Precision uint32

// A PrecisionAttr holds a [Precision]: #stablehlo<precision HIGH>.
type PrecisionAttr struct{ define.AttributeBase }

var precisionEnum = define.Enum{Name: "Precision", Cases: []define.Case{
	{Value: 0, Spelling: "DEFAULT", Name: "PrecisionDefault"},
	{Value: 1, Spelling: "HIGH", Name: "PrecisionHigh"},
	{Value: 2, Spelling: "HIGHEST", Name: "PrecisionHighest"},
}}

// An FftType is the transform that [Fft] computes.
type FftType uint32

// An FftTypeAttr holds an [FftType]: #stablehlo<fft_type IFFT>.
type FftTypeAttr struct{ define.AttributeBase }

var fftTypeEnum = define.Enum{Name: "FftType", Cases: []define.Case{
	{Value: 0, Spelling: "FFT", Name: "FftForward"},
	{Value: 1, Spelling: "IFFT", Name: "FftInverse"},
	{Value: 2, Spelling: "RFFT", Name: "FftReal"},
	{Value: 3, Spelling: "IRFFT", Name: "FftInverseReal"},
}}

// A TransposeEnum is what [TriangularSolve] does to its matrix first.
type TransposeEnum uint32

// A TransposeAttr holds a [TransposeEnum]: #stablehlo<transpose NO_TRANSPOSE>.
type TransposeAttr struct{ define.AttributeBase }

var transposeEnum = define.Enum{Name: "Transpose", Cases: []define.Case{
	{Value: 0, Spelling: "TRANSPOSE_INVALID", Name: "TransposeInvalid"},
	{Value: 1, Spelling: "NO_TRANSPOSE", Name: "TransposeNone"},
	{Value: 2, Spelling: "TRANSPOSE", Name: "TransposePlain"},
	{Value: 3, Spelling: "ADJOINT", Name: "TransposeAdjoint"},
}}

// An RngDistribution is the distribution that [Rng] draws from.
type RngDistribution uint32

// An RngDistributionAttr holds an [RngDistribution]: #stablehlo<rng_distribution NORMAL>.
type RngDistributionAttr struct{ define.AttributeBase }

var rngDistributionEnum = define.Enum{Name: "RngDistribution", Cases: []define.Case{
	{Value: 0, Spelling: "UNIFORM", Name: "RngUniform"},
	{Value: 1, Spelling: "NORMAL", Name: "RngNormal"},
}}

// An RngAlgorithm is the algorithm of [RngBitGenerator].
type RngAlgorithm uint32

// An RngAlgorithmAttr holds an [RngAlgorithm]: #stablehlo<rng_algorithm THREE_FRY>.
type RngAlgorithmAttr struct{ define.AttributeBase }

var rngAlgorithmEnum = define.Enum{Name: "RngAlgorithm", Cases: []define.Case{
	{Value: 0, Spelling: "DEFAULT", Name: "RngDefault"},
	{Value: 1, Spelling: "THREE_FRY", Name: "RngThreeFry"},
	{Value: 2, Spelling: "PHILOX", Name: "RngPhilox"},
}}

// A ResultAccuracyMode says how a [ResultAccuracy] is stated.
type ResultAccuracyMode uint32

// A ResultAccuracyModeAttr holds a [ResultAccuracyMode]: #stablehlo.result_accuracy_mode<HIGHEST>.
type ResultAccuracyModeAttr struct{ define.AttributeBase }

var resultAccuracyModeEnum = define.Enum{Name: "ResultAccuracyMode", Cases: []define.Case{
	{Value: 0, Spelling: "DEFAULT", Name: "AccuracyDefault"},
	{Value: 1, Spelling: "HIGHEST", Name: "AccuracyHighest"},
	{Value: 2, Spelling: "TOLERANCE", Name: "AccuracyTolerance"},
}}
