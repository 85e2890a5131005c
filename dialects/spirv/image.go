package spirv

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ImageType is the type of images:
// !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>.
type ImageType struct{ define.TypeBase }

// ImageInfo is all that an image type says but its element type.
type ImageInfo struct {
	Dim        Dim
	Depth      ImageDepthInfo
	Arrayed    ImageArrayedInfo
	Sampling   ImageSamplingInfo
	SamplerUse ImageSamplerUseInfo
	Format     ImageFormat
}

// ImageTypeOf returns the type of images that give the element type when sampled.
func ImageTypeOf(ctx *ir.Context, element ir.Type, info ImageInfo) *ImageType {
	return newType[*ImageType](ctx, "image", attr.TypeOf(element), number(ctx, info.Dim), number(ctx, info.Depth),
		number(ctx, info.Arrayed), number(ctx, info.Sampling), number(ctx, info.SamplerUse), number(ctx, info.Format))
}

// Element returns the type that sampling gives.
func (t *ImageType) Element() ir.Type { return typeAt(t, 0) }

// Info returns the rest of what t says.
func (t *ImageType) Info() ImageInfo {
	return ImageInfo{
		intAt[Dim](t, 1), intAt[ImageDepthInfo](t, 2), intAt[ImageArrayedInfo](t, 3),
		intAt[ImageSamplingInfo](t, 4), intAt[ImageSamplerUseInfo](t, 5), intAt[ImageFormat](t, 6),
	}
}

func declareImageType() define.Type {
	enums := []*define.Enum{&dimEnum, &imageDepthInfoEnum, &imageArrayedInfoEnum, &imageSamplingInfoEnum, &imageSamplerUseInfoEnum, &imageFormatEnum}
	declared := parameters("element")
	for _, e := range enums {
		declared = append(declared, define.Parameter{Name: e.Name, Is: e.Is(64)})
	}
	return define.Type{
		Name: "image", Parameters: declared,
		New: func() ir.Type { return new(ImageType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			p.Expect("<")
			values := []ir.Attribute{attr.TypeOf(parseComponent(p))}
			for _, e := range enums {
				p.Expect(",")
				values = append(values, number(p.Context(), keyword[uint32](p, e)))
			}
			p.Expect(">")
			return newType[*ImageType](p.Context(), "image", values...)
		},
		Print: func(p *asm.Printer, n ir.Type) {
			t := n.(*ImageType)
			p.Print("<", t.Element())
			for i, e := range enums {
				p.Print(", ", e.Format(intAt[uint64](t, i+1)))
			}
			p.Print(">")
		},
	}
}

// SampledImageType is the type of images with a sampler: !spirv.sampled_image<!spirv.image<…>>.
type SampledImageType struct{ define.TypeBase }

// SampledImageTypeOf returns the type of such an image with a sampler.
func SampledImageTypeOf(ctx *ir.Context, image *ImageType) *SampledImageType {
	return newType[*SampledImageType](ctx, "sampled_image", stored.OfType(image))
}

// Image returns the type of the image.
func (t *SampledImageType) Image() *ImageType {
	return stored.Type[*ImageType](define.ParameterOf(t, 0))
}

func declareSampledImageType() define.Type {
	return define.Type{
		Name:       "sampled_image",
		Parameters: []define.Parameter{{Name: "image", Is: is.TypeAttr(is.Kind[*ImageType]()), Notation: notation.Type()}},
		New:        func() ir.Type { return new(SampledImageType) },
		Format:     "`<` $image `>`",
		Verify: func(n ir.Type) error {
			if dim := n.(*SampledImageType).Image().Info().Dim; dim == DimSubpassData || dim == DimBuffer {
				return fmt.Errorf("expected an image that can be sampled, found one of %v", dim)
			}
			return nil
		},
	}
}

// imageOf returns the type of the image, with a sampler or without, that is op's first operand.
func imageOf(op *ir.Operation) *ImageType {
	if sampled, ok := op.Operand(0).Type().(*SampledImageType); ok {
		return sampled.Image()
	}
	return op.Operand(0).Type().(*ImageType)
}

func imageRule(description string, holds func(ImageInfo) bool) define.Trait {
	return define.Holds("an image "+description, func(op *ir.Operation) bool { return holds(imageOf(op).Info()) })
}

func dimIsNot(dim Dim) define.Trait {
	return imageRule("whose dimension is not "+dim.String(), func(i ImageInfo) bool { return i.Dim != dim })
}

func relationDimIsNot() define.Trait  { return dimIsNot(DimCube) }
func relationDimIsNot2() define.Trait { return dimIsNot(DimBuffer) }
func relationDimIsNot3() define.Trait { return dimIsNot(DimSubpassData) }

func relationDimIs() define.Trait {
	return imageRule("of Dim2D, Cube or Rect", func(i ImageInfo) bool { return i.Dim == DimDim2D || i.Dim == DimCube || i.Dim == DimRect })
}

func relationMSOperandIs() define.Trait {
	return imageRule("that is SingleSampled", func(i ImageInfo) bool { return i.Sampling == ImageSamplingInfoSingleSampled })
}

func relationSampledOperandIs() define.Trait {
	return imageRule("that is NeedSampler", func(i ImageInfo) bool { return i.SamplerUse == ImageSamplerUseInfoNeedSampler })
}

func relationSampledOperandIs2() define.Trait {
	return imageRule("that is not NeedSampler", func(i ImageInfo) bool { return i.SamplerUse != ImageSamplerUseInfoNeedSampler })
}

// texelRule is the rule that a value has the elements of the image, unless those are none.
func texelRule(texel func(*ir.Operation) *ir.Value) define.Trait {
	return define.Holds("a texel of the image's element type", func(op *ir.Operation) bool {
		element := imageOf(op).Element()
		return is.None.Holds(element) || types.ElementOf(texel(op).Type()) == element
	})
}

func relationNoneOrElementMatchImage() define.Trait {
	return texelRule(func(op *ir.Operation) *ir.Value { return op.Result(0) })
}

func relationNoneOrElementMatchImage2() define.Trait { return relationNoneOrElementMatchImage() }

func relationNoneOrElementMatchImage3() define.Trait {
	return texelRule(func(op *ir.Operation) *ir.Value { return define.Operand(op, "texel") })
}

func relationImageOperandIsPresent() define.Trait {
	return define.Holds("the image operand Lod or Grad", func(op *ir.Operation) bool {
		return imageOperandsOf(op)&(ImageOperandsLod|ImageOperandsGrad) != 0
	})
}

func imageOperandsOf(op *ir.Operation) ImageOperands {
	return stored.Wrapped[ImageOperands](op.Property("image_operands"))
}

// (["Flag|Flag"])?
func directiveImageOperands() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			if p.Accept("[") {
				slots[0].Attribute = ImageOperandsAttrOf(p.Context(), quoted[ImageOperands](p, &imageOperandsEnum))
				p.Expect("]")
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			if a, ok := slots[0].Attribute.(*ImageOperandsAttr); ok {
				p.Print(`["`, a.Value(), `"]`)
			}
		},
	}
}

