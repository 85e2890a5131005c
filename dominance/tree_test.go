package dominance_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
)

// flow returns the n blocks of a new region, each of which branches to those
// whose numbers successors gives.
func flow(n int, successors func(i int) []int) []*ir.Block {
	ctx := ir.NewContext()
	r, b, branch := new(ir.Region), ir.NewBuilder(ctx), ctx.OpName("demo.br")
	blocks := make([]*ir.Block, n)
	for i := range blocks {
		blocks[i] = r.AddBlock()
	}
	for i, block := range blocks {
		var targets []*ir.Block
		for _, j := range successors(i) {
			targets = append(targets, blocks[j])
		}
		b.AtEnd(block)
		b.Create(branch, ir.Parts{Successors: targets})
	}
	return blocks
}

// reached returns the blocks to which a path from entry leads that avoids one block.
func reached(entry, avoid *ir.Block) map[*ir.Block]bool {
	seen := make(map[*ir.Block]bool)
	for stack := []*ir.Block{entry}; len(stack) > 0; {
		b := stack[0]
		if stack = stack[1:]; b != avoid && !seen[b] {
			seen[b], stack = true, append(stack, b.Last().Successors()...)
		}
	}
	return seen
}

func TestTreeAgainstTheDefinition(t *testing.T) {
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := 1 + random.IntN(24)
		blocks := flow(n, func(i int) (targets []int) {
			if random.IntN(4) > 0 {
				targets = append(targets, (i+1)%n)
			}
			for random.IntN(5) < 2 {
				targets = append(targets, random.IntN(n))
			}
			return targets
		})
		r := blocks[0].Region()
		for range random.IntN(n) { // so that IDs have gaps, and are out of order
			blocks[random.IntN(n)].MoveAfter(blocks[random.IntN(n)])
		}
		tree, reachable := dominance.NewTree(r), reached(r.Entry(), nil)
		for _, a := range blocks {
			without := reached(r.Entry(), a)
			var children []*ir.Block
			for b := range r.Blocks() {
				if got := tree.Dominates(a, b); got == without[b] {
					t.Fatalf("seed %d: Dominates(%d, %d) = %v", seed, slices.Index(blocks, a), slices.Index(blocks, b), got)
				}
				if tree.Parent(b) == a {
					children = append(children, b)
				}
				// The parent of b is the one whose dominators are b's other ones.
				if p := tree.Parent(b); p != nil && (a != b && !without[b]) == without[p] {
					t.Fatalf("seed %d: block %d has the wrong parent", seed, slices.Index(blocks, b))
				}
			}
			if tree.Reachable(a) != reachable[a] || (tree.Parent(a) != nil) != (reachable[a] && !a.IsEntry()) {
				t.Fatalf("seed %d: block %d is taken for reachable or not wrongly", seed, slices.Index(blocks, a))
			}
			if !slices.Equal(slices.Collect(tree.Children(a)), children) {
				t.Fatalf("seed %d: block %d has the wrong children", seed, slices.Index(blocks, a))
			}
		}
	}
}

// shapes are regions on which simple algorithms take quadratic time. In each,
// block n-2 has block n-3 as its parent, and the last block has last.
var shapes = []struct {
	name       string
	successors func(i, n int) []int
	last       func(n int) int
}{
	{"chain", func(i, _ int) []int { return []int{i + 1} }, func(n int) int { return n - 2 }},
	{"one exit", func(i, n int) []int { return []int{i + 1, n - 1} }, func(int) int { return 0 }},
	{"one header", func(i, _ int) []int { return []int{i + 1, 1} }, func(n int) int { return n - 2 }},
	{"nested loops", func(i, n int) []int { return []int{i + 1, min(i+1, n-i-1)} }, func(n int) int { return n - 2 }},
}

func shaped(n int, successors func(i, n int) []int) []*ir.Block {
	return flow(n, func(i int) []int {
		if i == n-1 {
			return nil
		}
		return successors(i, n)
	})
}

func TestLargeRegions(t *testing.T) {
	const n = 100_000
	for _, shape := range shapes {
		blocks := shaped(n, shape.successors)
		tree := dominance.NewTree(blocks[0].Region())
		if tree.Parent(blocks[n-2]) != blocks[n-3] || tree.Parent(blocks[n-1]) != blocks[shape.last(n)] {
			t.Errorf("%s: the last blocks have the wrong parents", shape.name)
		}
	}
}

func TestTreeOfInvalidRegion(t *testing.T) {
	blocks, foreign := flow(2, func(int) []int { return []int{1} }), ir.NewBlock()
	blocks[0].Last().SetSuccessor(0, foreign)
	empty := blocks[0].Region().AddBlock()
	tree := dominance.NewTree(blocks[0].Region())
	if tree.Reachable(blocks[1]) || tree.Reachable(empty) {
		t.Error("a block with no path to it is reachable")
	}
	defer func() {
		if recover() == nil {
			t.Error("no panic for a block of another region")
		}
	}()
	dominance.NewTree(new(ir.Region)).Reachable(foreign)
}

func BenchmarkNewTree(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			r := shaped(1_000_000, shape.successors)[0].Region()
			for b.Loop() {
				dominance.NewTree(r)
			}
		})
	}
}
