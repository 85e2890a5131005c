package irtest_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/run/interp"
)

func TestPreserves(t *testing.T) {
	ctx := ir.NewContext(arith.Dialect, fn.Dialect, memref.Dialect)
	function := func(body string) *ir.Operation {
		return irtest.Parse(t, ctx, `func.func @f(%x: i4, %m: memref<i4>) -> i4 {
  %two = arith.constant 2 : i4
  `+body+`
  return %0 : i4
}`)
	}
	const double = "%0 = arith.addi %x, %x overflow<nsw> : i4\n"
	for _, test := range []struct{ after, want string }{
		{"%0 = arith.muli %x, %two : i4", ""},
		{"%0 = arith.addi %x, %two : i4", "and after the change ("},
		{"%0 = arith.muli %x, %two overflow<nuw> : i4", "use of poison"},
		{double + "memref.store %x, %m[] : memref<i4>", "left its arrays as"},
		{double + "%1 = memref.alloc() : memref<i4>", "never freed"},
	} {
		err := irtest.Preserves(t.Context(), interp.Load, function(double), func(m *ir.Operation) error {
			m.Region(0).Clear()
			m.Region(0).TakeBlocks(function(test.after).Region(0))
			return nil
		})
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s\ngot %v, want %q", test.after, err, test.want)
		}
	}
}
