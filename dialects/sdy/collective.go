package sdy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// collectiveOps are those that change how a tensor is sharded by one named exchange
// between devices. Each states the sharding that results, which must follow from that
// of its operand.
func collectiveOps() []define.Op {
	each := func(name string) properties {
		return properties{kindProperty[*ListOfAxisRefListsAttr](name, "list_of_axis_ref_lists")}
	}
	list := func(name string) properties { return properties{kindProperty[*AxisRefListAttr](name, "axis_ref_list")} }
	return []define.Op{
		collective("all_gather", each("gathering_axes"), exchange.checkGather),
		collective("all_slice", each("slicing_axes"), exchange.checkSlice),
		collective("reduce_scatter", each("reduce_scatter_axes"), exchange.checkSlice),
		collective("all_reduce", list("reduction_axes"), exchange.checkReduce),
		collective("all_to_all", properties{kindProperty[*AllToAllParamListAttr]("params", "all_to_all_param_list")}, exchange.checkMoves),
		collective("collective_permute", nil, exchange.checkPermute),
		collective("sharded_to_unreduced", each("axes"), exchange.checkShardedToUnreduced),
		collective("replicated_to_unreduced", list("axes"), exchange.checkReplicatedToUnreduced),
	}
}

// An exchange is what a collective op is checked by.
type exchange struct {
	from, to placement
	axes     ir.Attribute
	sameName bool // both shardings name their mesh alike
}

func collective(name string, axes properties, check func(exchange) error) define.Op {
	format := "$tensor" + assigned("out_sharding", "$out_sharding") + "attr-dict `:` type($result)"
	if axes != nil {
		format = "$" + axes[0].Name + " " + format
	}
	tensor := is.AnyOf(is.TensorOf(is.AnyType), is.UnrankedTensorOf(is.AnyType))
	return define.Op{
		Name:       name,
		Operands:   values{{Name: "tensor", Is: tensor}},
		Properties: append(axes, kindProperty[*ShardingAttr]("out_sharding", "sharding")),
		Results:    values{{Name: "result", Is: tensor}},
		Traits:     traits{define.SameOperandsAndResultType},
		Effects:    define.NoEffect,
		Format:     format,
		Verify: func(op *ir.Operation) error {
			e, err := exchangeOf(op)
			if err != nil {
				return err
			}
			if axes != nil {
				e.axes = op.Property(axes[0].Name)
			}
			if axes != nil && !e.from.equal(e.to.Grid) {
				return op.Errorf("expected the operand and the result to be sharded over one mesh")
			}
			if err := check(e); err != nil {
				return op.Errorf("%v", err)
			}
			return nil
		},
	}
}

func exchangeOf(op *ir.Operation) (e exchange, err error) {
	to, t := stored.Value[Sharding](op.Property("out_sharding")), op.Result(0).Type()
	if e.to, err = checkSharding(op, to, t); err != nil {
		return e, failed(op, "out_sharding", err)
	}
	from, ok := ShardingOf(op.Operand(0))
	if !ok && !slices.Contains([]string{"sdy.all_slice", "sdy.all_reduce", "sdy.reduce_scatter"}, op.Name()) {
		return e, op.Errorf("expected an operand that has a sharding")
	} else if !ok {
		from = Sharding{Mesh: to.Mesh, Inline: to.Inline, Dimensions: make([]Dimension, len(to.Dimensions))}
	}
	e.from, err = place(op, from, t)
	e.sameName = from.Mesh == to.Mesh
	return e, failed(op, "the operand's sharding", err)
}

// eachDimension returns the op's axes, of which it has a list for each dimension.
func (e exchange) eachDimension() ([][]span, error) {
	lists := stored.Value[[][]Axis](e.axes)
	if len(lists) != len(e.to.dimensions) {
		return nil, fmt.Errorf("expected a list of axes for each of %d dimensions, found %d", len(e.to.dimensions), len(lists))
	}
	return e.to.spansOfEach(lists...)
}

// sortedAxes returns the op's one list of axes.
func (e exchange) sortedAxes() ([]span, error) {
	spans, err := e.to.spans(stored.Value[[]Axis](e.axes))
	return spans, cmp.Or(err, e.to.checkApart(spans), e.to.checkSorted(spans))
}

// take removes axes from the end of those that split dimension i of the operand.
func (e exchange) take(i int, axes []span) error {
	rest, ok := trimmed(e.from.dimensions[i], axes)
	if !ok {
		return fmt.Errorf("expected dimension %d of the operand to be split last along %v, found %v", i, e.to.axes(axes), e.to.axes(e.from.dimensions[i]))
	}
	e.from.dimensions[i] = rest
	return nil
}

// checkOutcome compares the result with what has been made of the operand.
func (e exchange) checkOutcome() error {
	for i, want := range e.from.dimensions {
		if found := e.to.dimensions[i]; !slices.Equal(want, found) {
			return fmt.Errorf("expected dimension %d of the result to be split along %v, found %v", i, e.to.axes(want), e.to.axes(found))
		}
	}
	return nil
}