var (
	verifyImageDrefGather                = verifyImageArguments
	verifyImageFetch                     = verifyImageArguments
	verifyImageRead                      = verifyImageArguments
	verifyImageSampleExplicitLod         = verifyImageArguments
	verifyImageSampleImplicitLod         = verifyImageArguments
	verifyImageSampleProjDrefImplicitLod = verifyImageArguments
	verifyImageWrite                     = verifyImageArguments
)

// verifyImageArguments checks the operands that go with the flags in image_operands.
func verifyImageArguments(op *ir.Operation) error {
	flags, info := imageOperandsOf(op), imageOf(op).Info()
	if flags&ImageOperandsLod != 0 && flags&ImageOperandsGrad != 0 {
		return op.Errorf("expected at most one of Lod and Grad, found both")
	}
	components := lengthOf(op.Operand(1).Type())
	if info.Arrayed == ImageArrayedInfoArrayed {
		components--
	}
	gradient := is.Func(fmt.Sprint(components, " float(s), as in the coordinate"), func(t ir.Type) bool {
		return is.Float.Holds(types.ElementOf(t)) && lengthOf(t) == components
	})
	levels := slices.Contains([]Dim{DimDim1D, DimDim2D, DimDim3D, DimCube}, info.Dim)

	arguments := define.Operands(op, "operand_arguments")
	for _, rule := range []struct {
		flag      ImageOperands
		trait     define.Trait
		dimension bool
		takes     []is.Type
	}{
		{ImageOperandsBias, traitImplicitLod, levels, []is.Type{is.Float}},
		{ImageOperandsLod, traitExplicitLod, levels, []is.Type{is.Float}},
		{ImageOperandsGrad, traitExplicitLod, true, []is.Type{gradient, gradient}},
	} {
		switch {
		case flags&rule.flag == 0:
			continue
		case !define.Has(op, rule.trait):
			return op.Errorf("expected %v only on an op that samples with %s", rule.flag, rule.trait.Name)
		case !rule.dimension || info.Sampling != ImageSamplingInfoSingleSampled:
			return op.Errorf("expected %v only with a SingleSampled image that has levels, found %v", rule.flag, imageOf(op))
		case len(arguments) < len(rule.takes):
			return op.Errorf("expected %d argument(s) for %v, found %d", len(rule.takes), rule.flag, len(arguments))
		}
		for i, c := range rule.takes {
			if !c.Holds(arguments[i].Type()) {
				return op.Errorf("expected %v as an argument of %v, found %v", c, rule.flag, arguments[i].Type())
			}
		}
		arguments = arguments[len(rule.takes):]
	}
	if len(arguments) > 0 {
		return op.Errorf("expected only the arguments that the image operands call for, found %d more", len(arguments))
	}
	return nil
}

func verifyImageQuerySize(op *ir.Operation) error {
	info := imageOf(op).Info()
	want := map[Dim]int64{DimDim1D: 1, DimBuffer: 1, DimDim2D: 2, DimCube: 2, DimRect: 2, DimDim3D: 3}[info.Dim]
	switch {
	case want == 0:
		return op.Errorf("expected an image that has a size, found one of %v", info.Dim)
	case info.Dim != DimBuffer && info.Dim != DimRect &&
		info.Sampling != ImageSamplingInfoMultiSampled && info.SamplerUse == ImageSamplerUseInfoNeedSampler:
		return op.Errorf("expected an image of %v to be MultiSampled or not NeedSampler", info.Dim)
	case info.Arrayed == ImageArrayedInfoArrayed:
		want++
	}
	if found := lengthOf(op.Result(0).Type()); found != want {
		return op.Errorf("expected a result of %d component(s), found %d", want, found)
	}
	return nil
}

// These traits say how an op that samples finds its level of detail.
var (
	traitImplicitLod = define.Trait{Name: "ImplicitLod"}
	traitExplicitLod = define.Trait{Name: "ExplicitLod"}
)
