package core

import (
	"hash/maphash"
	"math/bits"
	"reflect"
)

// largeBytes is the size from which data makes its node weakly interned. Below
// it, the bookkeeping of a weak pointer would outweigh what it frees.
const largeBytes = 256

// A Key is the hash of a node's contents, built up field by field.
type Key struct {
	table *Table
	fault *error
	hash  uint64
	marks marks // in one word, since a struct of more than four is not kept in registers
}

// NewKey starts the key of a node that belongs to owner.
func NewKey(owner Owner) Key {
	t := owner.table()
	return Key{table: t, hash: t.salt}
}

// KeyOf starts a key with n, for a node of the same Context.
func KeyOf[N Node](n N) Key {
	if v := reflect.ValueOf(n); v.Kind() != reflect.Pointer || v.IsNil() {
		headerOf(n)
	}
	h := n.header()
	return Key{h.table, h.fault, mix(h.table.salt, uint64(h.hash)), h.marks}
}

// Uint adds a number.
func (k *Key) Uint(v uint64) { k.hash = mix(k.hash, v) }

func mix(hash, v uint64) uint64 {
	hi, lo := bits.Mul64(hash^v, 0x9E3779B97F4A7C15)
	return hi ^ lo + 0x632BE59BD9B4E019
}

// Int adds a number.
func (k *Key) Int(v int64) { k.Uint(uint64(v)) }

// neighbourBits says how many slots of a Table lie in a line of the cache.
const neighbourBits = 3

// Last adds a number, after which nothing else should be. Consecutive numbers then get
// neighbouring slots, which makes runs of them quicker to intern.
func (k *Key) Last(v int64) {
	k.Int(v >> neighbourBits)
	k.hash ^= uint64(v) & (1<<neighbourBits - 1)
}

// Ints adds a list of numbers.
func (k *Key) Ints(vs []int64) {
	hash := k.hash
	for _, v := range vs {
		hash = mix(hash, uint64(v))
	}
	k.hash = hash
	k.Count(len(vs))
}

// Count adds the length of a list, and makes the node weak if the list is long.
func (k *Key) Count(n int) {
	k.hash += uint64(n) << 8
	if n >= largeBytes/8 {
		k.Weaken()
	}
}

// Bool adds a flag.
func (k *Key) Bool(v bool) {
	if v {
		k.Uint(1)
	} else {
		k.Uint(0)
	}
}

// Text adds bytes, and makes the node weak if they are many.
func (k *Key) Text(s string) {
	k.Uint(maphash.String(k.table.seed, s))
	if len(s) >= largeBytes {
		k.Weaken()
	}
}

// Node adds a node. It panics if n is nil or belongs to another Context.
func (k *Key) Node(n Node) { k.add(headerOf(n)) }

func (k *Key) add(h *Header) {
	if h.table != k.table {
		panic("gomlir: " + Text(h.self()) + " belongs to another Context")
	}
	k.Uint(uint64(h.hash))
	k.marks |= h.marks
	if k.fault == nil {
		k.fault = h.fault
	}
}

// Optional adds a node that may be nil.
func (k *Key) Optional(n Node) {
	if n == nil {
		k.hash += 1 << 16
	} else {
		k.Node(n)
	}
}

// Weaken makes the node weakly interned, whatever its size.
func (k *Key) Weaken() { k.marks |= weakly }

// AddNodes adds a list of nodes to k.
func AddNodes[N Node](k *Key, nodes []N) {
	for _, n := range nodes {
		k.add(headerOf(n))
	}
	k.Count(len(nodes))
}

// Hash returns the hash of what has been added.
func (k *Key) Hash() uint32 { return uint32(k.hash) }
