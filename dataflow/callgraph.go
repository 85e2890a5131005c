package dataflow

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A CallGraph says which of the functions within an op call which.
type CallGraph struct {
	root   *ir.Operation
	nodes  []*Node
	byOp   map[*ir.Operation]*Node
	tables symbol.Tables
	// Outside stands for the code that is in no function. It has no Function.
	Outside *Node
}

// A Node is a function in a [CallGraph].
type Node struct {
	Function function.Definition
	// Calls are those in its body, in order, less those of the functions within it.
	Calls []Edge
	// Callers are the calls that name it.
	Callers []Edge
	// Escapes tells that it may be run by other means than Callers: it can be seen from
	// outside, or something else than a call names it.
	Escapes bool

	index int
}

// An Edge is a call.
type Edge struct {
	Call function.Call
	// Callee is nil if it is not known, or is not in the graph.
	Caller, Callee *Node
}

// NewCallGraph returns the graph of root and the functions within it.
func NewCallGraph(root *ir.Operation) *CallGraph {
	g := &CallGraph{root: root, byOp: make(map[*ir.Operation]*Node), Outside: &Node{Escapes: true}}
	opaque := g.collect(root, g.Outside, root.Parent() == nil)
	for _, n := range append(g.Nodes(), g.Outside) {
		n.Escapes = n.Escapes || opaque
		for i := range n.Calls {
			e := &n.Calls[i]
			if e.Callee = g.Callee(e.Call); e.Callee != nil {
				e.Callee.Callers = append(e.Callee.Callers, *e)
			}
		}
	}
	g.findEscapes(root)
	return g
}

// collect lists the functions and the calls. Whole tells that nothing outside root can
// name a nested symbol here. It reports whether an op may be an unknown symbol table.
func (g *CallGraph) collect(op *ir.Operation, around *Node, whole bool) (opaque bool) {
	if call, ok := function.CallOf(op); ok {
		around.Calls = append(around.Calls, Edge{Call: call, Caller: around})
	}
	if op.NumRegions() == 0 {
		return false
	}
	if f, ok := function.Of(op); ok {
		visibility := symbol.VisibilityOf(op)
		around = &Node{Function: f, index: len(g.nodes)}
		around.Escapes = op == g.root || op.HasUses() || !op.Has(ir.Symbol) || !op.Parent().Has(ir.SymbolTable) ||
			visibility == symbol.Public || visibility == symbol.Nested && !whole
		g.nodes, g.byOp[op] = append(g.nodes, around), around
	}
	opaque = op.NumRegions() == 1 && op.OpName().DialectDefinition() == nil
	for i := range op.NumRegions() {
		for b := range op.Region(i).Blocks() {
			for inner := range b.Ops() {
				opaque = g.collect(inner, around, whole) || opaque
			}
		}
	}
	return opaque
}

// findEscapes marks the functions that are named more often than they are called.
func (g *CallGraph) findEscapes(root *ir.Operation) {
	named := make([]int, len(g.nodes))
	for scope := range root.Walk() {
		if scope != root && !scope.Has(ir.SymbolTable) {
			continue
		}
		for use := range symbol.Uses(scope) {
			from := use.Op
			if from != scope && from.Has(ir.SymbolTable) {
				from = scope // a table's own references count both within it and around it
			}
			if n := g.resolve(from, use.Ref); n != nil {
				named[n.index]++
			}
		}
	}
	for i, n := range g.nodes {
		n.Escapes = n.Escapes || named[i] != len(n.Callers)
	}
}

// Nodes returns the functions, in the order of the IR.
func (g *CallGraph) Nodes() []*Node { return slices.Clone(g.nodes) }

// Node returns the node of a function, or nil if op is none.
func (g *CallGraph) Node(op *ir.Operation) *Node { return g.byOp[op] }

// Callee returns the node of the function that a call names, or nil. The call may be
// newer than the graph.
func (g *CallGraph) Callee(call function.Call) *Node {
	if name, _ := call.Target(); name != nil {
		return g.resolve(call.Op(), name)
	}
	return nil
}

// resolve looks at nothing outside the root, which other passes may be changing.
func (g *CallGraph) resolve(from *ir.Operation, name *attr.SymbolRef) *Node {
	for op := from; !g.root.Has(ir.SymbolTable) && !op.Has(ir.SymbolTable); op = op.Parent() {
		if op == g.root {
			return nil
		}
	}
	return g.byOp[g.tables.Resolve(from, name)]
}

// Erase erases a function that does not escape, so that [CallGraph.Callee] no longer
// finds it. The lists of calls are left as they were.
func (g *CallGraph) Erase(n *Node) {
	op := n.Function.Op()
	delete(g.byOp, op)
	g.tables.Of(op.Parent()).Erase(op)
}

// Components returns the functions in groups, within which each calls every other,
// perhaps through others. A group comes after all that it calls.
func (g *CallGraph) Components() (groups [][]*Node) {
	// This is Tarjan's algorithm, with a stack of its own so that no chain is too long.
	type visit struct {
		node        *Node
		place, next int
	}
	const finished = math.MaxInt
	low := make([]int, len(g.nodes)) // a place on the stack, plus one
	var stack []*Node
	var path []visit
	enter := func(n *Node) {
		stack = append(stack, n)
		path, low[n.index] = append(path, visit{node: n, place: len(stack)}), len(stack)
	}
	for _, start := range g.nodes {
		if low[start.index] == 0 {
			enter(start)
		}
		for len(path) > 0 {
			switch v := &path[len(path)-1]; {
			case v.next == len(v.node.Calls):
				if path = path[:len(path)-1]; low[v.node.index] == v.place {
					groups, stack = append(groups, slices.Clone(stack[v.place-1:])), stack[:v.place-1]
					for _, n := range groups[len(groups)-1] {
						low[n.index] = finished
					}
				}
			case v.node.Calls[v.next].Callee == nil:
				v.next++
			case low[v.node.Calls[v.next].Callee.index] == 0:
				enter(v.node.Calls[v.next].Callee)
			default:
				low[v.node.index] = min(low[v.node.index], low[v.node.Calls[v.next].Callee.index])
				v.next++
			}
		}
	}
	return groups
}
