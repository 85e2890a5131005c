package stablehlo

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// An enum is a set of keywords, and the attribute that holds one of them.
type enum struct {
	attribute string
	keywords  string // with spaces between, in the order of their values
}

func (e enum) cases() *define.Enum {
	cases := &define.Enum{Name: e.attribute}
	for i, keyword := range strings.Fields(e.keywords) {
		cases.Cases = append(cases.Cases, define.Case{Value: uint64(i), Spelling: keyword})
	}
	return cases
}

func (e enum) declare(format string, create func() ir.Attribute) define.Attribute {
	cases := e.cases()
	return define.Attribute{
		Name: e.attribute, New: create, Format: format,
		Parameters: []define.Parameter{{Name: "value", Is: cases.Is(64), Notation: cases.Parameter()}},
	}
}

func (e enum) of(ctx *ir.Context, v uint32) ir.Attribute {
	return define.NewAttribute(ctx, Dialect, e.attribute, attr.I64(ctx, int64(v)))
}

// keyword is the notation that writes the attribute as its keyword alone.
func (e enum) keyword() define.Notation {
	n, cases := notation.Stripped("stablehlo."+e.attribute), e.cases()
	n.Print = func(p *asm.Printer, a ir.Attribute) { p.Print(cases.Format(stored.Wrapped[uint64](a))) }
	return n
}

func enumProperty[A ir.Attribute](name string, e enum) define.Property {
	return define.Property{Name: name, Is: is.AttrKind[A](), Notation: e.keyword()}
}

func enumAttributes() []define.Attribute {
	return []define.Attribute{
		comparisonDirectionEnum.declare("$value", func() ir.Attribute { return new(ComparisonDirectionAttr) }),
		comparisonTypeEnum.declare("$value", func() ir.Attribute { return new(ComparisonTypeAttr) }),
		precisionEnum.declare("$value", func() ir.Attribute { return new(PrecisionAttr) }),
		fftTypeEnum.declare("$value", func() ir.Attribute { return new(FftTypeAttr) }),
		transposeEnum.declare("$value", func() ir.Attribute { return new(TransposeAttr) }),
		rngDistributionEnum.declare("$value", func() ir.Attribute { return new(RngDistributionAttr) }),
		rngAlgorithmEnum.declare("$value", func() ir.Attribute { return new(RngAlgorithmAttr) }),
		resultAccuracyModeEnum.declare("`<` $value `>`", func() ir.Attribute { return new(ResultAccuracyModeAttr) }),
	}
}

// A ComparisonDirection is the relation that [Compare] tests.
type ComparisonDirection uint32

// The cases of [ComparisonDirection].
const (
	ComparisonEQ ComparisonDirection = iota // EQ
	ComparisonNE                            // NE
	ComparisonGE                            // GE
	ComparisonGT                            // GT
	ComparisonLE                            // LE
	ComparisonLT                            // LT
)

var comparisonDirectionEnum = enum{"comparison_direction", "EQ NE GE GT LE LT"}

// String returns v as StableHLO spells it.
func (v ComparisonDirection) String() string {
	return comparisonDirectionEnum.cases().Format(uint64(v))
}

// A ComparisonDirectionAttr holds a [ComparisonDirection]: #stablehlo<comparison_direction NE>.
type ComparisonDirectionAttr struct{ define.AttributeBase }

// ComparisonDirectionAttrOf returns the attribute that holds v.
func ComparisonDirectionAttrOf(ctx *ir.Context, v ComparisonDirection) *ComparisonDirectionAttr {
	return comparisonDirectionEnum.of(ctx, uint32(v)).(*ComparisonDirectionAttr)
}

// Value returns what the attribute holds.
func (a *ComparisonDirectionAttr) Value() ComparisonDirection {
	return stored.Wrapped[ComparisonDirection](a)
}

// A ComparisonType is the order in which [Compare] puts its operands.
type ComparisonType uint32

