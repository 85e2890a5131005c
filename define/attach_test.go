package define_test

import (
	"slices"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
)

type priced interface{ Price() int }

type price int

func (p price) Price() int { return int(p) }

func TestAttachHoldsInOneContext(t *testing.T) {
	ask := func(ctx *ir.Context) (found [4]bool) {
		body := irtest.Parse(t, ctx, `%0 = arith.constant 1 : i8  "demo.op"() : () -> ()`).Region(0).Entry()
		_, found[0] = define.As[priced](body.First())
		_, found[1] = define.As[priced](body.Last())
		_, found[2] = define.TypeAs[priced](types.I8(ctx))
		_, found[3] = define.DialectAs[priced](ctx, "arith")
		return found
	}
	ctx := ir.NewContext(arith.Dialect)
	for _, name := range []string{"arith.constant", "demo.op"} {
		define.Attach(ctx.OpName(name), func(*ir.Operation) priced { return price(1) })
	}
	define.AttachToType(ctx, func(t *types.Integer) priced { return price(t.Width()) })
	define.AttachToDialect[priced](ctx, "arith", price(2))
	if own, other := ask(ctx), ask(ir.NewContext(arith.Dialect)); own != [4]bool{true, true, true, true} || other != [4]bool{} {
		t.Errorf("found %v in the Context, and %v in another", own, other)
	}
}

func TestTraitsHaveTheirArguments(t *testing.T) {
	end := irtest.Parse(t, ir.NewContext(fn.Dialect), `func.func @f() { return }`).Region(0).Entry().First().Region(0).Entry().Last()
	if !define.Has(end, define.HasParent("func.func")) || define.Has(end, define.HasParent("scf.for")) {
		t.Error("a return should have func.func as its parent, and no other")
	}
}

func TestFoldWithChangesNothing(t *testing.T) {
	ctx := ir.NewContext(arith.Dialect, fn.Dialect)
	root := irtest.Parse(t, ctx, `func.func @f(%x: i32, %y: i32) { %0 = arith.muli %x, %y : i32  return }`)
	before, product := root.Clone(nil), root.Region(0).Entry().First().Region(0).Entry().First()
	x, y := product.Operand(0), product.Operand(1)
	for _, tt := range []struct {
		known map[*ir.Value]ir.Attribute
		want  []define.Folded
	}{
		{nil, nil},
		{map[*ir.Value]ir.Attribute{y: attr.I32(ctx, 1)}, define.FoldTo(x)},
		{map[*ir.Value]ir.Attribute{x: attr.I32(ctx, 6), y: attr.I32(ctx, 7)}, define.FoldToConstant(attr.I32(ctx, 42))},
	} {
		if got := define.FoldWith(product, func(v *ir.Value) ir.Attribute { return tt.known[v] }); !slices.Equal(got, tt.want) {
			t.Errorf("with %v: got %v, want %v", tt.known, got, tt.want)
		}
	}
	if diff := irtest.Diff(before, root); diff != "" {
		t.Error(diff)
	}
}
