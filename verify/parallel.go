package verify

import (
	"github.com/gomlir/gomlir/internal/base/share"
	"github.com/gomlir/gomlir/ir"
)

const (
	// minParallelOps is the number of ops from which more goroutines pay.
	minParallelOps = 1024
	// maxBatches bounds the pieces into which work is cut: enough to even out the
	// load, and so few that handing them out costs nothing beside tiny functions.
	maxBatches = 128
)

// units checks holder's ops that are isolated from above, with findings in their order.
func (v *verifier) units(holder *ir.Operation, ops []*ir.Operation) {
	if v.each && !v.full() {
		for _, op := range ops {
			w := verifier{run: v.run}
			w.unit(op)
			v.errs, v.users = append(v.errs, w.errs...), append(v.users, w.users...)
		}
		return
	}
	if len(ops) == 1 || v.full() || !v.pool.Idle() || !large(ops) {
		v.inTurn(ops)
		return
	}
	found, r := make([]findings, maxBatches), v.run
	r.divide(len(ops), true, func() task {
		w := &verifier{run: r}
		return func(batch, from, to int) bool {
			if batch == 0 && holder.Has(ir.SymbolTable) {
				r.tables.Of(holder) // needed next, and built now while others share the rest
			}
			w.findings = findings{}
			w.inTurn(ops[from:to])
			found[batch] = w.findings
			return !w.full()
		}
	})
	for _, f := range found {
		v.errs, v.users = append(v.errs, f.errs...), append(v.users, f.users...)
	}
}

func (v *verifier) inTurn(ops []*ir.Operation) {
	for i := 0; i < len(ops) && !v.full(); i++ {
		v.unit(ops[i])
	}
}

// large reports whether ops hold enough work to share. It leaves out what is within
// further isolated ops, which have their own turn, so no op is counted twice.
func large(ops []*ir.Operation) bool {
	left := minParallelOps
	for i := 0; i < len(ops) && left > 0; i++ {
		left = countDown(ops[i], left-1)
	}
	return left <= 0
}

func countDown(op *ir.Operation, left int) int {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil && left > 0; b = b.Next() {
			for inner := b.First(); inner != nil && left > 0; inner = inner.Next() {
				if left--; inner.NumRegions() > 0 && !isolated(inner) {
					left = countDown(inner, left)
				}
			}
		}
	}
	return left
}

// A task does one batch of work, and reports whether later ones are still wanted.
type task func(batch, from, to int) bool

// divide cuts n items into batches, and does them in order on this goroutine and,
// if shared is set, on as many more as are idle. Each gets a task from start.
func (r *run) divide(n int, shared bool, start func() task) {
	batches, pool := min(n, maxBatches), &r.pool
	if !shared {
		pool = new(share.Pool)
	}
	pool.Each(batches, func() func(int) bool {
		do := start()
		return func(i int) bool { return do(i, i*n/batches, (i+1)*n/batches) }
	})
}
