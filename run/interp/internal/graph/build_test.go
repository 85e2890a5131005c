package graph

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/sdy"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
)

// TestEveryOpHasAMeaning lists the exceptions: terminators, a symbol, and what Go supplies.
func TestEveryOpHasAMeaning(t *testing.T) {
	ctx, without := ir.NewContext(stablehlo.Dialect, chlo.Dialect, sdy.Dialect), map[string]bool{}
	for _, dialect := range []string{"stablehlo", "chlo", "sdy"} {
		for _, op := range define.DeclarationOf(ctx, dialect).Ops {
			if name := dialect + "." + op.Name; meanings()[name] == nil {
				without[name] = true
			}
		}
	}
	want := map[string]bool{
		"stablehlo.return": true, "sdy.return": true, "sdy.mesh": true,
		"stablehlo.infeed": true, "stablehlo.outfeed": true, "stablehlo.send": true, "stablehlo.recv": true,
	}
	if diff := cmp.Diff(want, without); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
