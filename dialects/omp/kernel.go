package omp

import (
	"slices"

	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
)

// verifyTargetRegions checks that the values evaluated on the host serve only to
// size the kernel's launch.
func verifyTargetRegions(op TargetOp) error {
	o := op.Op()
	if teams := slices.DeleteFunc(children(o), func(child *ir.Operation) bool { return !isA(child, "omp.teams") }); len(teams) > 1 {
		return o.Errorf("expected at most one omp.teams within it, found %d", len(teams))
	}
	if len(op.HostEvalVars()) == 0 {
		return nil
	}
	k := kernelOf(o)
	for i := range op.HostEvalVars() {
		for use := range op.Region().Entry().Arg(len(op.HasDeviceAddrVars()) + i).Uses() {
			if user := use.Owner(); !k.isSizedBy(user, use.Value()) {
				return o.Errorf("expected a value evaluated on the host only as a number of teams or threads, or a bound of the kernel's loop").
					Notef(user.Loc(), "it is used here")
			}
		}
	}
	return nil
}

// A kernel is what the host must know of an omp.target to launch it. Either field may be nil.
type kernel struct {
	loop     *ir.Operation // the omp.loop_nest whose iterations the host counts
	parallel *ir.Operation // the omp.parallel whose threads the launch starts
}

// kernelOf recognises the targets that consist of one of a few combined constructs.
func kernelOf(target *ir.Operation) kernel {
	var nest []*ir.Operation
	var names []string
	for op := soleConstruct(target); op != nil; op = soleConstruct(op) {
		nest = append(nest, op)
		if isA(op, "omp.loop_nest") {
			break
		}
		names = append(names, op.Name())
	}
	if len(nest) == len(names) { // there is no loop
		return kernel{}
	}
	if n := len(names); n > 0 && names[n-1] == "omp.simd" {
		names = names[:n-1]
	}
	loop := nest[len(nest)-1]
	switch is := func(want ...string) bool { return slices.Equal(names, want) }; {
	case is("omp.teams", "omp.parallel", "omp.distribute", "omp.wsloop"):
		return kernel{loop, nest[1]}
	case is("omp.teams", "omp.distribute"), is("omp.teams", "omp.loop"):
		return kernel{loop: loop}
	case is("omp.parallel", "omp.wsloop"):
		return kernel{parallel: nest[0]}
	}
	return kernel{}
}

// soleConstruct returns the only construct directly within op, if that has a region
// and runs exactly once. Otherwise it returns nil.
func soleConstruct(op *ir.Operation) *ir.Operation {
	own := constructs(op)
	if len(own) != 1 || own[0].NumRegions() == 0 || !runsOnce(own[0].Block()) {
		return nil
	}
	return own[0]
}

// runsOnce reports whether b is in no cycle, and on every path through its region.
func runsOnce(b *ir.Block) bool {
	tree := dominance.NewTree(b.Region())
	for other := range b.Region().Blocks() {
		if len(successors(other)) == 0 && tree.Reachable(other) && !tree.Dominates(b, other) {
			return false
		}
	}
	seen := make(map[*ir.Block]bool)
	for next := successors(b); len(next) > 0; next = next[1:] {
		if !seen[next[0]] {
			seen[next[0]], next = true, append(next, successors(next[0])...)
		}
	}
	return !seen[b]
}

func successors(b *ir.Block) []*ir.Block {
	if b.Last() == nil {
		return nil
	}
	return b.Last().Successors()
}

func (k kernel) isSizedBy(user *ir.Operation, v *ir.Value) bool {
	servesAs := func(fields ...string) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return slices.Contains(operands(user, field), v) })
	}
	return user == k.loop || user == k.parallel && servesAs("num_threads") ||
		isA(user, "omp.teams") && servesAs("num_teams_lower", "num_teams_upper", "thread_limit")
}
