package nvvm

import (
	"cmp"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

func verifyBarrier(op BarrierOp) error {
	switch _, reduces := op.ReductionOp(); {
	case op.NumberOfThreads() != nil && op.BarrierID() == nil:
		return op.Op().Errorf("expected an id beside the number of threads")
	case reduces != (op.ReductionPredicate() != nil):
		return op.Op().Errorf("expected both a reduction and its predicate, or neither")
	case reduces && op.BarrierID() != nil:
		return op.Op().Errorf("expected no id on a barrier that reduces")
	}
	return nil
}

func verifyMBarrierArrive(op *ir.Operation) error             { return verifyArrival(op) }
func verifyMBarrierArriveDrop(op *ir.Operation) error         { return verifyArrival(op) }
func verifyMBarrierArriveDropExpectTx(op *ir.Operation) error { return verifyArrival(op) }
func verifyMBarrierCompleteTx(op *ir.Operation) error         { return verifyArrival(op) }
func verifyMBarrierExpectTx(op *ir.Operation) error           { return verifyArrival(op) }
func verifyMBarrierTestWait(op *ir.Operation) error           { return verifyArrival(op) }
func verifyMBarrierTryWait(op *ir.Operation) error            { return verifyArrival(op) }

func verifyMBarrierArriveExpectTx(op MBarrierArriveExpectTxOp) error {
	plain := op.Scope() == MemScopeCta && spaceOf(op.Addr()) != NVVMMemorySpaceSharedCluster && op.Res() == nil && !op.Relaxed()
	if op.Predicate() != nil && !plain {
		return op.Op().Errorf("expected a predicate only within the CTA, with no result and not relaxed")
	}
	return verifyArrival(op.Op())
}

func verifyArrival(op *ir.Operation) error {
	if spaceOf(op.Operand(0)) == NVVMMemorySpaceSharedCluster && op.NumResults() > 0 {
		return op.Errorf("expected no result from a barrier in the cluster's shared memory")
	}
	return verifyCase(op, "the scope", stored.Wrapped[MemScopeKind](define.PropertyOrDefault(op, "scope")), MemScopeCta, MemScopeCluster)
}

func verifyFenceProxy(op FenceProxyOp) error {
	if op.Kind() == ProxyTensormap || op.Kind() == ProxyGeneric {
		return op.Op().Errorf("expected a kind of proxy that goes both ways, found %v", op.Kind())
	}
	if _, spaced := op.Space(); spaced != (op.Kind() == ProxyAsyncShared) {
		return op.Op().Errorf("expected a space with async.shared, and only with that")
	}
	return nil
}

func verifyFenceProxyAcquire(op *ir.Operation) error { return verifyOneWay(op, ProxyTensormap) }
func verifyFenceProxyRelease(op *ir.Operation) error { return verifyOneWay(op, ProxyTensormap) }

func verifyFenceProxySyncRestrict(op *ir.Operation) error {
	return cmp.Or(verifyFenceSyncRestrict(op), verifyOneWay(op, ProxyAsync))
}

func verifyOneWay(op *ir.Operation, to ProxyKind) error {
	return cmp.Or(
		verifyCase(op, "fromProxy", stored.Wrapped[ProxyKind](define.PropertyOrDefault(op, "fromProxy")), ProxyGeneric),
		verifyCase(op, "toProxy", stored.Wrapped[ProxyKind](define.PropertyOrDefault(op, "toProxy")), to))
}

func verifyFenceSyncRestrict(op *ir.Operation) error {
	return verifyCase(op, "the order", stored.Wrapped[MemOrderKind](op.Property("order")), MemOrderAcquire, MemOrderRelease)
}
