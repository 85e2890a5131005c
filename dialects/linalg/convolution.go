package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// traitConvolution is the rule that an op slides a filter, its second input, over
// an image, its first.
func traitConvolution() define.Trait {
	return define.Trait{Name: "Convolution", Verify: func(op *ir.Operation) error {
		iterators, maps := Structured{op}.Loops()
		if inputs := len(Structured{op}.Inputs()); inputs < 2 || op.NumOperands() != inputs+1 || len(maps) < 2 {
			return op.Errorf("expected an image, a filter and one output, found %d inputs and %d outputs", inputs, op.NumOperands()-inputs)
		}
		image, filter, output := maps[0], maps[1], maps[len(maps)-1]
		windowed, ok := windowsOf(image)
		if !ok {
			return op.Errorf("expected each index of the image to be a loop of its own, or a sum of multiples of two, found %v", image)
		}
		if !filter.IsProjectedPermutation() || !output.IsProjectedPermutation() {
			return op.Errorf("expected the filter and the output to be indexed by distinct loops, found %v and %v", filter, output)
		}
		for loop, kind := range iterators {
			inFilter, inOutput := indexes(filter, loop), indexes(output, loop)
			switch {
			case slices.Contains(windowed, loop):
				ok = inFilter != inOutput // a position in the filter, or in the output
			case indexes(image, loop):
				ok = inFilter || inOutput // a batch, a group or an input channel
			default:
				ok = inFilter && inOutput // an output channel
			}
			if !ok || inOutput != (kind == IteratorTypeParallel) {
				return op.Errorf("expected loop %d to have a role in a convolution, found the maps %v", loop, maps)
			}
		}
		if len(windowed) == 0 {
			return op.Errorf("expected a window over the image, found %v", image)
		}
		return nil
	}}
}

// windowsOf returns the loops that occur in sums of two among m's results, and
// whether each result is such a sum or a loop, and no loop occurs twice.
func windowsOf(m *affinemap.Map) (windowed []int, ok bool) {
	var seen []int
	for _, e := range m.Results() {
		terms := []*affinemap.Expr{e}
		if e.Kind() == affinemap.KindAdd {
			terms = []*affinemap.Expr{e.LHS(), e.RHS()}
		}
		for _, term := range terms {
			if len(terms) == 2 && term.Kind() == affinemap.KindMul && term.RHS().IsSymbolic() {
				term = term.LHS()
			}
			if term.Kind() != affinemap.KindDim || slices.Contains(seen, term.Position()) {
				return nil, false
			}
			seen = append(seen, term.Position())
			if len(terms) == 2 {
				windowed = append(windowed, term.Position())
			}
		}
	}
	return windowed, true
}
