package attr_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
)

func TestReplacer(t *testing.T) {
	ctx := ir.NewContext()
	const text = `%%0 = "demo.op"() {a = [{t = (%[1]s) -> complex<%[1]s>}], n = dense<1.5> : tensor<2xf32>} : () -> tuple<memref<2xvector<4x%[1]s>>, i8>`
	root := irtest.Parse(t, ctx, fmt.Sprintf(text, "f32"))
	r := attr.Replacer{Type: func(t ir.Type) ir.Type {
		if t == ir.Type(types.F32(ctx)) {
			return types.F16(ctx)
		}
		return t
	}}
	r.InOp(root)
	if diff := irtest.Diff(irtest.Parse(t, ctx, fmt.Sprintf(text, "f16")), root); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
