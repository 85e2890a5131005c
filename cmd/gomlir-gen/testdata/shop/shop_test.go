package shop

import (
	"fmt"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func Example() {
	ctx := ir.NewContext()
	module, b, i32 := builtin.NewModule(ctx), ir.NewBuilder(ctx), types.I32(ctx)
	b.AtEnd(module.Body())
	goods := builtin.UnrealizedConversionCast(b, []ir.Type{i32}).Outputs()[0]
	pack := BuildPack(b).Box(BoxTypeOf(ctx, i32, 6)).Goods(goods).Size(SizeLarge).Build()
	Unpack(b, pack.Box())
	fmt.Println(define.Check(Dialect), verify.Op(module.Op()), module)
	fmt.Printf("%q\n", pack.Label())

	pack.Op().SetProperty("size", nil)
	fmt.Println(verify.Op(pack.Op()))
	fmt.Println(verify.Op(Weigh(b, goods, arith.FastMathFast).DefiningOp()))
	// Output:
	// <nil> <nil> module {
	//   %0 = unrealized_conversion_cast to i32
	//   %1 = shop.pack large %0 : i32 -> <i32, 6>
	//   %2 = shop.unpack %1 : <i32, 6>
	// }
	// "*/ \"%d\" $v \n"
	// error: shop.pack: expected a small box to hold one item, found 6
	// <nil>
}
