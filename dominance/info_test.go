package dominance_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
)

const program = `"d.f"() ({
  %a = "d.a"() : () -> i32
  %b = "d.b"() ({
    %c = "d.c"() : () -> i32
    %d = "d.d"() : () -> i32
  }) : () -> i32
  "d.e"()[^left, ^join] : () -> ()
^left(%arg: i32):
  %l = "d.l"()[^join] : () -> i32
^dead:
  %u = "d.u"()[^join] : () -> i32
^join:
  %j = "d.j"() : () -> i32
}) : () -> ()`

func TestInfo(t *testing.T) {
	const letters = "fabcdeluj"
	ops := make(map[rune]*ir.Operation)
	for op := range irtest.Parse(t, ir.NewContext(), program).Region(0).Walk() {
		ops[rune(op.Name()[2])] = op
	}
	var info dominance.Info
	check := func(what, want string, dominates func(*ir.Operation) bool) {
		t.Helper()
		got := strings.Map(func(r rune) rune {
			if dominates(ops[r]) {
				return r
			}
			return -1
		}, letters)
		if got != want {
			t.Errorf("%s dominates %q, want %q", what, got, want)
		}
	}
	for _, test := range []struct {
		of                rune
		op, result, block string
	}{
		{'a', "abcdeluj", "bcdeluj", "abcdeluj"},
		{'b', "bcdeluj", "eluj", "abcdeluj"},
		{'d', "cd", "cd", "cd"}, // in a graph region
		{'l', "lu", "u", "lu"},
		{'u', "u", "", "u"},
		{'j', "uj", "u", "uj"},
	} {
		a := ops[test.of]
		check(a.Name(), test.op, func(b *ir.Operation) bool { return info.OpDominates(a, b) })
		check("the result of "+a.Name(), test.result, func(b *ir.Operation) bool { return info.ValueDominates(a.Result(0), b) })
		check("the block of "+a.Name(), test.block, func(b *ir.Operation) bool { return info.BlockDominates(a.Block(), b.Block()) })
	}
	left := ops['l'].Block()
	argument := func(b *ir.Operation) bool { return info.ValueDominates(left.Arg(0), b) }
	check("the argument", "lu", argument)
	ops['e'].SetSuccessor(1, left)
	info.Forget(left.Region())
	check("the argument, once all paths pass it,", "luj", argument)

	ops['b'].Detach()
	check("a detached op", "bcd", func(b *ir.Operation) bool { return info.OpDominates(ops['b'], b) })
	check("its result", "", func(b *ir.Operation) bool { return info.ValueDominates(ops['b'].Result(0), b) })
}