// The cases of [ComparisonType].
const (
	ComparisonNoType     ComparisonType = iota // NOTYPE
	ComparisonFloat                            // FLOAT
	ComparisonTotalOrder                       // TOTALORDER
	ComparisonSigned                           // SIGNED
	ComparisonUnsigned                         // UNSIGNED
)

var comparisonTypeEnum = enum{"comparison_type", "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED"}

// String returns v as StableHLO spells it.
func (v ComparisonType) String() string { return comparisonTypeEnum.cases().Format(uint64(v)) }

// A ComparisonTypeAttr holds a [ComparisonType]: #stablehlo<comparison_type FLOAT>.
type ComparisonTypeAttr struct{ define.AttributeBase }

// ComparisonTypeAttrOf returns the attribute that holds v.
func ComparisonTypeAttrOf(ctx *ir.Context, v ComparisonType) *ComparisonTypeAttr {
	return comparisonTypeEnum.of(ctx, uint32(v)).(*ComparisonTypeAttr)
}

// Value returns what the attribute holds.
func (a *ComparisonTypeAttr) Value() ComparisonType { return stored.Wrapped[ComparisonType](a) }

// A Precision trades speed for accuracy in an operand of a product.
type Precision uint32

// The cases of [Precision].
const (
	PrecisionDefault Precision = iota // DEFAULT
	PrecisionHigh                     // HIGH
	PrecisionHighest                  // HIGHEST
)

var precisionEnum = enum{"precision", "DEFAULT HIGH HIGHEST"}

// String returns v as StableHLO spells it.
func (v Precision) String() string { return precisionEnum.cases().Format(uint64(v)) }

// A PrecisionAttr holds a [Precision]: #stablehlo<precision HIGH>.
type PrecisionAttr struct{ define.AttributeBase }

// PrecisionAttrOf returns the attribute that holds v.
func PrecisionAttrOf(ctx *ir.Context, v Precision) *PrecisionAttr {
	return precisionEnum.of(ctx, uint32(v)).(*PrecisionAttr)
}

// Value returns what the attribute holds.
func (a *PrecisionAttr) Value() Precision { return stored.Wrapped[Precision](a) }

// An FftType is the transform that [Fft] computes.
type FftType uint32

// The cases of [FftType].
const (
	FftForward     FftType = iota // FFT
	FftInverse                    // IFFT
	FftReal                       // RFFT
	FftInverseReal                // IRFFT
)

var fftTypeEnum = enum{"fft_type", "FFT IFFT RFFT IRFFT"}

// String returns v as StableHLO spells it.
func (v FftType) String() string { return fftTypeEnum.cases().Format(uint64(v)) }

// An FftTypeAttr holds an [FftType]: #stablehlo<fft_type IFFT>.
type FftTypeAttr struct{ define.AttributeBase }

// FftTypeAttrOf returns the attribute that holds v.
func FftTypeAttrOf(ctx *ir.Context, v FftType) *FftTypeAttr {
	return fftTypeEnum.of(ctx, uint32(v)).(*FftTypeAttr)
}

// Value returns what the attribute holds.
func (a *FftTypeAttr) Value() FftType { return stored.Wrapped[FftType](a) }

// A TransposeEnum is what [TriangularSolve] does to its matrix first.
type TransposeEnum uint32

// The cases of [TransposeEnum].
const (
	TransposeInvalid TransposeEnum = iota // TRANSPOSE_INVALID
	TransposeNone                         // NO_TRANSPOSE
	TransposePlain                        // TRANSPOSE
	TransposeAdjoint                      // ADJOINT
)

var transposeEnum = enum{"transpose", "TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT"}

// String returns v as StableHLO spells it.
func (v TransposeEnum) String() string { return transposeEnum.cases().Format(uint64(v)) }

// A TransposeAttr holds a [TransposeEnum]: #stablehlo<transpose NO_TRANSPOSE>.
type TransposeAttr struct{ define.AttributeBase }

