package irtest_test

import (
	"fmt"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
)

func ExampleOptions() {
	signature := func(ctx *ir.Context) []ir.Type { return []ir.Type{types.I32(ctx), types.F32(ctx)} }
	want, got := signature(ir.NewContext()), signature(ir.NewContext())
	fmt.Println(cmp.Equal(want, got, irtest.Options()))
	fmt.Println(cmp.Equal(want[0], got[1], irtest.Options()))
	// Output:
	// true
	// false
}
