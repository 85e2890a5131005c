package core_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/gomlir/gomlir/internal/base/core"
)

type owner struct{ core.Table }

func newOwner() *owner {
	o := new(owner)
	core.Init(o)
	return o
}

// A word is an attribute written as text<parts>. The text "bad" is invalid, and a
// text that ends in ! asks for the rest as its alias.
type word struct {
	core.AttributeHeader
	text  string
	parts []*word
}

var errBad = errors.New("bad word")

var wordSyntax = core.Syntax{
	Write: func(w *core.Writer, n core.Node) {
		w.Text(n.(*word).text)
		if parts := n.(*word).parts; len(parts) > 0 {
			w.Byte('<')
			core.List(w, parts)
			w.Byte('>')
		}
	},
	Alias: func(n core.Node) string {
		if name, ok := strings.CutSuffix(n.(*word).text, "!"); ok {
			return name
		}
		return ""
	},
	Check: func(n core.Node) error {
		if n.(*word).text == "bad" {
			return errBad
		}
		return nil
	},
}

func (o *owner) word(text string, parts ...*word) *word {
	k := core.NewKey(o)
	k.Text(text)
	core.AddNodes(&k, parts)
	return intern(&k, text, parts)
}

func intern(k *core.Key, text string, parts []*word) *word {
	return core.Intern(k, &wordSyntax,
		func(w *word) bool { return w.text == text && slices.Equal(w.parts, parts) },
		func() *word { return &word{text: text, parts: slices.Clone(parts)} })
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

var long = strings.Repeat("x", 1000)

func TestInternFromManyGoroutines(t *testing.T) {
	o := newOwner()
	made := make([][]*word, 4)
	var all sync.WaitGroup
	for g := range made {
		all.Go(func() {
			for i := range 3000 {
				made[g] = append(made[g], o.word(fmt.Sprint(i)), o.word(fmt.Sprint(i, long)))
			}
		})
	}
	all.Wait()
	distinct := make(map[*word]bool)
	for _, words := range made {
		for _, w := range words {
			distinct[w] = true
		}
		expect(t, "each goroutine has the same nodes", slices.Equal(words, made[0]), true)
	}
	expect(t, "distinct nodes", len(distinct), 6000)
	expect(t, "owner", core.OwnerOf(made[0][0]), core.Owner(o))
}

func TestEqualHashesAreToldApart(t *testing.T) {
	o := newOwner()
	for _, weakly := range []bool{false, true} {
		colliding := func(i int) *word {
			k := core.NewKey(o)
			if weakly {
				k.Weaken()
			}
			return intern(&k, fmt.Sprint(i), nil)
		}
		var words []*word
		for i := range 100 {
			words = append(words, colliding(i))
		}
		for i, w := range words {
			expect(t, "text", w.text, fmt.Sprint(i))
			expect(t, "found again", colliding(i), w)
		}
	}
}

func TestFindingAllocatesNothing(t *testing.T) {
	o := newOwner()
	part := o.word("part")
	expect(t, "allocations", testing.AllocsPerRun(100, func() { o.word("whole", part) }), 0)
}

func TestOnlyLargeNodesAreFreed(t *testing.T) {
	o := newOwner()
	kept := o.word(long + "kept")
	small, large := weak.Make(o.word("small")), weak.Make(o.word(long))
	holder := weak.Make(o.word("holder", o.word(long)))
	wide := weak.Make(o.word("wide", slices.Repeat([]*word{o.word("small")}, 100)...))
	for i := range 500 { // enough to sweep
		if o.word(fmt.Sprint(long, i)); i%250 == 0 {
			runtime.GC()
		}
	}
	expect(t, "a small node", small.Value(), o.word("small"))
	expect(t, "a large node", large.Value(), nil)
	expect(t, "one that holds a large node", holder.Value(), nil)
	expect(t, "one with many parts", wide.Value(), nil)
	expect(t, "a large node in use", o.word(long+"kept"), kept)
}

func TestUnique(t *testing.T) {
	o := newOwner()
	unique := func() *word {
		k := core.NewKey(o)
		return core.Unique(&k, &wordSyntax, &word{text: "u"})
	}
	a, b := unique(), unique()
	expect(t, "holders of two unique nodes are one", o.word("of", a) == o.word("of", b), false)
	expect(t, "interning finds it", o.word("u") == a, false)
}

func TestFaultsSpreadToHolders(t *testing.T) {
	o := newOwner()
	good := o.word("good")
	expect(t, "MayHaveFaults at first", core.MayHaveFaults(o), false)
	holder := o.word("outer", good, o.word("inner", o.word("bad")))
	expect(t, "the holder's fault", core.Fault(holder), errBad)
	expect(t, "a good node's fault", core.Fault(good), nil)
	expect(t, "MayHaveFaults", core.MayHaveFaults(o), true)
}

func TestMixingOwnersPanics(t *testing.T) {
	defer func() { expect(t, "panic", fmt.Sprint(recover()), "gomlir: stranger belongs to another Context") }()
	newOwner().word("holder", newOwner().word("stranger"))
}
