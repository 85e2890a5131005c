package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func windowOps() []define.Op {
	strides, padding := optional(listProperty("window_strides")), optional(pairsProperty("padding"))
	reduceWindow := reduction("reduce_window", inferReduceWindow)
	reduceWindow.Properties = properties{
		listProperty("window_dimensions"), strides, optional(listProperty("base_dilations")), optional(listProperty("window_dilations")), padding,
	}
	return []define.Op{reduceWindow, {
		Name:       "select_and_scatter",
		Operands:   values{value("operand", general.tensor()), value("source", general.tensor()), value("init_value", general.tensor())},
		Properties: properties{optional(listProperty("window_dimensions")), strides, padding},
		Regions:    regions{region("select"), region("scatter")},
		Results:    result(general),
		Traits:     traits{yieldsTensors()},
		Infer:      inferSelectAndScatter,
	}}
}

var (
	encodePadding = encodePairs
	decodePadding = decodePairs
)

// A window slides over a tensor. Each list but sizes may be empty, for its default.
type window struct {
	sizes, strides           []int64
	baseDilations, dilations []int64
	padding                  ir.Attribute // a table, or nil
}

// dilated returns the extent of n elements that lie so many steps apart.
func dilated(n, step int64) int64 {
	if n == 0 {
		return 0
	}
	return (n-1)*step + 1
}

func (w window) check(rank int) error {
	if w.padding != nil && !isPairs(w.padding) {
		return fmt.Errorf("expected a low and a high padding for each dimension, found %v", w.padding.(*attr.Dense).Type())
	}
	if n := len(decodePairs(w.padding)); n > 0 && n != rank {
		return checkLength("the padding", n, rank)
	}
	for i, numbers := range [...][]int64{w.sizes, w.strides, w.baseDilations, w.dilations} {
		what := [...]string{"the window's sizes", "the window's strides", "the input's dilations", "the window's dilations"}[i]
		if (i == 0 || len(numbers) > 0) && len(numbers) != rank {
			return checkLength(what, len(numbers), rank)
		}
		if slices.ContainsFunc(numbers, func(n int64) bool { return n <= 0 && (i > 0 || n != types.Dynamic) }) {
			return fmt.Errorf("expected positive numbers as %s, found %v", what, numbers)
		}
	}
	return nil
}

// slide returns the number of places that the window has in each dimension.
func (w window) slide(op *ir.Operation, input []dim) ([]dim, error) {
	if err := first(op, w.check(len(input))); err != nil {
		return nil, err
	}
	places, padding := dynamicDims(len(input)), decodePairs(w.padding)
	for i, d := range input {
		factor := func(numbers []int64) int64 {
			if len(numbers) == 0 {
				return 1
			}
			return numbers[i]
		}
		if w.sizes[i] == types.Dynamic {
			continue
		}
		places[i] = d.apply(func(size int64) int64 {
			spare := dilated(size, factor(w.baseDilations)) - dilated(w.sizes[i], factor(w.dilations))
			if padding != nil {
				spare += padding[i][0] + padding[i][1]
			}
			if spare < 0 {
				return 0
			}
			return spare/factor(w.strides) + 1
		})
	}
	return places, nil
}

// windowOf returns the window of an op that has its sizes as a property.
func windowOf(op *ir.Operation) window {
	return window{
		sizes: list(op, "window_dimensions"), strides: list(op, "window_strides"), padding: op.Property("padding"),
		baseDilations: list(op, "base_dilations"), dilations: list(op, "window_dilations"),
	}
}

func inferReduceWindow(op *ir.Operation) ([]ir.Type, error) {
	inputs, initial := halves(op.OperandTypes())
	common, err := commonShape(op, inputs...)
	if err != nil {
		return nil, err
	}
	w := windowOf(op)
	dims, err := w.slide(op, dimsOf(common))
	if err != nil {
		return nil, err
	}
	return reducedTo(op, 0, inputs, initial, w.sizes, dims)
}

func inferSelectAndScatter(op *ir.Operation) ([]ir.Type, error) {
	t, source := tensorAt(op, 0), tensorAt(op, 1)
	places, err := windowOf(op).slide(op, dimsOf(t))
	if err != nil {
		return nil, err
	}
	if want := tensorOf(t.Element(), places); !alikeButForPrecision(want, source) {
		return nil, op.Errorf("expected a source of %v, with an element for each place of the window, found %v", want, source)
	}
	scalar := scalarOf(t)
	if err := cmp.Or(verifyArguments(op, 0, []ir.Type{scalar, scalar}, alikeButForPrecision), verifyPredicate(op, 0)); err != nil {
		return nil, err
	}
	return reducedTo(op, 1, []ir.Type{source}, []ir.Type{tensorAt(op, 2)}, nil, dimsOf(t))
}

var fillReduceWindowBody = fillReduceBody

func fillSelect(b *ir.Builder, operands []*ir.Value, body func(lhs, rhs *ir.Value) *ir.Value) *ir.Region {
	return fillBinary(b, scalarOf(operands[0].Type()), body)
}

func fillScatter(b *ir.Builder, operands []*ir.Value, body func(total, next *ir.Value) *ir.Value) *ir.Region {
	return fillBinary(b, operands[2].Type(), body)
}