// TransposeAttrOf returns the attribute that holds v.
func TransposeAttrOf(ctx *ir.Context, v TransposeEnum) *TransposeAttr {
	return transposeEnum.of(ctx, uint32(v)).(*TransposeAttr)
}

// Value returns what the attribute holds.
func (a *TransposeAttr) Value() TransposeEnum { return stored.Wrapped[TransposeEnum](a) }

// An RngDistribution is the distribution that [Rng] draws from.
type RngDistribution uint32

// The cases of [RngDistribution].
const (
	RngUniform RngDistribution = iota // UNIFORM
	RngNormal                         // NORMAL
)

var rngDistributionEnum = enum{"rng_distribution", "UNIFORM NORMAL"}

// String returns v as StableHLO spells it.
func (v RngDistribution) String() string { return rngDistributionEnum.cases().Format(uint64(v)) }

// An RngDistributionAttr holds an [RngDistribution]: #stablehlo<rng_distribution NORMAL>.
type RngDistributionAttr struct{ define.AttributeBase }

// RngDistributionAttrOf returns the attribute that holds v.
func RngDistributionAttrOf(ctx *ir.Context, v RngDistribution) *RngDistributionAttr {
	return rngDistributionEnum.of(ctx, uint32(v)).(*RngDistributionAttr)
}

// Value returns what the attribute holds.
func (a *RngDistributionAttr) Value() RngDistribution { return stored.Wrapped[RngDistribution](a) }

// An RngAlgorithm is the algorithm of [RngBitGenerator].
type RngAlgorithm uint32

// The cases of [RngAlgorithm].
const (
	RngDefault  RngAlgorithm = iota // DEFAULT
	RngThreeFry                     // THREE_FRY
	RngPhilox                       // PHILOX
)

var rngAlgorithmEnum = enum{"rng_algorithm", "DEFAULT THREE_FRY PHILOX"}

// String returns v as StableHLO spells it.
func (v RngAlgorithm) String() string { return rngAlgorithmEnum.cases().Format(uint64(v)) }

// An RngAlgorithmAttr holds an [RngAlgorithm]: #stablehlo<rng_algorithm THREE_FRY>.
type RngAlgorithmAttr struct{ define.AttributeBase }

// RngAlgorithmAttrOf returns the attribute that holds v.
func RngAlgorithmAttrOf(ctx *ir.Context, v RngAlgorithm) *RngAlgorithmAttr {
	return rngAlgorithmEnum.of(ctx, uint32(v)).(*RngAlgorithmAttr)
}

// Value returns what the attribute holds.
func (a *RngAlgorithmAttr) Value() RngAlgorithm { return stored.Wrapped[RngAlgorithm](a) }

// A ResultAccuracyMode says how a [ResultAccuracy] is stated.
type ResultAccuracyMode uint32

// The cases of [ResultAccuracyMode].
const (
	AccuracyDefault   ResultAccuracyMode = iota // DEFAULT
	AccuracyHighest                             // HIGHEST
	AccuracyTolerance                           // TOLERANCE
)

var resultAccuracyModeEnum = enum{"result_accuracy_mode", "DEFAULT HIGHEST TOLERANCE"}

// String returns v as StableHLO spells it.
func (v ResultAccuracyMode) String() string { return resultAccuracyModeEnum.cases().Format(uint64(v)) }

// A ResultAccuracyModeAttr holds a [ResultAccuracyMode]: #stablehlo.result_accuracy_mode<HIGHEST>.
type ResultAccuracyModeAttr struct{ define.AttributeBase }

// ResultAccuracyModeAttrOf returns the attribute that holds v.
func ResultAccuracyModeAttrOf(ctx *ir.Context, v ResultAccuracyMode) *ResultAccuracyModeAttr {
	return resultAccuracyModeEnum.of(ctx, uint32(v)).(*ResultAccuracyModeAttr)
}

// Value returns what the attribute holds.
func (a *ResultAccuracyModeAttr) Value() ResultAccuracyMode {
	return stored.Wrapped[ResultAccuracyMode](a)
}
