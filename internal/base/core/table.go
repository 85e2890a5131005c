package core

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// An Owner is a struct that embeds a [Table]: an ir.Context.
type Owner interface{ table() *Table }

// A Table interns the nodes of one Context. It is safe for concurrent use, and
// finding a small node that exists takes no lock and writes no shared memory.
//
// Small nodes live as long as the Table. Large ones, and those that hold them,
// are held weakly and go with their last user.
type Table struct {
	owner  Owner
	seed   maphash.Seed
	salt   uint64
	shards [1 << shardBits]shard
	large  weakSet

	origins [8]atomic.Pointer[origin] // those that are shared

	serial       atomic.Uint64 // numbers the nodes made by Unique
	aliased      atomic.Bool   // some node has an alias
	faulty       atomic.Bool   // some node breaks an invariant
	unregistered sync.Map      // names of dialects that were used while unknown
}

const shardBits = 3

func (t *Table) table() *Table { return t }

// Init readies the Table that owner embeds.
func Init(owner Owner) {
	t := owner.table()
	t.owner, t.seed, t.salt = owner, maphash.MakeSeed(), rand.Uint64()
}

// NoteUnregistered records that an op, type or attribute of the dialect was
// made without its definition.
func NoteUnregistered(owner Owner, dialect string) { owner.table().unregistered.Store(dialect, true) }

// UsedUnregistered reports whether [NoteUnregistered] was called for the dialect.
func UsedUnregistered(owner Owner, dialect string) bool {
	_, ok := owner.table().unregistered.Load(dialect)
	return ok
}

// MayHaveAliases reports whether any type or attribute of owner has an alias.
// Where none has, the printer need not look for them.
func MayHaveAliases(owner Owner) bool { return owner.table().aliased.Load() }

// MayHaveFaults reports whether any type or attribute of owner is invalid.
// Where none is, the verifier need not look for them.
func MayHaveFaults(owner Owner) bool { return owner.table().faulty.Load() }

// Intern returns the node with the key for which equal is true, and calls create
// to make it if there is none. Where goroutines race, create may run in each,
// but all get the same node.
func Intern[N Node](k *Key, syntax *Syntax, equal func(N) bool, create func() N) N {
	t, hash, i := k.table, uint32(k.hash), uint32(k.hash>>(64-shardBits))
	s := &t.shards[i]
	if p := s.slots.Load(); p != nil && k.marks&weakly == 0 {
		// This is probe, spelled out for the node that exists.
		for table, at := *p, hash; ; at += stride {
			entry := atomic.LoadUint64(&table[at&uint32(len(table)-1)])
			if entry == 0 {
				break
			}
			if uint32(entry>>32) == hash {
				if n, ok := s.nodes.At(uint32(entry) - 1).(N); ok && equal(n) {
					return n
				}
			}
		}
	}
	matches := func(other Node) bool {
		n, ok := other.(N)
		return ok && equal(n)
	}
	if k.marks&weakly == 0 {
		n := create()
		return s.add(i, n, k.adopt(n, syntax), matches).(N)
	}
	if found := t.large.find(hash, matches); found != nil {
		return found.(N)
	}
	return t.large.add(k.adopt(create(), syntax), matches).(N)
}

// NodeAt returns the node of t that has the number.
func NodeAt(t *Table, number uint32) Node {
	return t.shards[number%(1<<shardBits)].nodes.At(number >> shardBits)
}

// Unique makes n a node that equals no other. The Table does not hold it.
func Unique[N Node](k *Key, syntax *Syntax, n N) N {
	k.Uint(k.table.serial.Add(1))
	k.Weaken()
	k.adopt(n, syntax)
	return n
}

func (k *Key) adopt(n Node, syntax *Syntax) *Header {
	t, h := k.table, n.header()
	if *h = (Header{hash: uint32(k.hash), marks: k.marks}); syntax.Builtin && k.marks&weakly == 0 && k.fault == nil {
		h.origin = t.sharedOrigin(syntax)
	}
	if h.origin == nil {
		h.origin = &origin{t, syntax, k.fault, n}
	}
	if h.fault == nil && syntax.Check != nil {
		if err := syntax.Check(n); err != nil {
			h.origin = &origin{t, syntax, new(err), n}
			t.faulty.Store(true)
		}
	}
	named := syntax.Alias != nil && syntax.Alias(n) != ""
	if named || syntax.Freehand {
		h.marks |= aliased
	}
	if named && !t.aliased.Load() {
		t.aliased.Store(true)
	}
	return h
}

