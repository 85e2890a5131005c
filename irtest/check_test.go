package irtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
)

// The API keeps the invariants, so these cases break them by putting back the old contents
// of a struct.
func TestCheck(t *testing.T) {
	var def, user *ir.Operation
	var exit *ir.Block
	for _, test := range []struct {
		want    string
		corrupt func()
	}{
		{"<nil>", func() {}},
		{"link to the op before it, is wrong", func() { defer restore(user)(); user.MoveBefore(def) }},
		{"operand 0 is missing from the uses", func() { defer restore(def.Result(1))(); user.SetOperand(0, def.Result(1)) }},
		{"repeated, erased or of another value", func() { defer restore(def.Result(0))(); user.SetOperand(0, def.Result(1)) }},
		{"successor 0 is missing from the uses", func() {
			user.SetSuccessor(0, def.Block())
			defer restore(exit)()
			user.SetSuccessor(0, exit)
		}},
		{"argument 0 of a block has a wrong", func() { defer restore(exit)(); exit.InsertArg(0, exit.Arg(0).Type(), ir.Location{}) }},
		{"do not end with its last", func() { defer restore(exit.Region())(); exit.Region().AddBlock() }},
		{"do not end with its last", func() { defer restore(exit)(); exit.Append(def.Clone(nil)) }},
		{"wrong parent, link or ID", func() { defer restore(exit)(); exit.Region().AddBlock().MoveBefore(exit) }},
		{"region 1 has another parent", func() { *exit.Region() = ir.Region{} }},
	} {
		root := irtest.Parse(t, ir.NewContext(), `"d.f"() ({}, {
		  %a:2 = "d.def"() : () -> (i32, i32)
		  "d.user"(%a#0)[^exit] : (i32) -> ()
		^exit(%b: i32):
		  "d.end"() : () -> ()
		}) : () -> ()`)
		def = root.Region(0).Entry().First().Region(1).Entry().First()
		user = def.Next()
		exit = user.Successor(0)
		test.corrupt()
		if got := fmt.Sprint(irtest.Check(root)); !strings.Contains(got, test.want) {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

// restore returns a function that puts back what p points at now.
func restore[T any](p *T) func() {
	saved := *p
	return func() { *p = saved }
}
