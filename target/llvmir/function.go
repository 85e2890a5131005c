package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

func (w *writer) function(f llvm.FuncOp) {
	op, signature, entry := f.Op(), f.FunctionType(), f.Body().Entry()
	w.numbers, w.numbered = core.AddressMap[ir.Value, int]{}, 0
	if w.subprogram = subprogramOf(op.Loc()); w.subprogram != nil && isDefinition(w.subprogram) != (entry != nil) {
		w.subprogram = nil // LLVM would drop all of the module's debug information
	}
	w.textIf(entry != nil, "\ndefine ")
	w.textIf(entry == nil, "\ndeclare ")
	if entry == nil && w.subprogram != nil {
		w.text("!dbg ", w.debug(w.subprogram).String(), " ")
	}
	w.linkage(f)
	w.convention(f.CConv())
	w.resultAttributes(op)
	w.text(w.typeOf(signature.ReturnType()), " ")
	w.symbol(f.SymName())
	w.text("(")
	attributes := elementsOf(op.Property("arg_attrs"))
	for i, t := range signature.Params() {
		w.comma(i)
		w.text(w.typeOf(t), w.parameterAttributes(attributes, i))
		if entry != nil {
			w.text(" ")
			w.name(entry.Arg(i))
		}
	}
	w.text(ellipsis(signature), ")")
	w.unnamedAddress(" ", "")
	w.functionAttributes(f)
	w.placement(" ")
	if collector, ok := f.GarbageCollector(); ok {
		w.text(" gc ", quote(collector))
	}
	if personality, ok := f.Personality(); ok {
		w.text(" personality ptr ")
		w.symbol(personality)
	}
	if entry != nil {
		w.body(f)
	}
	w.text("\n")
}

func (w *writer) body(f llvm.FuncOp) {
	if w.subprogram != nil {
		w.text(" !dbg ", w.debug(w.subprogram).String())
	}
	if count, ok := f.FunctionEntryCount(); ok {
		w.text(" !prof ", w.tuple(`!"function_entry_count"`, "i64 "+decimal(uint64(count))).String())
	}
	w.text(" {\n")
	edges := edgesOf(f.Body())
	for b := range f.Body().Blocks() {
		w.text(blockName(b), ":\n")
		if w.op = f.Op(); !b.IsEntry() {
			w.phis(b, edges[b.ID()])
		}
		for op := b.First(); op != nil && w.err == nil; op = op.Next() {
			w.instruction(op)
		}
		for i, successor := range b.Last().Successors() {
			if name := edgeName(b.Last(), i); name != blockName(successor) {
				w.text(name, ":\n  br label %", blockName(successor), "\n")
			}
		}
	}
	w.text("}")
}

// An edge is one successor of a branch.
type edge struct {
	branch *ir.Operation
	index  int
	passed []*ir.Value
}

// edgesOf returns the edges into each block that has arguments, by the block's ID.
func edgesOf(r *ir.Region) map[int][]edge {
	edges := make(map[int][]edge)
	for b := range r.Blocks() {
		passed, _ := define.AllSuccessorOperands(b.Last())
		for i, values := range passed {
			if id := b.Last().Successor(i).ID(); len(values) > 0 {
				edges[id] = append(edges[id], edge{b.Last(), i, values})
			}
		}
	}
	return edges
}

// ownBlock reports whether an edge needs a block of its own, since a phi cannot tell two
// edges from one block apart. Each edge of a switch gets one, which spares a search. An
// indirect branch can only go straight to its target.
func ownBlock(branch *ir.Operation, i int) bool {
	switch n := branch.NumSuccessors(); {
	case n < 2 || branch.Successor(i).NumArgs() == 0 || branch.Name() == "llvm.indirectbr":
		return false
	case n == 2:
		return i == 1 && branch.Successor(0) == branch.Successor(1)
	}
	return true
}

// edgeName returns the name of the block to which a branch goes for its i'th successor.
func edgeName(branch *ir.Operation, i int) string {
	if ownBlock(branch, i) {
		return blockName(branch.Block()) + "." + decimal(i)
	}
	return blockName(branch.Successor(i))
}

func (w *writer) phis(b *ir.Block, edges []edge) {
	for i, arg := range b.Args() {
		w.text("  ")
		if w.name(arg); len(edges) == 0 {
			w.text(" = freeze ", w.typeOf(arg.Type()), " poison\n")
			continue
		}
		w.text(" = phi ", w.typeOf(arg.Type()), " ")
		for j, e := range edges {
			w.comma(j)
			w.text("[ ")
			w.value(e.passed[i])
			if w.text(", %", blockName(e.branch.Block())); ownBlock(e.branch, e.index) {
				w.text(".", decimal(e.index))
			}
			w.text(" ]")
		}
		w.text("\n")
	}
}

// namedConventions are those that every LLVM spells as MLIR does. The others go by number.
var namedConventions = []llvm.CConv{llvm.CConvFast, llvm.CConvCold, llvm.CConvTail}

func (w *writer) convention(c llvm.CConv) {
	if slices.Contains(namedConventions, c) {
		w.text(c.String(), " ")
	} else {
		w.textIf(c != llvm.CConvC, "cc ", decimal(c), " ")
	}
}

// resultAttributes writes those of what a function or a call returns, with a space after each.
func (w *writer) resultAttributes(op *ir.Operation) {
	w.text(strings.TrimPrefix(w.parameterAttributes(elementsOf(op.Property("res_attrs")), 0)+" ", " "))
}
