package quant

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A QuantizedType is any of the dialect's types: real numbers of an expressed
// type, stored as small integers.
type QuantizedType interface {
	ir.Type
	// Storage returns how a value is stored. Its Type is nil for a [CalibratedType].
	Storage() Storage
	// StorageWidth returns the number of bits in a stored value, or 0 for a [CalibratedType].
	StorageWidth() int
	// Expressed returns the float type that the values stand for. An [AnyType] may have none.
	Expressed() ir.Type
}

// A Storage is the integers in which quantized values are kept.
type Storage struct {
	Type     *types.Integer
	Signed   bool
	Min, Max int64
}

// StorageOf returns the storage that uses the whole range of so many bits.
func StorageOf(ctx *ir.Context, bits int, signed bool) Storage {
	s := Storage{Type: types.IntegerOf(ctx, bits, types.Signless), Signed: signed}
	bits = min(max(bits, 1), maxStorageBits)
	if signed {
		s.Min, s.Max = -1<<(bits-1), 1<<(bits-1)-1
	} else {
		s.Max = 1<<bits - 1
	}
	return s
}

const maxStorageBits = 32

// quantized is the part that all the types have. Their parameters are the storage,
// the expressed type, and then their own.
type quantized struct{ define.TypeBase }

const (
	storageParameter = iota
	rangeParameter   // signed, min and max
	expressedParameter
	scalesParameter
	zeroPointsParameter
	axesParameter
	blockSizesParameter
	numParameters
)

// Storage returns how a value is stored.
func (t *quantized) Storage() Storage {
	r := t.integers(rangeParameter)
	if r == nil {
		return Storage{}
	}
	return Storage{stored.Type[*types.Integer](define.ParameterOf(t, storageParameter)), r[0] != 0, r[1], r[2]}
}

// StorageWidth returns the number of bits in a stored value, or 0 if there is no storage.
func (t *quantized) StorageWidth() int {
	width, _ := types.Width(stored.Type[ir.Type](define.ParameterOf(t, storageParameter)))
	return width
}

// Expressed returns the float type that the values stand for, or nil.
func (t *quantized) Expressed() ir.Type {
	return stored.Type[ir.Type](define.ParameterOf(t, expressedParameter))
}

// StoredAs returns the integer type of a stored value, which is unsigned if the storage is, or nil if there is none.
func (t *quantized) StoredAs() ir.Type {
	switch s := t.Storage(); {
	case s.Type == nil:
		return nil
	case s.Signed:
		return types.IntegerOf(t.Context(), s.Type.Width(), types.Signless)
	default:
		return types.IntegerOf(t.Context(), s.Type.Width(), types.Unsigned)
	}
}

func (t *quantized) integers(parameter int) []int64 {
	return stored.Numbers[int64](define.ParameterOf(t, parameter))
}

func (t *quantized) reals() []float64 {
	return stored.Numbers[float64](define.ParameterOf(t, scalesParameter))
}

func newType[T ir.Type](ctx *ir.Context, name string, s Storage, expressed ir.Type, own ...ir.Attribute) T {
	parameters := make([]ir.Attribute, numParameters)
	if s.Type != nil {
		var signed int64
		if s.Signed {
			signed = 1
		}
		parameters[storageParameter], parameters[rangeParameter] = attr.TypeOf(s.Type), attr.I64Array(ctx, signed, s.Min, s.Max)
	}
	parameters[expressedParameter] = stored.OfType(expressed)
	copy(parameters[scalesParameter:], own)
	return define.NewType(ctx, Dialect, name, parameters...).(T)
}

func reals(ctx *ir.Context, values ...float64) ir.Attribute {
	return attr.DenseArrayOf(types.F64(ctx), values)
}

// An AnyType is quantized in a way that is not said: !quant.any<i8:f32>.
type AnyType struct{ quantized }

// AnyTypeOf returns the type with the storage. The expressed type may be nil.
func AnyTypeOf(ctx *ir.Context, s Storage, expressed ir.Type) *AnyType {
	return newType[*AnyType](ctx, "any", s, expressed)
}

