package stablehlo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// kinds is a set of kinds of element.
type kinds uint8

const (
	booleans kinds = 1 << iota
	signed
	unsigned
	floats
	complexes
	perTensor // quantized, with one scale
	perAxis   // quantized, with a scale for each index along one dimension
	indices

	integers = signed | unsigned
	plain    = booleans | integers | floats | complexes
	general  = plain | perTensor // what most ops take
	every    = general | perAxis
)

func (k kinds) String() string {
	var names []string
	for i, name := range [...]string{
		"booleans", "signless integers", "unsigned integers", "floats", "complex numbers",
		"numbers quantized per tensor", "numbers quantized per axis", "indices",
	} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}

// kindOf returns the kind of an element type, or 0 if StableHLO has no such type.
func kindOf(element ir.Type) kinds {
	switch t := element.(type) {
	case *types.Integer:
		switch width := t.Width(); {
		case width > 64 || width&(width-1) != 0 || width == 0:
		case t.Signedness() == types.Signless && width == 1:
			return booleans
		case t.Signedness() == types.Signless:
			return signed
		case t.Signedness() == types.Unsigned && width > 1:
			return unsigned
		}
	case *types.Float:
		if t.Width() <= 64 && t.Format() != types.FormatTF32 {
			return floats
		}
	case *types.Complex:
		if isComplexPart(t.Element()) {
			return complexes
		}
	case *types.IndexType:
		return indices
	case *quant.UniformType:
		if canStore(t.Storage(), t.ZeroPoint()) {
			return perTensor
		}
	case *quant.UniformPerAxisType:
		if canStore(t.Storage(), t.ZeroPoints()...) {
			return perAxis
		}
	}
	return 0
}

func isComplexPart(t ir.Type) bool {
	return types.IsFloat(t, types.FormatF32) || types.IsFloat(t, types.FormatF64)
}

// widthOf returns the number of bits in an element.
func widthOf(element ir.Type) int {
	switch t := element.(type) {
	case *types.Complex:
		return 2 * widthOf(t.Element())
	case quant.QuantizedType:
		return t.StorageWidth()
	}
	bits, _ := types.Width(element)
	return bits
}

// holds reports whether the elements of t are of one of the kinds.
func (k kinds) holds(t types.Shaped) bool {
	if q, ok := t.Element().(*quant.UniformPerAxisType); ok && t.HasRank() {
		if q.Axis() < 0 || q.Axis() >= int64(t.Rank()) || !compatibleSizes(t.Dim(int(q.Axis())), int64(len(q.Scales()))) {
			return false
		}
	}
	return kindOf(t.Element())&k != 0
}

// IsTensor reports whether t is a tensor, with a rank or without, of elements that
// StableHLO has.
func IsTensor(t ir.Type) bool {
	switch t := t.(type) {
	case *types.Tensor:
		return every.holds(t)
	case *types.UnrankedTensor:
		return every.holds(t)
	}
	return false
}

func (k kinds) tensor() is.Type {
	return is.Func("a ranked tensor of "+k.String(), func(t ir.Type) bool {
		tensor, ok := t.(*types.Tensor)
		return ok && k.holds(tensor)
	})
}

func (k kinds) ranked(rank int64) is.Type { return is.AllOf(k.tensor(), is.Rank(is.Equal(rank))) }
func (k kinds) static() is.Type           { return is.AllOf(k.tensor(), is.Static) }

// maxRank limits the length of a tensor that gives the shape of another.
const maxRank = 1 << 10

// shape is the constraint on a tensor that holds a number for each dimension of another.
func (k kinds) shape() is.Type {
	return is.AllOf(k.ranked(1), is.Static, is.Dim(0, is.AtMost(maxRank)))
}

// isBuffer holds for the memrefs that custom calls pass to each other.
func isBuffer() is.Type {
	return is.Func("a memref", func(t ir.Type) bool {
		buffer, ok := t.(*types.MemRef)
		return ok && general.holds(buffer)
	})
}

// isCarried holds for what a region may be given, and may yield.
func isCarried() is.Type { return is.AnyOf(every.tensor(), isToken(), isBuffer()) }

// orTuple holds where c does, and for tuples, however deeply nested, of such types.
func orTuple(c is.Type) is.Type { return is.AnyOf(c, isTuple(c)) }

func isTuple(member is.Type) is.Type {
	// A tuple may hold another many times over, so each is looked at once.
	var holds func(t ir.Type, seen map[ir.Type]bool) bool
	holds = func(t ir.Type, seen map[ir.Type]bool) bool {
		tuple, ok := t.(*types.Tuple)
		if !ok || seen[t] {
			return ok || member.Holds(t)
		}
		seen[t] = true
		return !slices.ContainsFunc(tuple.Types(), func(m ir.Type) bool { return !holds(m, seen) })
	}
	return is.Func("a tuple of StableHLO's values", func(t ir.Type) bool {
		_, ok := t.(*types.Tuple)
		return ok && holds(t, map[ir.Type]bool{})
	})
}
