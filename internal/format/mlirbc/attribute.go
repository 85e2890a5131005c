package mlirbc

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The codes of the builtin attributes. Affine maps, affine sets and strided
// layouts are stored as text.
const (
	arrayCode = iota
	dictionaryCode
	stringCode
	typedStringCode
	flatSymbolCode
	symbolCode
	typeCode
	unitCode
	integerCode
	floatCode
	callSiteCode
	positionCode
	fusedCode
	fusedWithMetadataCode
	nameCode
	unknownCode
	denseResourceCode
	denseArrayCode
	denseCode
	denseStringsCode
	sparseCode
	distinctCode
	rangeCode
)

// builtinAttribute reads entry i.
func (r *reader) builtinAttribute(i int) decoded {
	var a ir.Attribute
	switch at, code := r.pos, r.Uint(); code {
	case arrayCode:
		a = attr.ArrayOf(r.ctx, list(r, r.Attribute)...)
	case dictionaryCode:
		a = attr.DictionaryOf(r.ctx, list(r, func() ir.NamedAttribute { return ir.NamedAttribute{Name: r.name(), Value: r.Attribute()} })...)
	case stringCode:
		a = attr.StringOf(r.ctx, r.Text())
	case typedStringCode:
		s := r.Text()
		a = attr.TypedStringOf(r.Type(), s)
	case flatSymbolCode:
		a = attr.SymbolRefOf(r.ctx, r.name())
	case symbolCode:
		a = attr.SymbolRefOf(r.ctx, r.name(), list(r, r.flatSymbol)...)
	case typeCode:
		a = attr.TypeOf(r.Type())
	case unitCode:
		a = attr.Unit(r.ctx)
	case integerCode:
		start := r.pos
		a = r.integer(start, r.Type())
	case floatCode:
		a = r.float(expect[*types.Float](r, "a float type", r.Type))
	case denseResourceCode, denseCode, denseStringsCode, sparseCode:
		a = r.elements(code)
	case denseArrayCode:
		a = r.denseArray()
	case distinctCode:
		a = r.distinctAt(i)
	case callSiteCode, positionCode, fusedCode, fusedWithMetadataCode, nameCode, unknownCode, rangeCode:
		return decoded{loc: r.decodeLocation(code), isLocation: true}
	default:
		r.unknownCode(at, code)
	}
	return decoded{node: a}
}

func (r *reader) flatSymbol() string {
	at, ref := r.pos, expect[*attr.SymbolRef](r, "a symbol", r.Attribute)
	if !ref.IsFlat() {
		r.failAt(at, "expected a symbol of one name, found %v", ref)
	}
	return ref.Root()
}

// distinctAt reads entry i, which is a distinct attribute. In our own files, the
// entries that are text name it by i, and may have made it already.
func (r *reader) distinctAt(i int) *attr.Distinct {
	at, held := r.pos, r.Attribute()
	a := r.distinct[uint64(i)]
	if a == nil {
		if a = attr.NewDistinct(held); r.distinct != nil {
			r.distinct[uint64(i)] = a
		}
	} else if a.Value() != held {
		r.failAt(at, "expected distinct[%d] to hold %v, as it did before, found %v", i, a.Value(), held)
	}
	return a
}

// builtinAttribute writes a, unless it is of a kind that is stored as text.
func (w *writer) builtinAttribute(a ir.Attribute) bool {
	switch a := a.(type) {
	case *attr.Array:
		w.Uint(arrayCode)
		w.number(a.Len())
		for element := range a.Contents() {
			w.Attribute(element)
		}
	case *attr.Dictionary:
		w.Uint(dictionaryCode)
		each(w, a.Entries(), func(e ir.NamedAttribute) { w.namedAttribute(e.Name, e.Value) })
	case *attr.String:
		w.Uint(typedStringCode)
		w.Text(a.Value())
		w.Type(a.Type())
	case *attr.SymbolRef:
		w.symbol(a)
	case *attr.Type:
		w.Uint(typeCode)
		w.Type(a.Value())
	case *attr.UnitAttr:
		w.Uint(unitCode)
	case *attr.Integer:
		w.Uint(integerCode)
		w.Type(a.Type())
		w.Number(a)
	case *attr.Float:
		w.Uint(floatCode)
		w.Type(a.Type())
		w.Number(a)
	case *attr.DenseArray:
		w.Uint(denseArrayCode)
		w.Type(a.Element())
		w.number(a.Len())
		w.Blob(a.Raw())
	case *attr.Distinct:
		w.Uint(distinctCode)
		w.Attribute(a.Value())
	default:
		return w.elements(a)
	}
	return true
}

