package hlo

import (
	"context"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
)

// Passes returns [Refine], [Prune], [stablehlo.InlineResources] and [stablehlo.CheckStrictly]
// as the passes of a tool.
func Passes() []pass.Pass {
	return []pass.Pass{
		withOption("stablehlo-refine", "give a model's arguments static shapes, and work out all others",
			"shapes", "a shape such as 8x128 for each argument, or _ to keep it, with commas between", parseShape, Refine),
		withOption("stablehlo-prune", "drop results of a model, and all that only they need",
			"keep", "the numbers of the results to keep, from 0, with commas between", strconv.Atoi, Prune),
		onModule("stablehlo-inline-resources", "make each resource a plain constant", stablehlo.InlineResources),
		onModule("stablehlo-check", "check the rules of StableHLO that the verifier, like jaxlib's, leaves to XLA", stablehlo.CheckStrictly),
	}
}

func onModule(name, summary string, run func(*ir.Operation) error) pass.Pass {
	return pass.Pass{Name: name, Summary: summary, On: "builtin.module", Run: func(_ context.Context, op *ir.Operation) error { return run(op) }}
}

// withOption returns a pass with one option, which is a list.
func withOption[T any](name, summary, option, usage string, parse func(string) (T, error), run func(*ir.Operation, ...T) error) pass.Pass {
	p := onModule(name, summary, func(module *ir.Operation) error { return run(module) })
	p.Options = func(f *flag.FlagSet) pass.Func {
		var list []T
		f.Func(option, usage, func(text string) error {
			for word := range strings.SplitSeq(text, ",") {
				item, err := parse(word)
				if err != nil {
					return fmt.Errorf("expected %s, found %q", usage, word)
				}
				list = append(list, item)
			}
			return nil
		})
		return func(_ context.Context, module *ir.Operation) error { return run(module, list...) }
	}
	return p
}

func parseShape(text string) (shape []int64, err error) {
	if text == "_" {
		return nil, nil
	}
	for word := range strings.SplitSeq(text, "x") {
		size, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			return nil, err
		}
		shape = append(shape, size)
	}
	return shape, nil
}
