package ssa

import "slices"

// makeLoops gives each cycle among the blocks one entry, and then does the same within it. The
// edges into its entries go to a new block, with a number that says which entry is meant.
func (f *Func) makeLoops(blocks []*Block) {
	for _, cycle := range cyclesAmong(blocks) {
		inside := make(map[*Block]bool)
		for _, b := range cycle {
			inside[b] = true
		}
		var entries []*Block
		for _, b := range cycle {
			if slices.ContainsFunc(b.preds, func(e *edge) bool { return !inside[e.from] }) {
				entries = append(entries, b)
			}
		}
		if len(entries) == 1 {
			cycle = slices.DeleteFunc(cycle, func(b *Block) bool { return b == entries[0] })
		} else {
			f.dispatchTo(entries)
		}
		f.makeLoops(cycle)
	}
}

func (f *Func) dispatchTo(entries []*Block) {
	dispatch := f.NewBlock(I32)
	blank, targets := []*Value{nil}, make([]Target, len(entries))
	for i, entry := range entries {
		targets[i].Block = entry
		for _, param := range entry.Params {
			targets[i].Args, blank = append(targets[i].Args, dispatch.addParam(param.Type)), append(blank, f.Const(param.Type, 0))
		}
	}
	f.In(dispatch)
	f.Switch(dispatch.Params[0], targets...)
	at := 1
	for i, entry := range entries {
		for _, e := range entry.preds {
			args := slices.Clone(blank)
			args[0] = f.Int(I32, int64(i))
			copy(args[at:], e.args)
			e.to, e.args = dispatch, args
		}
		entry.preds, at = []*edge{dispatch.edges[i]}, at+len(entry.Params)
	}
}

// cyclesAmong returns the strongly connected components of several blocks, by Tarjan's algorithm.
func cyclesAmong(blocks []*Block) (cycles [][]*Block) {
	const unseen, finished = -1, 1 << 30
	low := make(map[*Block]int, len(blocks))
	for _, b := range blocks {
		low[b] = unseen
	}
	var stack []*Block
	var visit func(b *Block)
	visit = func(b *Block) {
		own := len(stack)
		low[b], stack = own, append(stack, b)
		for _, e := range b.edges {
			if _, among := low[e.to]; among {
				if low[e.to] == unseen {
					visit(e.to)
				}
				low[b] = min(low[b], low[e.to])
			}
		}
		if low[b] == own {
			for _, member := range stack[own:] {
				low[member] = finished
			}
			if len(stack) > own+1 {
				cycles = append(cycles, slices.Clone(stack[own:]))
			}
			stack = stack[:own]
		}
	}
	for _, b := range blocks {
		if low[b] == unseen {
			visit(b)
		}
	}
	return cycles
}