func (w *writer) namedAttribute(name string, value ir.Attribute) {
	w.name(name)
	w.Attribute(value)
}

func (w *writer) symbol(a *attr.SymbolRef) {
	if a.IsFlat() {
		w.Uint(flatSymbolCode)
		w.name(a.Root())
		return
	}
	w.Uint(symbolCode)
	w.name(a.Root())
	each(w, a.Nested(), func(name string) { w.Attribute(attr.SymbolRefOf(w.ctx, name)) })
}

// words reads the bits of a number of the given width, and appends them to dst,
// the low ones first. Words of zeros at the top may be left out.
func (r *reader) words(dst []uint64, width int) []uint64 {
	switch {
	case width <= 8:
		return append(dst, uint64(r.byte()))
	case width <= 64:
		return append(dst, uint64(r.Int()))
	}
	at, n := r.pos, r.Count()
	if n < 1 || n > (width+63)/64 {
		r.failAt(at, "expected the words of a number of %d bits, found %d words", width, n)
	}
	for range n {
		dst = append(dst, uint64(r.Int()))
	}
	return dst
}

func (w *writer) words(width int, words ...uint64) {
	for len(words) > 1 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	if width <= 8 {
		w.byte(byte(words[0]))
		return
	}
	if width > 64 {
		w.number(len(words))
	}
	for _, word := range words {
		w.Int(int64(word))
	}
}

// integerWidth returns the number of bits in an integer of type t, or false.
func integerWidth(t ir.Type) (int, bool) {
	if i, ok := t.(*types.Integer); ok {
		return i.Width(), true
	}
	_, ok := t.(*types.IndexType)
	return 64, ok
}

func (r *reader) Number(t ir.Type) ir.Attribute {
	if t, ok := t.(*types.Float); ok {
		return r.float(t)
	}
	return r.integer(r.pos, t)
}

func (w *writer) Number(a ir.Attribute) {
	if f, ok := a.(*attr.Float); ok {
		low, high := f.Bits()
		w.words(f.Type().(*types.Float).Width(), low, high)
	} else {
		w.integer(a.(*attr.Integer))
	}
}

// integer reads an integer of the type that was read at the offset.
func (r *reader) integer(at int, t ir.Type) *attr.Integer {
	width, ok := integerWidth(t)
	if !ok {
		r.failAt(at, "expected an integer or index type for an integer, found %.200v", t)
	}
	words := r.words(make([]uint64, 0, 2), width)
	if width < 64 || len(words) == 1 && int64(words[0]) >= 0 {
		return attr.IntegerOf(t, int64(words[0]))
	}
	bytes := make([]byte, 0, 8*len(words))
	for _, word := range slices.Backward(words) {
		bytes = binary.BigEndian.AppendUint64(bytes, word)
	}
	return attr.BigIntegerOf(t, new(big.Int).SetBytes(bytes))
}

func (w *writer) integer(a *attr.Integer) {
	width, _ := integerWidth(a.Type())
	if width <= 64 {
		w.words(width, a.Uint64())
		return
	}
	v := a.BigUnsigned()
	words := make([]uint64, v.BitLen()/64+1)
	bytes := v.FillBytes(make([]byte, 8*len(words)))
	for i := range words {
		words[i] = binary.BigEndian.Uint64(bytes[len(bytes)-8*i-8:])
	}
	w.words(width, words...)
}

func (r *reader) float(t *types.Float) *attr.Float {
	var words [2]uint64
	r.words(words[:0], t.Width())
	return attr.FloatOfBits(t, words[0], words[1])
}
