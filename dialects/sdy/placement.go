package sdy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// This file finds the shardings of values, and checks them against their meshes and types.

// shardingName is the attribute in which ops and functions of other dialects have shardings.
const shardingName = "sdy.sharding"

// ShardingOf returns the sharding of v, and false if the IR gives it none.
func ShardingOf(v *ir.Value) (Sharding, bool) {
	if v.HasOneUse() {
		for use := range v.Uses() {
			if edge := use.Owner(); edge.Name() == "sdy.data_flow_edge" {
				return shardingAt(edge.Property("sharding"), 0)
			}
		}
	}
	i := v.Index()
	if op := v.DefiningOp(); op != nil {
		if op.OpName().Dialect() != "sdy" {
			return shardingAt(op.Attribute(shardingName), i)
		}
		return shardingAt(cmp.Or(op.Property("sharding"), op.Property("out_sharding"), op.Property("out_shardings"), op.Attribute(shardingName)), i)
	}
	switch op := v.Block().Parent(); {
	case op == nil || !v.Block().IsEntry():
	case op.Name() == "stablehlo.while" && i < op.NumResults():
		return ShardingOf(op.Result(i))
	case op.OpName().Dialect() == "sdy":
		s, ok := shardingAt(op.Property("in_shardings"), i)
		return s.without(manualAxesOf(op)), ok
	default:
		if all, ok := op.Property("arg_attrs").(*attr.Array); ok && i < all.Len() {
			return shardingAt(stored.As[*attr.Dictionary](all.At(i)).Lookup(shardingName), 0)
		}
	}
	return Sharding{}, false
}

// shardingAt returns the i'th sharding of a list, or the one that a is.
func shardingAt(a ir.Attribute, i int) (Sharding, bool) {
	if _, ok := a.(*ShardingPerValueAttr); ok {
		if list := parameter(a, 0).(*attr.Array); i < list.Len() {
			a = list.At(i)
		}
	}
	if s, ok := a.(*ShardingAttr); ok {
		return s.Value(), true
	}
	return Sharding{}, false
}

// without removes the named axes from s, whose lists it changes.
func (s Sharding) without(names []string) Sharding {
	remove := func(axes []Axis) []Axis {
		return slices.DeleteFunc(axes, func(a Axis) bool { return slices.Contains(names, a.Name) })
	}
	for i := range s.Dimensions {
		s.Dimensions[i].Axes = remove(s.Dimensions[i].Axes)
	}
	s.Replicated, s.Unreduced = remove(s.Replicated), remove(s.Unreduced)
	return s
}

// A placement is a valid sharding, with its axes found in its grid.
type placement struct {
	Grid
	dimensions            [][]span
	replicated, unreduced []span
}

// place checks a sharding at op of a value of type t, or of no value if t is nil.
func place(op *ir.Operation, s Sharding, t ir.Type) (placement, error) {
	g, err := gridOf(op, s)
	if err = cmp.Or(err, s.checkRank(g, t)); err != nil {
		return placement{}, err
	}
	rank := len(s.Dimensions)
	lists := make([][]Axis, rank, rank+2)
	for i, d := range s.Dimensions {
		if lists[i] = d.Axes; d.Priority != nil && len(d.Axes) == 0 && !d.Open {
			return placement{}, fmt.Errorf("expected no priority on dimension %d, which can never be split", i)
		}
	}
	spans, err := g.spansOfEach(append(lists, s.Replicated, s.Unreduced)...)
	if err != nil {
		return placement{}, err
	}
	p := placement{g, spans[:rank], spans[rank], spans[rank+1]}
	return p, cmp.Or(g.checkSorted(p.replicated), g.checkSorted(p.unreduced))
}