func (e exchange) checkGather() error {
	lists, err := e.eachDimension()
	for i, axes := range lists {
		err = cmp.Or(err, e.take(i, axes))
	}
	return cmp.Or(err, e.checkOutcome())
}

func (e exchange) checkSlice() error {
	lists, err := e.eachDimension()
	for i, axes := range lists {
		e.from.dimensions[i] = joined(e.from.dimensions[i], axes)
	}
	return cmp.Or(err, e.checkOutcome())
}

func (e exchange) checkReduce() error {
	axes, err := e.sortedAxes()
	return cmp.Or(err, e.checkOutcome(),
		e.to.checkApart(axes, slices.Concat(e.from.dimensions...), e.from.replicated), e.to.checkApart(axes, e.to.unreduced))
}

func (e exchange) checkPermute() error {
	switch {
	case !slices.Equal(e.from.Axes, e.to.Axes):
		return errors.New("expected the meshes of the operand and the result to have the same axes")
	case !e.sameName && e.from.equal(e.to.Grid):
		return errors.New("expected a second mesh to have its devices in another order")
	}
	for i, axes := range e.from.dimensions {
		if want, found := sizeOf(axes), sizeOf(e.to.dimensions[i]); want != found {
			return fmt.Errorf("expected dimension %d of the result to be split in %d, as the operand's is, found %d", i, want, found)
		}
	}
	return nil
}

// checkUnreduced checks that the result is unreduced along the axes too.
func (e exchange) checkUnreduced(axes []span) error {
	all := slices.Concat(e.from.unreduced, axes)
	slices.SortFunc(all, compareSpans)
	if want := joined(all); !slices.Equal(want, e.to.unreduced) {
		return fmt.Errorf("expected the result to be unreduced along %v, found %v", e.to.axes(want), e.to.axes(e.to.unreduced))
	}
	return nil
}

func (e exchange) checkShardedToUnreduced() error {
	lists, _ := e.eachDimension() // checkGather gives the error
	return cmp.Or(e.checkGather(), e.checkUnreduced(slices.Concat(lists...)))
}

func (e exchange) checkReplicatedToUnreduced() error {
	axes, err := e.sortedAxes()
	if err == nil && len(axes) == 0 {
		return errors.New("expected at least one axis")
	}
	return cmp.Or(err, e.checkOutcome(), e.to.checkApart(axes, slices.Concat(e.from.dimensions...), e.from.unreduced), e.checkUnreduced(axes))
}

// A Move is one step of an [AllToAll]: the axes that split dimension From last go on to
// split dimension To.
type Move struct {
	Axes     []Axis
	From, To int64
}

// An AllToAllParamListAttr holds moves: #sdy<all_to_all_param_list[{"x"}: 0->1]>.
type AllToAllParamListAttr struct{ define.AttributeBase }

// AllToAllParamListAttrOf returns the attribute that holds the moves.
func AllToAllParamListAttrOf(ctx *ir.Context, moves []Move) *AllToAllParamListAttr {
	return newAttribute(ctx, "all_to_all_param_list", stored.OfList(ctx, moves, func(m Move) ir.Attribute {
		return newAttribute(ctx, "all_to_all_param", listOf(ctx, m.Axes, encodeAxis), attr.I64(ctx, m.From), attr.I64(ctx, m.To))
	})).(*AllToAllParamListAttr)
}

// Value returns what the attribute holds.
func (a *AllToAllParamListAttr) Value() []Move {
	return listAt(a, 0, func(m ir.Attribute) Move { return Move{listAt(m, 0, decodeAxis), numberAt(m, 1), numberAt(m, 2)} })
}

func moveAttributes() []define.Attribute {
	axes := listParameter("axes", "axis_ref")
	axes.Is = is.AllOf(axes.Is, is.Length(is.AtLeast(1)))
	return []define.Attribute{{
		Name: "all_to_all_param", New: newPart,
		Parameters: parameters{axes, numberParameter("from", is.AtLeast(0)), numberParameter("to", is.AtLeast(0))},
		Format:     "`{` $axes `` `}` `` `:` $from `` `->` `` $to",
	}, {
		Name: "all_to_all_param_list", New: func() ir.Attribute { return new(AllToAllParamListAttr) },
		Parameters: parameters{listParameter("moves", "all_to_all_param")},
		Format:     "`[` $moves `]`",
	}}
}

func (e exchange) checkMoves() error {
	moves := stored.Value[[]Move](e.axes)
	if len(moves) == 0 || !slices.IsSortedFunc(moves, func(a, b Move) int { return cmp.Compare(a.From, b.From) }) {
		return errors.New("expected one or more moves, in the order of the dimensions that they leave")
	}
	used := make([]bool, len(e.to.dimensions))
	for _, m := range moves {
		for _, d := range []int64{m.From, m.To} {
			if d >= int64(len(used)) || used[d] {
				return fmt.Errorf("expected moves between different dimensions below %d, found %d", len(used), d)
			}
			used[d] = true
		}
		axes, err := e.to.spans(m.Axes)
		if err = cmp.Or(err, e.take(int(m.From), axes)); err != nil {
			return err
		}
		e.from.dimensions[m.To] = joined(e.from.dimensions[m.To], axes)
	}
	return e.checkOutcome()
}