// sharedOrigin returns nil if there is no room for another.
func (t *Table) sharedOrigin(syntax *Syntax) *origin {
	for i := range t.origins {
		o := t.origins[i].Load()
		if o == nil {
			t.origins[i].CompareAndSwap(nil, &origin{table: t, syntax: syntax})
			o = t.origins[i].Load()
		}
		if o.syntax == syntax {
			return o
		}
	}
	return nil
}

// A shard is an open-addressed hash set to which nodes are only ever added.
type shard struct {
	mu    sync.Mutex
	nodes slab.Ledger[Node]
	slots atomic.Pointer[slots]
}

// slots hold a hash in the high half and, in the low, an index of nodes plus 1. So
// probing and growing touch no node, and the collector does not read them.
type slots []uint64

// stride is the step of probing. It takes neighbours to neighbours, as [Key.Last] wants.
const stride = 1<<neighbourBits + 1

// probe returns the node that matches, or else the slot for it.
func (s *shard) probe(table slots, hash uint32, matches func(Node) bool) (Node, *uint64) {
	for mask, i := uint32(len(table)-1), hash; ; i += stride {
		slot := &table[i&mask]
		switch entry := atomic.LoadUint64(slot); {
		case entry == 0:
			return nil, slot
		case uint32(entry>>32) == hash:
			if n := s.nodes.At(uint32(entry) - 1); matches(n) {
				return n, nil
			}
		}
	}
}

// add is for the i'th shard of its Table.
func (s *shard) add(i uint32, n Node, h *Header, matches func(Node) bool) Node {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, count := s.slots.Load(), s.nodes.Len()
	if p == nil || count >= p.limit() {
		p = p.grown()
		s.slots.Store(p)
	}
	found, slot := s.probe(*p, h.hash, matches)
	if found != nil {
		return found
	}
	if count == slab.MaxNumber>>shardBits {
		panic("gomlir: a Context has too many types and attributes")
	}
	index := s.nodes.Add(n)
	h.number = index<<shardBits | i
	atomic.StoreUint64(slot, uint64(h.hash)<<32|uint64(index+1))
	return n
}

// limit returns how many nodes p may hold. A small table is kept sparse, so that the
// first slot that is probed is nearly always the last.
func (p *slots) limit() int {
	if len(*p) <= 1024 {
		return len(*p) / 4
	}
	return len(*p) / 8 * 5
}

func (p *slots) grown() *slots {
	var old slots
	if p != nil {
		old = *p
	}
	size := max(32, 2*len(old))
	if len(old) >= 1024 && len(old) <= 64<<10 {
		size *= 2 // it is being filled quickly, and memory is not yet a concern
	}
	table := make(slots, size)
	clear(table) // a fresh page that is read before it is written faults twice
	mask := uint32(len(table) - 1)
	for _, entry := range old {
		if entry != 0 {
			at := uint32(entry >> 32)
			for table[at&mask] != 0 {
				at += stride
			}
			table[at&mask] = entry
		}
	}
	return &table
}

// A weakSet holds nodes without keeping them alive. It sweeps out the dead ones
// each time that it has doubled.
type weakSet struct {
	mu      sync.Mutex
	buckets map[uint32][]weak.Pointer[Header]
	added   int // since the last sweep
	live    int // at the last sweep
}

func (s *weakSet) find(hash uint32, matches func(Node) bool) Node {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lookup(hash, matches)
}

func (s *weakSet) lookup(hash uint32, matches func(Node) bool) Node {
	for _, p := range s.buckets[hash] {
		if h := p.Value(); h != nil && matches(h.node) {
			return h.node
		}
	}
	return nil
}

func (s *weakSet) add(h *Header, matches func(Node) bool) Node {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found := s.lookup(h.hash, matches); found != nil {
		return found
	}
	if s.added++; s.buckets == nil || s.added > s.live+64 {
		s.sweep()
	}
	s.buckets[h.hash] = append(s.buckets[h.hash], weak.Make(h))
	return h.node
}

func (s *weakSet) sweep() {
	old := s.buckets
	s.buckets, s.added, s.live = make(map[uint32][]weak.Pointer[Header]), 0, 0
	for hash, bucket := range old {
		bucket = slices.DeleteFunc(bucket, func(p weak.Pointer[Header]) bool { return p.Value() == nil })
		if len(bucket) > 0 {
			s.buckets[hash] = bucket
			s.live += len(bucket)
		}
	}
}
