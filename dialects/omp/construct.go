package omp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/atomic"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// children returns the ops directly within op's first region.
func children(op *ir.Operation) (ops []*ir.Operation) {
	for b := range op.Region(0).Blocks() {
		ops = slices.AppendSeq(ops, b.Ops())
	}
	return ops
}

// constructs returns the children that are of this dialect, apart from terminators.
func constructs(op *ir.Operation) []*ir.Operation {
	return slices.DeleteFunc(children(op), func(child *ir.Operation) bool { return !isOpenMP(child) || child.Has(ir.Terminator) })
}

func verifyParallelRegions(op *ir.Operation) error {
	own := constructs(op)
	composed := slices.ContainsFunc(own, named("omp.distribute"))
	if composed && len(own) > 1 {
		return op.Errorf("expected no other OpenMP construct beside omp.distribute, found %d in all", len(own))
	}
	return verifyComposite(op, composed)
}

func verifyTeams(op TeamsOp) error {
	o := op.Op()
	if !isA(o.Parent(), "omp.target") && around(o, isOpenMP) != nil {
		return o.Errorf("expected to be directly within omp.target, or within no OpenMP construct")
	}
	if low, high := op.NumTeamsLower(), op.NumTeamsUpper(); low != nil && (high == nil || low.Type() != high.Type()) {
		return o.Errorf("expected an upper bound on the teams, of the type of the lower")
	}
	return nil
}

func verifySectionsRegions(op *ir.Operation) error {
	for _, child := range children(op) {
		if !isA(child, "omp.section", "omp.terminator") {
			return op.Errorf("expected only omp.section within it, found %s", child.Name())
		}
	}
	return nil
}

func verifyWorkdistribute(op *ir.Operation) error {
	for inner := range op.Region(0).Walk() {
		if isA(inner, "omp.barrier", "omp.parallel", "omp.teams") {
			return op.Errorf("expected no %s within it", inner.Name())
		}
	}
	if exits := slices.DeleteFunc(children(op), func(child *ir.Operation) bool { return !isA(child, "omp.terminator") }); len(exits) != 1 {
		return op.Errorf("expected one omp.terminator within it, found %d", len(exits))
	}
	return define.HasParent("omp.teams").Verify(op)
}

func verifyCriticalSymbolUses(op *ir.Operation, tables *symbol.Tables) (err error) {
	if name, ok := op.Property("name").(*attr.SymbolRef); ok {
		_, err = call.Callee(op, tables, name, "omp.critical.declare")
	}
	return err
}

// cancelled returns the construct that a cancel or a cancellation point is about.
func cancelled(op *ir.Operation) (*ir.Operation, error) {
	kind := clauseCancellationConstructTypeEnum.Format(stored.Wrapped[uint64](op.Property("cancel_directive")))
	construct := around(op, isOpenMP)
	if isA(construct, "omp.loop_nest", "omp.section") {
		construct = construct.Parent()
	}
	want := map[string][]string{"loop": {"omp.wsloop"}, "taskgroup": {"omp.task", "omp.taskloop"}}[kind]
	if want == nil {
		want = []string{"omp." + kind}
	}
	if !isA(construct, want...) {
		return nil, op.Errorf("expected to be within %s, to cancel a %s construct", strings.Join(want, " or "), kind)
	}
	return construct, nil
}

func verifyCancellationPoint(op *ir.Operation) error {
	_, err := cancelled(op)
	return err
}

func verifyCancel(op *ir.Operation) error {
	construct, err := cancelled(op)
	if err == nil && cmp.Or(construct.Property("nowait"), construct.Property("ordered")) != nil {
		return op.Errorf("expected the construct that it cancels to have neither nowait nor ordered")
	}
	return err
}

// verifyOrder checks that an atomic op's memory order is not acq_rel, nor the other one named.
func verifyOrder(op *ir.Operation, other string) error {
	if order, ok := op.Property("memory_order").(*MemoryOrderKindAttr); ok && slices.Contains([]string{"acq_rel", other}, order.Value().String()) {
		return op.Errorf("expected a memory order other than acq_rel and %s", other)
	}
	return nil
}

func verifyAtomicRead(op *ir.Operation) error {
	return cmp.Or(atomic.VerifyRead(op), verifyOrder(op, "release"))
}

func verifyAtomicWrite(op *ir.Operation) error {
	return cmp.Or(atomic.VerifyWrite(op), verifyOrder(op, "acquire"))
}

func verifyAtomicUpdateRegions(op *ir.Operation) error {
	return cmp.Or(atomic.VerifyUpdate(op), verifyOrder(op, "acquire"))
}

func verifyAtomicCaptureRegions(op *ir.Operation) error {
	for _, child := range children(op) {
		if child.Property("memory_order") != nil || stored.Int[int64](child.Property("hint")) != 0 {
			return op.Errorf("expected no hint or memory order on the ops within it")
		}
	}
	return atomic.VerifyCapture(op)
}
