package vhlo

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Attributes are read and written as types are. A storedAttr also has the code of the twin.
type storedAttr struct{ define.AttributeBase }

func declareStoredAttr() define.Attribute {
	return define.Attribute{
		Name: "stored", New: func() ir.Attribute { return new(storedAttr) },
		Parameters: []define.Parameter{{Name: "code", Notation: notation.Int(64)}, {Name: "value"}},
		Format:     "`<` $code `,` $value `>`",
	}
}

const (
	arrayCode = iota + 1
	boolCode
	comparisonDirectionCode
	comparisonTypeCode
	apiVersionCode
	dictionaryCode
	fftTypeCode
	floatCode
	integerCode
	aliasCode
	precisionCode
	rngAlgorithmCode
	rngDistributionCode
	stringCode
	denseCode
	transposeCode
	typeAttrCode
	boundsCode
	accuracyModeCode
	accuracyCode
	subAxisCode
	axisRefCode
	meshGroupsCode
	meshAxisCode
	meshCode
)

// A twin is the kind of attribute in StableHLO that a code stands for.
type twin struct {
	kind  string
	since version
	// first is the number that an enum's first case has in VHLO.
	first int64
}

var twins = [...]twin{
	comparisonDirectionCode: {"comparison_direction", oldest, 0},
	comparisonTypeCode:      {"comparison_type", oldest, 0},
	fftTypeCode:             {"fft_type", oldest, 0},
	aliasCode:               {"output_operand_alias", oldest, 0},
	precisionCode:           {"precision", oldest, 0},
	rngAlgorithmCode:        {"rng_algorithm", oldest, 0},
	rngDistributionCode:     {"rng_distribution", oldest, 1},
	transposeCode:           {"transpose", oldest, 0},
	boundsCode:              {"bounds", oldest, 0},
	accuracyModeCode:        {"result_accuracy_mode", 109, 0},
	accuracyCode:            {"result_accuracy", 109, 0},
	subAxisCode:             {"sub_axis_info", 116, 0},
	axisRefCode:             {"axis_ref", 116, 0},
	meshGroupsCode:          {"replica_group_mesh_axes", 116, 0},
	meshAxisCode:            {"mesh_axis", 116, 0},
	meshCode:                {"mesh", 116, 0},
}

// attributeCode returns the code of a's twin, or 0 if it has none.
func attributeCode(a ir.Attribute) int {
	switch a := a.(type) {
	case *attr.Array:
		return arrayCode
	case *attr.Dictionary:
		return dictionaryCode
	case *attr.Float:
		return floatCode
	case *attr.Integer:
		if types.IsSignless(a.Type(), 1) {
			return boolCode
		}
		return integerCode
	case *attr.Type:
		return typeAttrCode
	case *attr.String:
		if _, plain := a.Type().(*types.NoneType); plain {
			return stringCode
		}
	case *attr.SymbolRef:
		if a.IsFlat() {
			return stringCode
		}
	case *attr.Dense:
		return denseCode
	case *attr.DenseArray:
		if types.IsSignless(a.Element(), 64) || types.IsSignless(a.Element(), 1) {
			return denseCode
		}
	case define.Instance:
		return max(slices.IndexFunc(twins[:], func(t twin) bool { return "stablehlo."+t.kind == define.NameOf(a) }), 0)
	}
	return 0
}

// store returns a's twin, or a itself if it has none.
func store(a ir.Attribute) ir.Attribute {
	if code := attributeCode(a); code != 0 {
		return storeAs(code, a)
	}
	return a
}

func storeAs(code int, a ir.Attribute) ir.Attribute {
	return define.NewAttribute(a.Context(), Dialect, "stored", attr.I64(a.Context(), int64(code)), a)
}

