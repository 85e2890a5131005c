package slab_test

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"weak"

	"github.com/gomlir/gomlir/internal/base/slab"
)

type node struct {
	cell  slab.Cell
	link  slab.Link[node]
	label slab.Ref[string]
}

const nodeSize = 8

type owner struct{ name string }

func take(s *slab.Slab) *node { return slab.Take[node](s, nodeSize, 0) }

func (n *node) target() *node { return n.link.Get(n.cell.Slab()) }

func TestEverySlabHasTheRoomAskedFor(t *testing.T) {
	o := &owner{"o"}
	for room := nodeSize; room <= slab.MaxRecord; room += max(nodeSize, slab.Aligned(room/16)) {
		s := slab.New(o, room)
		for s.Has(nodeSize) {
			if n := take(s); n.cell.Slab() != s || !n.link.IsNil() || !n.label.IsZero() {
				t.Fatalf("record %d of a slab for %d bytes is not new", s.Taken()/nodeSize, room)
			}
		}
		if s.Taken() < room || slab.Owner[owner](s) != o {
			t.Errorf("a slab for %d bytes took %d", room, s.Taken())
		}
	}
}

// TestLinksActAsPointers compares links, set at random, with a model that holds numbers.
// Each record of a full slab can have a slot of its own.
func TestLinksActAsPointers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var nodes []*node
	for _, room := range []int{nodeSize, 500, 1 << 20} {
		for s := slab.New(&owner{}, room); s.Has(nodeSize); {
			nodes = append(nodes, take(s))
		}
	}
	outside := make([]node, 100) // in no slab
	want := make(map[*node]*node)
	for step := range 100_000 {
		n, other := nodes[random.IntN(len(nodes))], nodes[random.IntN(len(nodes))]
		s := n.cell.Slab()
		switch choice := random.IntN(8); {
		case choice == 0:
			n.link.Clear(s)
			want[n] = nil
		case choice == 1 && other != n && other.cell.Slab() == s:
			n.link.Clear(s)
			n.link, want[n] = other.link.Shared(s), want[other]
		case choice < 5:
			other = &outside[random.IntN(len(outside))]
			fallthrough
		default:
			n.link.Set(s, other)
			want[n] = other
		}
		if step%10_000 == 0 {
			runtime.GC()
		}
	}
	for n, to := range want {
		if n.target() != to {
			t.Fatalf("a link leads to %p, want %p", n.target(), to)
		}
	}
}

func TestASlotKeepsItsTargetUntilTheLastLinkLetsGo(t *testing.T) {
	s, far := slab.New(&owner{}, 2*nodeSize), slab.New(&owner{}, nodeSize)
	a, b := take(s), take(s)
	a.link.Set(s, take(far))
	b.link = a.link.Shared(s)
	watch := weak.Make(far)
	for _, n := range []*node{a, b} {
		if runtime.GC(); watch.Value() == nil {
			t.Fatal("a slab was freed while a link led to it")
		}
		n.link.Clear(s)
	}
	if runtime.GC(); watch.Value() != nil {
		t.Error("a slab is kept though no link leads to it")
	}
	runtime.KeepAlive(s)
}

func TestRefs(t *testing.T) {
	s, other := slab.New(&owner{}, nodeSize), slab.New(&owner{}, nodeSize)
	if r := slab.Numbered[string](slab.MaxNumber); r.Number() != slab.MaxNumber || r.IsHeld() || r.CopyTo(other, s) != r || s.MayHoldRefs() {
		t.Errorf("the highest number is %+v", r)
	}
	a, b := take(s), take(other)
	a.label = slab.Hold(s, "held")
	b.label = a.label.CopyTo(other, s)
	a.label.Clear(s)
	runtime.GC()
	if got := b.label.Held(other); got != "held" || !a.label.IsZero() || !other.MayHoldRefs() {
		t.Errorf("the copy holds %q, and the original is %+v", got, a.label)
	}
}

func TestAListIsReadWhileItGrows(t *testing.T) {
	type list interface {
		Add(int) uint32
		At(uint32) int
	}
	for _, l := range []list{new(slab.Registry[int]), new(slab.Ledger[int])} {
		var group sync.WaitGroup
		for i := range 1000 {
			index := l.Add(-i)
			group.Go(func() {
				if got := l.At(index); got != -i || int(index) != i {
					t.Errorf("%T: At(%d) = %d, want %d at %d", l, index, got, -i, i)
				}
			})
		}
		group.Wait()
	}
}
