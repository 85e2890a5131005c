package hlo

import (
	"slices"

	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// AddResult makes a model return v too, after its other results. V may be in main or in a
// function that runs once for each run of main, as the one that jax.export wraps does, but not
// within a loop or a branch. [Prune] then cuts the model off there. After an error the module
// is as it was.
func AddResult(module *ir.Operation, v *ir.Value) error {
	main, err := Main(module)
	if err != nil {
		return err
	}
	var calls []function.Call // from the innermost on
	for f := v.Block().Parent(); ; f = calls[len(calls)-1].Op().Parent() {
		if !isPlain(f) || f.Parent() != module {
			return ir.Errorf(v.Loc(), "expected a value that is directly within a function of the model, as are the calls that lead to it")
		}
		uses := slices.Collect(symbol.UsesOf(f, module))
		if f == main.Op() && len(uses) == 0 {
			break
		}
		if len(uses) != 1 || uses[0].Op.Name() != "func.call" || slices.ContainsFunc(calls, func(c function.Call) bool { return c.Op() == uses[0].Op }) {
			return f.Errorf("expected one call of the function, which is to return more, found %d uses; inline it first", len(uses))
		}
		if site := uses[0].Op; site.Attribute(shardingName) != nil || site.Attribute(oldShardingName) != nil {
			return site.Errorf("expected a call with no sharding for each result, since it is to have more")
		}
		c, _ := function.CallOf(uses[0].Op) // it is a func.call
		calls = append(calls, c)
	}
	for _, c := range calls {
		n := returnToo(v)
		v = c.InsertResult(n, v.Type(), nil).Op().Result(n)
	}
	returnToo(v)
	return nil
}

// returnToo makes the function of v return it, and gives the number of that result.
func returnToo(v *ir.Value) int {
	end := v.Block().Last()
	n := end.NumOperands()
	end.SetOperands(append(end.Operands(), v)...)
	definitionOf(v.Block().Parent()).InsertResult(n, v.Type(), nil)
	return n
}