func readAttribute(d define.Decoder) ir.Attribute {
	ctx, code := d.Context(), d.Uint()
	small := func() int64 { return int64(min(d.Uint(), math.MaxInt32)) }
	number := func() ir.Attribute { return attr.I64(ctx, d.Int()) }
	of := func(parameters ...ir.Attribute) ir.Attribute {
		return define.NewAttribute(ctx, stablehlo.Dialect, twins[code].kind, parameters...)
	}
	switch code {
	case arrayCode:
		return attr.ArrayOf(ctx, define.ReadList(d, d.Attribute)...)
	case dictionaryCode:
		return attr.DictionaryOf(ctx, define.ReadList(d, func() ir.NamedAttribute {
			return ir.NamedAttribute{Name: must[*attr.String](d, "a name", d.Attribute()).Value(), Value: d.Attribute()}
		})...)
	case boolCode:
		return attr.Bool(ctx, readFlag(d))
	case integerCode, floatCode:
		return d.Number(d.Type())
	case stringCode:
		return attr.StringOf(ctx, d.Text())
	case denseCode:
		return d.Dense(must[types.Shaped](d, "a tensor type", d.Type()))
	case typeAttrCode:
		return attr.TypeOf(d.Type())
	case apiVersionCode:
		return attr.I32(ctx, int32(small()))
	case comparisonDirectionCode, comparisonTypeCode, fftTypeCode, precisionCode, rngAlgorithmCode, rngDistributionCode, transposeCode, accuracyModeCode:
		return of(attr.I64(ctx, small()-twins[code].first))
	case aliasCode:
		return stablehlo.OutputOperandAliasAttrOf(ctx, stablehlo.OutputOperandAlias{
			OutputPath: define.ReadList(d, d.Int), Operand: d.Int(), OperandPath: define.ReadList(d, d.Int),
		})
	case boundsCode:
		return stablehlo.BoundsAttrOf(ctx, define.ReadList(d, d.Int))
	case accuracyCode:
		return of(attr.F64(ctx, d.Float()), attr.F64(ctx, d.Float()), number(), d.Attribute())
	case subAxisCode:
		return of(number(), number())
	case axisRefCode:
		name := d.Attribute()
		if readFlag(d) {
			return of(name, d.Attribute())
		}
		return of(name, nil)
	case meshGroupsCode:
		return of(toSymbol(d.Attribute()), d.Attribute())
	case meshAxisCode:
		return of(d.Attribute(), number())
	case meshCode:
		return of(d.Attribute(), d.OptionalAttribute())
	}
	return nil
}

// must returns a type or attribute that has been read as a K, or ends the reading.
func must[K any, N interface{ String() string }](d define.Decoder, what string, found N) K {
	k, ok := any(found).(K)
	if !ok {
		d.Failf("expected %s, found %.200v", what, found)
	}
	return k
}

func readFlag(d define.Decoder) bool {
	n := d.Uint()
	if n > 1 {
		d.Failf("expected 0 or 1, found %d", n)
	}
	return n == 1
}

func writeFlag(e define.Encoder, set bool) {
	if set {
		e.Uint(1)
	} else {
		e.Uint(0)
	}
}

func writeAttribute(e define.Encoder, wrapper ir.Attribute) bool {
	at := func(a ir.Attribute, i int) ir.Attribute { return define.ParameterOf(a.(define.Instance), i) }
	code, a := stored.Int[int](at(wrapper, 0)), at(wrapper, 1)
	if code != attributeCode(a) && code != apiVersionCode || code == 0 {
		return false
	}
	inner := func(a ir.Attribute) { e.Attribute(store(a)) }
	number := func(i int) { e.Int(stored.Int[int64](at(a, i))) }
	e.Uint(uint64(code))
	switch code {
	case arrayCode:
		define.WriteList(e, a.(*attr.Array).Elements(), inner)
	case dictionaryCode:
		define.WriteList(e, a.(*attr.Dictionary).Entries(), func(entry ir.NamedAttribute) {
			inner(attr.StringOf(a.Context(), entry.Name))
			inner(entry.Value)
		})
	case boolCode:
		writeFlag(e, stored.Bool(a))
	case integerCode, floatCode:
		e.Type(storeType(a.(attr.Typed).Type()))
		e.Number(a)
	case stringCode:
		e.Text(stored.String(a))
	case denseCode:
		if list, ok := a.(*attr.DenseArray); ok {
			a = attr.DenseOfRaw(types.TensorOf(list.Element(), int64(list.Len())), list.Raw())
		}
		e.Type(storeType(a.(*attr.Dense).Type()))
		e.Dense(a.(*attr.Dense))
	case typeAttrCode:
		e.Type(storeType(stored.Type[ir.Type](a)))
	case apiVersionCode:
		e.Uint(stored.Int[uint64](a))
	case aliasCode:
		alias := stored.Value[stablehlo.OutputOperandAlias](a)
		define.WriteList(e, alias.OutputPath, e.Int)
		e.Int(alias.Operand)
		define.WriteList(e, alias.OperandPath, e.Int)
	case boundsCode:
		define.WriteList(e, stored.Value[[]int64](a), e.Int)
	case accuracyCode:
		e.Float(stored.Float(at(a, 0)))
		e.Float(stored.Float(at(a, 1)))
		number(2)
		inner(at(a, 3))
	case subAxisCode:
		number(0)
		number(1)
	case axisRefCode:
		inner(at(a, 0))
		if writeFlag(e, at(a, 1) != nil); at(a, 1) != nil {
			inner(at(a, 1))
		}
	case meshGroupsCode:
		inner(at(a, 0))
		inner(at(a, 1))
	case meshAxisCode:
		inner(at(a, 0))
		number(1)
	case meshCode:
		inner(at(a, 0))
		e.OptionalAttribute(store(at(a, 1)))
	default:
		e.Uint(uint64(stored.Wrapped[int64](a) + twins[code].first))
	}
	return true
}
