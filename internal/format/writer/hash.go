package writer

import (
	"hash/maphash"
	"math/bits"
	"reflect"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Hash sums up a sequence of facts. Each method returns it with one more.
type Hash uint64

func (h Hash) word(v uint64) Hash {
	high, low := bits.Mul64(uint64(h)^v^0xA0761D6478BD642F, 0xE7037ED1A0B428DB)
	return Hash(bits.RotateLeft64(uint64(h), 29) + (high ^ low))
}

// Int adds a number.
func (h Hash) Int(n int) Hash { return h.word(uint64(n)) }

// Bool adds a truth.
func (h Hash) Bool(b bool) Hash {
	if b {
		return h.word(1)
	}
	return h.word(0)
}

// OpName adds a kind of op.
func (h Hash) OpName(name *ir.OpName) Hash { return h.word(uint64(reflect.ValueOf(name).Pointer())) }

// KindOf adds the Go type of an attribute.
func (h Hash) KindOf(a ir.Attribute) Hash {
	return h.word(uint64(reflect.ValueOf(reflect.TypeOf(a)).Pointer()))
}

// node adds a type or attribute by its address, so holds only while that is alive.
func (h Hash) node(n core.Node) Hash { return h.word(uint64(reflect.ValueOf(n).Pointer())) }

var textSeed = maphash.MakeSeed()

func (h Hash) text(s string) Hash { return h.word(maphash.String(textSeed, s)) }
