// Package irgen makes random, valid IR for property tests.
//
// The IR has modules, casts and unregistered "demo" ops, with regions, blocks,
// successors, properties and uses before definitions, and draws on every builtin
// type, attribute and location. It keeps to what mlir-opt reads, so that tests can
// compare with it. The same seed gives the same IR.
package irgen

import (
	"math/rand/v2"

	"github.com/gomlir/gomlir/ir"
)

// How deep regions nest, and how deep types, attributes and locations do.
const (
	regionDepth = 3
	valueDepth  = 2
)

// A Generator makes a repeatable series of random IR.
type Generator struct {
	ctx    *ir.Context
	rand   *rand.Rand
	b      *ir.Builder
	serial int // makes the names of symbols and resources unique

	// Real programs repeat themselves, which is what aliases are for.
	attributes []ir.Attribute
	locations  []ir.Location
}

// New returns a Generator that builds in ctx.
func New(ctx *ir.Context, seed uint64) *Generator {
	return &Generator{ctx: ctx, rand: rand.New(rand.NewPCG(seed, 0)), b: ir.NewBuilder(ctx)}
}

func (g *Generator) oneIn(n int) bool { return g.rand.IntN(n) == 0 }

func pick[T any](g *Generator, choices ...T) T { return choices[g.rand.IntN(len(choices))] }

func repeat[T any](n int, next func() T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = next()
	}
	return list
}

// upTo returns from none to limit results of next.
func upTo[T any](g *Generator, limit int, next func() T) []T {
	return repeat(g.rand.IntN(limit+1), next)
}

// name returns a string that is not empty, and often needs quotes or escapes.
func (g *Generator) name() string {
	if g.oneIn(6) {
		return string(repeat(1+g.rand.IntN(5), func() byte { return byte(g.rand.Uint32()) }))
	}
	return pick(g, "a", "b", "x1", "_t", "a.b", "a$b", "a-b", "two words", "9lives", "true", "i32", "loc",
		"q\"uote", "back\\slash", "line\nbreak", "naïve 模型", "%0", "a>b", "//")
}

// body returns the text of an unregistered type or attribute.
func (g *Generator) body() string {
	return pick(g, "plain", "a.b", "ptr<i8>", "f<(i1) -> [2, {k}]>", `s<"a>b">`, "1 + 2", "spaced< 4 >")
}
