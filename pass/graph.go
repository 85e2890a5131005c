package pass

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ViewOpGraph returns the pass that writes a picture of the data flow to w, in
// Graphviz's DOT. Ops and block arguments are nodes, and blocks and the ops that
// hold them are boxes. Each operand is an arrow, and each branch a dashed one.
func ViewOpGraph(w io.Writer) Pass {
	var mu sync.Mutex
	return Pass{Name: "view-op-graph", Summary: "write the data flow to standard error, for Graphviz", Run: func(_ context.Context, root *ir.Operation) error {
		g := &graph{ops: make(map[*ir.Operation]int), args: make(map[*ir.Value]int)}
		g.text.WriteString("digraph {\nnode [shape=box, fontname=monospace];\n")
		g.op(root)
		for op := range root.Walk() {
			g.edges(op)
		}
		g.text.WriteString("}\n")
		mu.Lock()
		defer mu.Unlock()
		_, err := io.WriteString(w, g.text.String())
		return err
	}}
}

type graph struct {
	text  strings.Builder
	ops   map[*ir.Operation]int
	args  map[*ir.Value]int
	count int // of the nodes and boxes so far
}

func (g *graph) node(shape string, lines ...string) int {
	g.count++
	fmt.Fprintf(&g.text, "n%d [shape=%s, label=%s];\n", g.count, shape, label(lines...))
	return g.count
}

func (g *graph) box(title string, fill func()) {
	g.count++
	fmt.Fprintf(&g.text, "subgraph cluster%d {\nlabel=%s;\n", g.count, label(title))
	fill()
	g.text.WriteString("}\n")
}

func (g *graph) op(op *ir.Operation) {
	lines := []string{op.Name()}
	for name, value := range op.Properties() {
		lines = append(lines, name+" = "+brief(value))
	}
	for name, value := range op.Attributes() {
		lines = append(lines, name+" = "+brief(value))
	}
	for _, t := range op.ResultTypes() {
		lines = append(lines, "-> "+t.String())
	}
	if op.NumRegions() == 0 {
		g.ops[op] = g.node("box", lines...)
		return
	}
	g.box(op.Name(), func() {
		g.ops[op] = g.node("plain", lines...)
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				g.box("", func() { g.block(b) })
			}
		}
	})
}

func (g *graph) block(b *ir.Block) {
	for i, arg := range b.Args() {
		g.args[arg] = g.node("ellipse", fmt.Sprintf("argument %d : %v", i, arg.Type()))
	}
	for op := range b.Ops() {
		g.op(op)
	}
}

func (g *graph) edges(op *ir.Operation) {
	for i, v := range op.Operands() {
		if from := max(g.args[v], g.ops[v.DefiningOp()]); from > 0 {
			fmt.Fprintf(&g.text, "n%d -> n%d [label=%d];\n", from, g.ops[op], i)
		}
	}
	for _, b := range op.Successors() {
		if to := g.ops[b.First()]; to > 0 {
			fmt.Fprintf(&g.text, "n%d -> n%d [style=dashed];\n", g.ops[op], to)
		}
	}
}

// brief returns an attribute as text, less the data of a large constant.
func brief(value ir.Attribute) string {
	if elements, ok := value.(attr.Elements); ok {
		if n, _ := types.NumElements(elements.ShapedType()); n > maxLine {
			return "… : " + elements.Type().String()
		}
	}
	return value.String()
}

// maxLine is the most runes that a line of a label shows.
const maxLine = 60

// label returns lines as a string of DOT that Graphviz shows as they are.
func label(lines ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)
	for i, line := range lines {
		var runes []rune
		for _, r := range line {
			if len(runes) == maxLine {
				runes = append(runes, '…')
				break
			}
			if !unicode.IsPrint(r) {
				r = unicode.ReplacementChar
			}
			runes = append(runes, r)
		}
		lines[i] = escape.Replace(string(runes))
	}
	return `"` + strings.Join(lines, `\n`) + `"`
}
