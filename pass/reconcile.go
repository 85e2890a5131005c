package pass

import (
	"context"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/ir"
)

// ReconcileCasts returns the pass that calls [convert.Reconcile].
func ReconcileCasts() Pass {
	return Pass{
		Name:    "reconcile-unrealized-casts",
		Summary: "erase the casts between conversions that undo each other",
		Run: func(_ context.Context, root *ir.Operation) error {
			convert.Reconcile(root)
			return nil
		},
	}
}