// A UniformType stands for scale × (stored − zero point): !quant.uniform<i8:f32, 0.5:3>.
type UniformType struct{ quantized }

// UniformTypeOf returns the type with one scale and zero point.
func UniformTypeOf(ctx *ir.Context, s Storage, expressed ir.Type, scale float64, zeroPoint int64) *UniformType {
	return newType[*UniformType](ctx, "uniform", s, expressed, reals(ctx, scale), attr.I64Array(ctx, zeroPoint))
}

// Scale returns the step between two stored values.
func (t *UniformType) Scale() float64 { return t.reals()[0] }

// ZeroPoint returns the stored value that stands for zero.
func (t *UniformType) ZeroPoint() int64 { return t.integers(zeroPointsParameter)[0] }

// scaled is the part that the types with many scales have.
type scaled struct{ quantized }

// Scales returns the scales, in row-major order.
func (t *scaled) Scales() []float64 { return t.reals() }

// ZeroPoints returns the zero point that goes with each scale.
func (t *scaled) ZeroPoints() []int64 { return t.integers(zeroPointsParameter) }

// A UniformPerAxisType has a scale and zero point for each index along one
// dimension of a tensor: !quant.uniform<i8:f32:1, {0.5,0.25:3}>.
type UniformPerAxisType struct{ scaled }

// UniformPerAxisTypeOf returns the type with scales and zero points along the axis.
func UniformPerAxisTypeOf(ctx *ir.Context, s Storage, expressed ir.Type, axis int64, scales []float64, zeroPoints []int64) *UniformPerAxisType {
	return newType[*UniformPerAxisType](ctx, "uniform_per_axis", s, expressed, reals(ctx, scales...), attr.I64Array(ctx, zeroPoints...), attr.I64Array(ctx, axis))
}

// Axis returns the dimension along which the scales vary.
func (t *UniformPerAxisType) Axis() int64 { return t.integers(axesParameter)[0] }

// A UniformSubChannelType has a scale and zero point for each block of a tensor:
// !quant.uniform<i8:f32:{0:1, 1:2}, {{0.5, 0.25}, {1.0, 2.0}}>.
type UniformSubChannelType struct{ scaled }

// Blocks divides the given dimensions of a tensor into blocks of the given sizes.
// Shape is the number of blocks along every dimension.
type Blocks struct{ Axes, Sizes, Shape []int64 }

// UniformSubChannelTypeOf returns the type with a scale and zero point for each
// block. The scales are rounded to the expressed type. As in MLIR, the zero points
// are kept as signed numbers of the storage's width, so 200 in u8 is -56.
func UniformSubChannelTypeOf(ctx *ir.Context, s Storage, expressed *types.Float, blocks Blocks, scales []float64, zeroPoints []int64) *UniformSubChannelType {
	rounded := make([]float64, len(scales))
	for i, scale := range scales {
		rounded[i] = attr.FloatOf(expressed, scale).Float64()
	}
	zeroPoints = slices.Clone(zeroPoints)
	for i := 0; i < len(zeroPoints) && s.Type != nil; i++ {
		zeroPoints[i] = attr.IntegerOf(types.IntegerOf(ctx, s.Type.Width(), types.Signless), zeroPoints[i]).Int64()
	}
	return newType[*UniformSubChannelType](ctx, "uniform_sub_channel", s, expressed, reals(ctx, rounded...), attr.I64Array(ctx, zeroPoints...),
		attr.I64Array(ctx, blocks.Axes...), attr.ArrayOf(ctx, attr.I64Array(ctx, blocks.Sizes...), attr.I64Array(ctx, blocks.Shape...)))
}

// Blocks returns how the tensor is divided.
func (t *UniformSubChannelType) Blocks() Blocks {
	lists := stored.List(define.ParameterOf(t, blockSizesParameter), stored.Numbers[int64])
	return Blocks{t.integers(axesParameter), lists[0], lists[1]}
}

// A CalibratedType has only the range of its values: !quant.calibrated<f32<-1.0:1.0>>.
type CalibratedType struct{ quantized }

