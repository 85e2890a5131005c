package affinemap_test

import (
	"fmt"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/ir"
)

func Example() {
	ctx := ir.NewContext()
	i, size := affinemap.Dim(ctx, 0), affinemap.Constant(ctx, 4)
	tile := affinemap.MapOf(ctx, 1, 0, i.FloorDiv(size), i.Mod(size))
	fmt.Println(tile)
	fmt.Println(tile.Eval([]int64{14}, nil))
	// Output:
	// affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>
	// [3 2] <nil>
}

func ExampleExpr_Append() {
	ctx := ir.NewContext()
	e := affinemap.Dim(ctx, 0).Sub(affinemap.Dim(ctx, 1))
	names := []string{"%i", "%j"}
	text := e.Append(nil, func(dst []byte, leaf *affinemap.Expr) []byte {
		return append(dst, names[leaf.Position()]...)
	})
	fmt.Printf("%s\n", text)
	// Output: %i - %j
}

func ExampleSet_Contains() {
	ctx := ir.NewContext()
	i, n := affinemap.Dim(ctx, 0), affinemap.Symbol(ctx, 0)
	upTo := affinemap.SetOf(ctx, 1, 1, affinemap.Constraint{Expr: i}, affinemap.Constraint{Expr: n.Sub(i)})
	fmt.Println(upTo)
	fmt.Println(upTo.Contains([]int64{8}, []int64{8}))
	fmt.Println(upTo.Contains([]int64{9}, []int64{8}))
	// Output:
	// affine_set<(d0)[s0] : (d0 >= 0, -d0 + s0 >= 0)>
	// true <nil>
	// false <nil>
}
