package rewrite

import (
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A worklist is a stack that holds each op at most once.
type worklist struct {
	ops    []*ir.Operation
	listed core.AddressMap[ir.Operation, bool] // an op may be freed once it is false
}

func (w *worklist) add(op *ir.Operation) {
	if listed := w.listed.At(op); !*listed {
		*listed, w.ops = true, append(w.ops, op)
	}
}

// take removes the newest op that has not been erased, and returns it or nil.
func (w *worklist) take() *ir.Operation {
	for last := len(w.ops) - 1; last >= 0; last-- {
		op := w.ops[last]
		w.ops[last], w.ops = nil, w.ops[:last]
		if w.listed.Set(op, false); !op.Erased() {
			return op
		}
	}
	return nil
}

func (w *worklist) clear() {
	for len(w.ops) > 0 {
		w.take()
	}
}