func (s Sharding) checkRank(g Grid, t ir.Type) error {
	if tuple, ok := t.(*types.Tuple); ok && !g.isSingleDevice() {
		if tuple.Len() != 1 {
			return fmt.Errorf("expected no sharding of a tuple, unless it has one member, found one of %v", t)
		}
		t = tuple.At(0)
	}
	shaped, isShaped := t.(types.Shaped)
	switch bare := len(s.Dimensions)+len(s.Replicated)+len(s.Unreduced) == 0; {
	case g.isSingleDevice() && !bare:
		return errors.New("expected no dimensions or axes in a sharding on a single device")
	case g.isSingleDevice():
	case !isShaped && !bare:
		return errors.New("expected no dimensions or axes in the sharding of what is no tensor")
	case isShaped && shaped.Rank() != len(s.Dimensions):
		return fmt.Errorf("expected a sharding of the rank of %v, found one of rank %d", t, len(s.Dimensions))
	}
	return nil
}

// checkSharding is place, and also checks that s has no axis that is manual around op.
func checkSharding(op *ir.Operation, s Sharding, t ir.Type) (placement, error) {
	p, err := place(op, s, t)
	if err != nil {
		return p, err
	}
	var names []string
	for _, s := range slices.Concat(slices.Concat(p.dimensions...), p.replicated, p.unreduced) {
		names = append(names, p.Axes[s.axis].Name)
	}
	return p, checkFree(op, names)
}

// checkShardings checks a sharding for each of the types. An op with no results may
// still have one, to say where it runs.
func checkShardings(op *ir.Operation, shardings []Sharding, list []ir.Type) ([]placement, error) {
	if len(list) == 0 && len(shardings) == 1 {
		list = []ir.Type{nil}
	}
	if len(shardings) != len(list) {
		return nil, fmt.Errorf("expected a sharding for each of %d values, found %d", len(list), len(shardings))
	}
	placements := make([]placement, len(list))
	for i, s := range shardings {
		var err error
		if placements[i], err = checkSharding(op, s, list[i]); err != nil && len(list) > 1 {
			return nil, fmt.Errorf("for value %d: %w", i, err)
		} else if err != nil {
			return nil, err
		}
	}
	return placements, nil
}

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	var err error
	switch a.Name {
	case shardingName:
		if err = expect(a.Value, "sharding_per_value"); err == nil {
			_, err = checkShardings(op, stored.Value[[]Sharding](a.Value), op.ResultTypes())
		}
	case "sdy.sharding_rule":
		if err = expect(a.Value, "op_sharding_rule"); err == nil {
			err = stored.Value[Rule](a.Value).check(op.OperandTypes(), op.ResultTypes())
		}
	case "sdy.propagation_edges":
		if err = expect(a.Value, "propagation_edges"); err == nil {
			err = checkEdges(op, a.Value)
		}
	case "sdy.result_propagation_edges", "sdy.block_arg_propagation_edges":
		err = checkEdgeLists(a.Value)
	}
	return failed(op, a.Name, err)
}

func expect(a ir.Attribute, kind string) error {
	if kindOf(a) != kind {
		return fmt.Errorf("expected a #sdy.%s, found %v", kind, a)
	}
	return nil
}

func verifyArgumentAttribute(function *ir.Operation, i int, a ir.NamedAttribute) error {
	if a.Name != shardingName {
		return nil
	}
	inputs, _ := define.SignatureOf(function)
	return failed(function, fmt.Sprint("the sharding of argument ", i), checkAttribute(function, a.Value, inputs[i]))
}

func verifyResultAttribute(function *ir.Operation, i int, a ir.NamedAttribute) error {
	if a.Name != shardingName {
		return nil
	}
	_, results := define.SignatureOf(function)
	return failed(function, fmt.Sprint("the sharding of result ", i), checkAttribute(function, a.Value, results[i]))
}

// checkAttribute checks that a is a sharding of the type.
func checkAttribute(op *ir.Operation, a ir.Attribute, t ir.Type) error {
	err := expect(a, "sharding")
	if err == nil {
		_, err = checkSharding(op, stored.Value[Sharding](a), t)
	}
	return err
}