// CalibratedTypeOf returns the type of values from least to most.
func CalibratedTypeOf(ctx *ir.Context, expressed ir.Type, least, most float64) *CalibratedType {
	return newType[*CalibratedType](ctx, "calibrated", Storage{}, expressed, reals(ctx, least, most))
}

// Range returns the least and the most of the values.
func (t *CalibratedType) Range() (least, most float64) { return t.reals()[0], t.reals()[1] }

func complete(d *define.Dialect) {
	var parameters []define.Parameter
	for _, name := range []string{"storage", "range", "expressed", "scales", "zeroPoints", "axes", "blocks"} {
		parameters = append(parameters, define.Parameter{Name: name, Optional: true})
	}
	d.Types = []define.Type{
		{Name: "any", New: func() ir.Type { return new(AnyType) }, Parse: parseAny},
		{Name: "uniform", New: func() ir.Type { return new(UniformType) }, Parse: parseUniform},
		{Name: "uniform_per_axis", Keyword: "uniform", New: func() ir.Type { return new(UniformPerAxisType) }},
		{Name: "uniform_sub_channel", Keyword: "uniform", New: func() ir.Type { return new(UniformSubChannelType) }},
		{Name: "calibrated", New: func() ir.Type { return new(CalibratedType) }, Parse: parseCalibrated},
	}
	d.Bytecode = define.Encoding{WriteType: writeType, ReadType: readType}
	for i := range d.Types {
		t := &d.Types[i]
		t.Parameters, t.Print, t.Verify = parameters, printType, verifyType
	}
}

func verifyType(t ir.Type) error {
	s, expressed := t.(QuantizedType).Storage(), t.(QuantizedType).Expressed()
	if _, isAny := t.(*AnyType); !is.Float.Holds(expressed) && (!isAny || expressed != nil) {
		return fmt.Errorf("expected a float type to express, found %v", expressed)
	}
	if t, ok := t.(*CalibratedType); ok {
		if least, most := t.Range(); least >= most {
			return fmt.Errorf("expected a range that rises, found %v to %v", least, most)
		}
		return nil
	}
	if s.Type == nil || s.Type.Width() < 1 || s.Type.Width() > maxStorageBits {
		return fmt.Errorf("expected storage of 1 to %d bits", maxStorageBits)
	}
	if whole := StorageOf(t.Context(), s.Type.Width(), s.Signed); s.Min >= s.Max || s.Min < whole.Min || s.Max > whole.Max {
		return fmt.Errorf("expected a range that rises within %d to %d, found %d to %d", whole.Min, whole.Max, s.Min, s.Max)
	}
	switch t := t.(type) {
	case *UniformType:
		return t.verifyScales(1)
	case *UniformPerAxisType:
		return cmp.Or(verifyAxes([]int64{t.Axis()}), t.verifyScales(max(len(t.Scales()), 1)))
	case *UniformSubChannelType:
		blocks := t.Blocks()
		if len(blocks.Sizes) != len(blocks.Axes) || slices.ContainsFunc(blocks.Sizes, func(size int64) bool { return size < 1 }) {
			return fmt.Errorf("expected a size of at least 1 for each of the axes %v, found %v", blocks.Axes, blocks.Sizes)
		}
		n, _ := types.NumElements(types.TensorOf(expressed, blocks.Shape...))
		return cmp.Or(verifyAxes(blocks.Axes), t.verifyScales(int(max(n, 1))))
	}
	return nil
}

func verifyAxes(axes []int64) error {
	if slices.ContainsFunc(axes, func(axis int64) bool { return axis < 0 || axis > math.MaxInt32 }) {
		return fmt.Errorf("expected dimensions of a tensor, found %v", axes)
	}
	return nil
}

func (t *quantized) verifyScales(n int) error {
	scales, zeroPoints := t.reals(), t.integers(zeroPointsParameter)
	if len(scales) != n || len(zeroPoints) != n {
		return fmt.Errorf("expected %d scales and zero points, found %d and %d", n, len(scales), len(zeroPoints))
	}
	return nil
}
