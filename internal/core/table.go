package core

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"weak"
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
	matches := func(h *Header) bool {
		n, ok := h.self.(N)
		return ok && equal(n)
	}
	t, hash := k.table, uint32(k.hash)
	s := &t.shards[k.hash>>(64-shardBits)]
	var found *Header
	if k.marks&weakly != 0 {
		found = t.large.find(hash, matches)
	} else {
		found = s.find(hash, matches)
	}
	if found != nil {
		return found.self.(N)
	}
	h := k.adopt(create(), syntax)
	if k.marks&weakly != 0 {
		return t.large.add(h, matches).self.(N)
	}
	return s.add(h, matches).self.(N)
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
	*h = Header{self: n, table: t, syntax: syntax, fault: k.fault, hash: uint32(k.hash), marks: k.marks}
	if h.fault == nil && syntax.Check != nil {
		if err := syntax.Check(n); err != nil {
			h.fault = new(err)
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

// A shard is an open-addressed hash set to which nodes are only ever added.
type shard struct {
	slots atomic.Pointer[slots]
	_     [56]byte // keeps writers' lock off the cache line that readers use
	mu    sync.Mutex
	count int
	_     [48]byte
}

// slots keeps hashes beside the nodes, so that probing and growing touch no
// node. A hash is written before its node is published, and read only after.
type slots []struct {
	node atomic.Pointer[Header]
	hash uint32
}

func (s *shard) find(hash uint32, matches func(*Header) bool) *Header {
	p := s.slots.Load()
	if p == nil {
		return nil
	}
	table := *p
	for mask, i := uint32(len(table)-1), hash; ; i++ {
		slot := &table[i&mask]
		if h := slot.node.Load(); h == nil || slot.hash == hash && matches(h) {
			return h
		}
	}
}

func (s *shard) add(h *Header, matches func(*Header) bool) *Header {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found := s.find(h.hash, matches); found != nil {
		return found
	}
	p := s.slots.Load()
	if p == nil || s.count*3 >= len(*p)*2 {
		p = p.grown()
		s.slots.Store(p)
	}
	p.put(h, h.hash)
	s.count++
	return h
}

func (p *slots) put(h *Header, hash uint32) {
	table := *p
	for mask, i := uint32(len(table)-1), hash; ; i++ {
		if slot := &table[i&mask]; slot.node.Load() == nil {
			slot.hash = hash
			slot.node.Store(h)
			return
		}
	}
}

func (p *slots) grown() *slots {
	var old slots
	if p != nil {
		old = *p
	}
	table := make(slots, max(32, 2*len(old)))
	for i := range old {
		if h := old[i].node.Load(); h != nil {
			table.put(h, old[i].hash)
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

func (s *weakSet) find(hash uint32, matches func(*Header) bool) *Header {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lookup(hash, matches)
}

func (s *weakSet) lookup(hash uint32, matches func(*Header) bool) *Header {
	for _, p := range s.buckets[hash] {
		if h := p.Value(); h != nil && matches(h) {
			return h
		}
	}
	return nil
}

func (s *weakSet) add(h *Header, matches func(*Header) bool) *Header {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found := s.lookup(h.hash, matches); found != nil {
		return found
	}
	if s.added++; s.buckets == nil || s.added > s.live+64 {
		s.sweep()
	}
	s.buckets[h.hash] = append(s.buckets[h.hash], weak.Make(h))
	return h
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
