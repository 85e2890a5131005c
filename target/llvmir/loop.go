package llvmir

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
)

// hints are the nodes that say how a loop may be transformed.
type hints struct {
	*writer
	nodes []string
}

func (h *hints) add(name string, items ...string) {
	h.nodes = append(h.nodes, h.tuple(append([]string{`!"llvm.loop.` + name + `"`}, items...)...).String())
}

// mark adds a hint with no value if set is true.
func (h *hints) mark(name string, set *attr.Integer) {
	if set != nil && set.Bool() {
		h.add(name)
	}
}

// choice adds the hint name.enable or name.disable.
func (h *hints) choice(name string, disable *attr.Integer) {
	if h.mark(name+".disable", disable); disable != nil && !disable.Bool() {
		h.add(name + ".enable")
	}
}

// truth adds a hint whose value is true where set is as wanted.
func (h *hints) truth(name string, set *attr.Integer, wanted bool) {
	if set != nil && set.Bool() == wanted {
		h.add(name, "i1 true")
	} else if set != nil {
		h.add(name, "i1 false")
	}
}

func (h *hints) count(name string, n *attr.Integer) {
	if n != nil {
		h.add(name, "i32 "+decimal(uint32(n.Uint64())))
	}
}

func (h *hints) followup(name string, a *llvm.LoopAnnotationAttr) {
	if a != nil {
		h.add(name, h.loop(a).String())
	}
}

// loop returns the node that identifies a loop, and holds its hints.
func (w *writer) loop(a *llvm.LoopAnnotationAttr) node {
	return w.once(a, func() node {
		h := hints{writer: w}
		for _, loc := range []*attr.Location{a.StartLoc(), a.EndLoc()} {
			if loc != nil && w.subprogram != nil && w.location(loc.Value()) != 0 {
				h.nodes = append(h.nodes, w.location(loc.Value()).String())
			}
		}
		h.mark("disable_nonforced", a.DisableNonforced())
		h.mark("mustprogress", a.MustProgress())
		h.count("isvectorized", a.IsVectorized())
		h.vectorizing(a)
		h.unrolling(a)
		h.restructuring(a)
		var groups []string
		for _, group := range a.ParallelAccesses() {
			groups = append(groups, w.aliasNode(group).String())
		}
		if groups != nil {
			h.add("parallel_accesses", groups...)
		}
		return w.selfish(h.nodes...)
	})
}

func (h *hints) vectorizing(a *llvm.LoopAnnotationAttr) {
	if v := a.Vectorize(); v != nil {
		h.truth("vectorize.enable", v.Disable(), false)
		h.truth("vectorize.predicate.enable", v.PredicateEnable(), true)
		h.truth("vectorize.scalable.enable", v.ScalableEnable(), true)
		h.count("vectorize.width", v.Width())
		h.followup("vectorize.followup_vectorized", v.FollowupVectorized())
		h.followup("vectorize.followup_epilogue", v.FollowupEpilogue())
		h.followup("vectorize.followup_all", v.FollowupAll())
	}
	if i := a.Interleave(); i != nil {
		h.count("interleave.count", i.Count())
	}
}

func (h *hints) unrolling(a *llvm.LoopAnnotationAttr) {
	if u := a.Unroll(); u != nil {
		h.choice("unroll", u.Disable())
		h.count("unroll.count", u.Count())
		h.mark("unroll.runtime.disable", u.RuntimeDisable())
		h.mark("unroll.full", u.Full())
		h.followup("unroll.followup_unrolled", u.FollowupUnrolled())
		h.followup("unroll.followup_remainder", u.FollowupRemainder())
		h.followup("unroll.followup_all", u.FollowupAll())
	}
	if u := a.UnrollAndJam(); u != nil {
		h.choice("unroll_and_jam", u.Disable())
		h.count("unroll_and_jam.count", u.Count())
		h.followup("unroll_and_jam.followup_outer", u.FollowupOuter())
		h.followup("unroll_and_jam.followup_inner", u.FollowupInner())
		h.followup("unroll_and_jam.followup_remainder_outer", u.FollowupRemainderOuter())
		h.followup("unroll_and_jam.followup_remainder_inner", u.FollowupRemainderInner())
		h.followup("unroll_and_jam.followup_all", u.FollowupAll())
	}
	if p := a.Peeled(); p != nil {
		h.count("peeled.count", p.Count())
	}
}

func (h *hints) restructuring(a *llvm.LoopAnnotationAttr) {
	if l := a.Licm(); l != nil {
		if l.Disable() != nil && l.Disable().Bool() {
			h.nodes = append(h.nodes, h.tuple(`!"llvm.licm.disable"`).String())
		}
		h.mark("licm_versioning.disable", l.VersioningDisable())
	}
	if d := a.Distribute(); d != nil {
		h.truth("distribute.enable", d.Disable(), false)
		h.followup("distribute.followup_coincident", d.FollowupCoincident())
		h.followup("distribute.followup_sequential", d.FollowupSequential())
		h.followup("distribute.followup_fallback", d.FollowupFallback())
		h.followup("distribute.followup_all", d.FollowupAll())
	}
	if p := a.Pipeline(); p != nil {
		h.truth("pipeline.disable", p.Disable(), true)
		h.count("pipeline.initiationinterval", p.Initiationinterval())
	}
	if u := a.Unswitch(); u != nil {
		h.mark("unswitch.partial.disable", u.PartialDisable())
	}
}
