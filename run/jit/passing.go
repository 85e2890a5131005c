package jit

import (
	"encoding/binary"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// A passing says how values of a type cross into the program and out, as package wasm has it.
type passing struct {
	form    form
	t       ir.Type
	element run.Element
	shape   []int64 // of a vector, or of the vectors that are the elements of an array
	rank    int     // of an array
	words   int
}

type form uint8

const (
	wordForm    form = iota // a number of at most 64 bits that is not complex
	numbersForm             // any other number, or a vector
	arrayForm               // a memref or a tensor
	unrankedForm
	pointerForm
	noForm // which Go has no Value for
)

func passingsOf(list []ir.Type) []passing {
	passings := make([]passing, len(list))
	for i, t := range list {
		passings[i] = passingOf(t)
	}
	return passings
}

func passingOf(t ir.Type) passing {
	if e, ok := run.ElementOf(t); ok && !e.IsComplex() && e.Width() <= 64 {
		return passing{form: wordForm, t: t, element: e, words: 1}
	} else if ok {
		return passing{form: numbersForm, t: t, element: e, words: wordsIn(e)}
	}
	if _, ok := t.(*llvm.PtrType); ok {
		return passing{form: pointerForm, t: t, words: 1}
	}
	shaped, ok := t.(types.Shaped)
	if !ok {
		return passing{form: noForm, t: t}
	}
	shape, e, ok := run.ArrayType(shaped)
	p := passing{t: t, element: e, shape: shape[len(shaped.Shape()):], rank: len(shaped.Shape())}
	switch _, isVector := t.(*types.Vector); {
	case !ok || len(p.shape) > 0 && e.Width() != 8*e.Part().Size(): // LLVM packs the bits of such vectors
		p.form = noForm
	case isVector:
		p.form, p.shape, p.words = numbersForm, shape, int(count(shape))*wordsIn(e)
	case shaped.HasRank():
		p.form, p.words = arrayForm, 3+2*p.rank
	default:
		p.form, p.words = unrankedForm, 2
	}
	return p
}

func (p *passing) isVector() bool {
	_, ok := p.t.(*types.Vector)
	return ok
}

// isMemRef reports whether the function that is given such a value may change it.
func (p *passing) isMemRef() bool {
	switch p.t.(type) {
	case *types.Tensor, *types.UnrankedTensor:
		return false
	}
	return p.form >= arrayForm
}

func wordsOf(list []passing) (n int) {
	for i := range list {
		n += list[i].words
	}
	return n
}

func wordsIn(e run.Element) int {
	if e.IsComplex() {
		return 2 * wordsIn(e.Part())
	}
	return (e.Width() + 63) / 64
}

func count(shape []int64) int64 {
	n := int64(1)
	for _, size := range shape {
		n *= size
	}
	return n
}

// appendNumbers appends the words of a number or a vector.
func (p *passing) appendNumbers(words []uint64, v run.Value) []uint64 {
	part := p.element.Part()
	for data := range slices.Chunk(v.Bytes(), part.Size()) {
		for i := range wordsIn(part) {
			var word [8]byte
			copy(word[:], data[8*i:])
			words = append(words, binary.LittleEndian.Uint64(word[:]))
		}
	}
	return words
}

// numbers is the inverse of appendNumbers.
func (p *passing) numbers(words []uint64) run.Value {
	part := p.element.Part()
	var data []byte
	for own := range slices.Chunk(words, wordsIn(part)) {
		start := len(data)
		for _, word := range own {
			data = binary.LittleEndian.AppendUint64(data, word)
		}
		data = append(data, make([]byte, 8)...)[:start+part.Size()]
	}
	if p.isVector() {
		return run.ArrayOfBytes(p.element, data, p.shape...)
	}
	return run.ArrayOfBytes(p.element, data).At(0)
}
