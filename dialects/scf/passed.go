package scf

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// These patterns tidy the values that pass between regions. They go by [define.Paths]
// alone, so one serves every op.

// sourcesOf returns, for each result and argument that receives values, those that it receives.
func sourcesOf(paths []define.Path) (receivers []*ir.Value, sources map[*ir.Value][]*ir.Value) {
	sources = make(map[*ir.Value][]*ir.Value)
	for _, p := range paths {
		for i, to := range p.Received {
			if sources[to] == nil {
				receivers = append(receivers, to)
			}
			sources[to] = append(sources[to], p.Passed[i])
		}
	}
	return receivers, sources
}

// forwardValues replaces a receiver that only ever gets one value from outside the op, or
// that gets the same as another.
func forwardValues(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	paths, _ := define.Paths(op)
	if !passesAll(op, paths) {
		return false
	}
	receivers, sources := sourcesOf(paths)
	for _, v := range receivers {
		if origin := soleOrigin(v, sources); v.HasUses() && origin != nil && !match.Within(origin, op) {
			r.ReplaceUses(v, origin)
			changed = true
		}
	}
	if changed {
		return true
	}
	type signature struct {
		block       *ir.Block
		first, last *ir.Value
	}
	alike := make(map[signature]*ir.Value)
	for _, v := range receivers {
		key := signature{v.Block(), sources[v][0], sources[v][len(sources[v])-1]}
		if first := alike[key]; first == nil {
			alike[key] = v
		} else if v.HasUses() && slices.Equal(sources[v], sources[first]) {
			r.ReplaceUses(v, first)
			changed = true
		}
	}
	return changed
}

// passesAll reports whether anything is passed, and each way out of op's regions is among the paths.
func passesAll(op *ir.Operation, paths []define.Path) bool {
	if !slices.ContainsFunc(paths, func(p define.Path) bool { return len(p.Passed) > 0 }) {
		return false
	}
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			if _, _, ok := define.PassedOn(b.Last()); !ok && b.Last().NumSuccessors() == 0 {
				return false
			}
		}
	}
	return true
}

// soleOrigin returns the one value that reaches v from anything but a receiver, or nil.
func soleOrigin(v *ir.Value, sources map[*ir.Value][]*ir.Value) (origin *ir.Value) {
	seen := []*ir.Value{v}
	for i := 0; i < len(seen); i++ {
		for _, from := range sources[seen[i]] {
			switch {
			case sources[from] == nil && (origin == nil || origin == from):
				origin = from
			case sources[from] == nil || len(seen) > match.Reach:
				return nil
			case !slices.Contains(seen, from):
				seen = append(seen, from)
			}
		}
	}
	return origin
}

// dropUnused erases the receivers that have no use, with the operands that pass to them.
// One stays if an operand that passes to it also passes to one that stays.
func dropUnused(r *rewrite.Rewriter, op *ir.Operation) bool {
	paths, _ := define.Paths(op)
	if !passesAll(op, paths) {
		return false
	}
	kept := make(map[*ir.Value]bool)
	needed := make(map[*ir.Use]bool)
	dead := false
	for grown := true; grown; {
		grown, dead = false, false
		for _, p := range paths {
			for i, to := range p.Received {
				use := p.Sender.OperandUse(p.First + i)
				if to.HasUses() || kept[to] || needed[use] {
					grown = grown || !kept[to] || !needed[use]
					kept[to], needed[use] = true, true
				} else {
					dead = true
				}
			}
		}
	}
	if !dead {
		return false
	}
	operands := make(map[*ir.Operation][]*ir.Value)
	for _, p := range paths {
		if len(p.Passed) > 0 {
			operands[p.Sender] = append(p.Sender.Operands()[:p.First], match.Without(p.Passed, match.Map(p.Received, func(v *ir.Value) bool { return !kept[v] }))...)
		}
	}
	results := slices.DeleteFunc(op.Results(), func(v *ir.Value) bool { return !kept[v] })
	for _, p := range paths {
		if values, ok := operands[p.Sender]; ok {
			r.Modify(p.Sender, func() { p.Sender.SetOperands(values...) })
			delete(operands, p.Sender)
		}
	}
	receivers, _ := sourcesOf(paths)
	for _, v := range slices.Backward(receivers) {
		if !kept[v] && v.DefiningOp() == nil {
			v.Block().EraseArg(v.Index())
		}
	}
	keepResults(r, op, results)
	return true
}

// keepResults replaces op with one that has only some of its results. The others must have no uses.
func keepResults(r *rewrite.Rewriter, op *ir.Operation, results []*ir.Value) {
	smaller := match.Remake(r, op, op.Operands(), ir.TypesOf(results))
	for i, v := range results {
		r.ReplaceUses(v, smaller.Result(i))
	}
	r.Erase(op)
}
