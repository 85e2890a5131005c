package sdy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// An Axis names an axis of a mesh or, unless Size is zero, a part of it: a factor Size
// of its size, after a factor PreSize. So "x":(2)4 is the middle of 16 = 2×4×2.
type Axis struct {
	Name          string
	PreSize, Size int64
}

// String returns the axis much as the text has it.
func (a Axis) String() string {
	if a.Size == 0 {
		return strconv.Quote(a.Name)
	}
	return fmt.Sprintf("%q:(%d)%d", a.Name, a.PreSize, a.Size)
}

func encodeAxis(ctx *ir.Context, a Axis) ir.Attribute {
	var part ir.Attribute
	if a.PreSize != 0 || a.Size != 0 {
		part = newAttribute(ctx, "sub_axis_info", attr.I64(ctx, a.PreSize), attr.I64(ctx, a.Size))
	}
	return newAttribute(ctx, "axis_ref", attr.StringOf(ctx, a.Name), part)
}

func decodeAxis(a ir.Attribute) Axis {
	axis := Axis{Name: stored.String(parameter(a, 0))}
	if part := parameter(a, 1); part != nil {
		axis.PreSize, axis.Size = numberAt(part, 0), numberAt(part, 1)
	}
	return axis
}

// An AxisRefListAttr holds a list of axes: #sdy<axis_ref_list{"x", "y"}>.
type AxisRefListAttr struct{ define.AttributeBase }

// AxisRefListAttrOf returns the attribute that holds the axes.
func AxisRefListAttrOf(ctx *ir.Context, axes []Axis) *AxisRefListAttr {
	return newAttribute(ctx, "axis_ref_list", listOf(ctx, axes, encodeAxis)).(*AxisRefListAttr)
}

// Value returns what the attribute holds.
func (a *AxisRefListAttr) Value() []Axis { return listAt(a, 0, decodeAxis) }

// A ListOfAxisRefListsAttr holds axes for each dimension of a tensor:
// #sdy<list_of_axis_ref_lists[{"x"}, {}]>.
type ListOfAxisRefListsAttr struct{ define.AttributeBase }

// ListOfAxisRefListsAttrOf returns the attribute that holds the lists.
func ListOfAxisRefListsAttrOf(ctx *ir.Context, lists [][]Axis) *ListOfAxisRefListsAttr {
	all := stored.OfList(ctx, lists, func(axes []Axis) ir.Attribute { return AxisRefListAttrOf(ctx, axes) })
	return newAttribute(ctx, "list_of_axis_ref_lists", all).(*ListOfAxisRefListsAttr)
}

// Value returns what the attribute holds.
func (a *ListOfAxisRefListsAttr) Value() [][]Axis { return listAt(a, 0, stored.Value[[]Axis]) }

func axisAttributes() []define.Attribute {
	part := define.Parameter{Name: "part", Is: isKind("sub_axis_info"), Notation: notation.Stripped("sdy.sub_axis_info"), Optional: true}
	return []define.Attribute{{
		Name: "sub_axis_info", New: newPart,
		Parameters: parameters{numberParameter("pre_size", is.AtLeast(1)), numberParameter("size", is.AtLeast(2))},
		Format:     "`(` $pre_size `)` `` $size",
	}, {
		Name: "axis_ref", New: newPart,
		Parameters: parameters{textParameter("name"), part},
		Format:     "`` $name (`` `:` `` $part^)?",
	}, {
		Name: "axis_ref_list", New: func() ir.Attribute { return new(AxisRefListAttr) },
		Parameters: parameters{listParameter("axes", "axis_ref")},
		Format:     "`{` $axes `` `}`",
	}, {
		Name: "list_of_axis_ref_lists", New: func() ir.Attribute { return new(ListOfAxisRefListsAttr) },
		Parameters: parameters{listParameter("lists", "axis_ref_list")},
		Format:     "`[` $lists `]`",
	}}
}

func parseAxis(p *asm.Parser) Axis { return decodeAxis(define.StrippedAttribute(p, "sdy.axis_ref")) }

func printAxes(p *asm.Printer, axes ...Axis) {
	asm.Each(p, axes, func(a Axis) {
		if p.Quote(a.Name); a.Size != 0 {
			p.Print(":(", a.PreSize, ")", a.Size)
		}
	})
}

// A span is an axis, or a part of one, as its place in a grid and the factors of its
// size at which the part begins and ends.
type span struct {
	axis     int
	from, to int64
}

func (s span) overlaps(other span) bool {
	return s == other || s.axis == other.axis && s.from < other.to && other.from < s.to
}

func (s span) leadsTo(next span) bool {
	return s.axis == next.axis && s.to == next.from && s.from < s.to
}

func compareSpans(a, b span) int {
	return cmp.Or(cmp.Compare(a.axis, b.axis), cmp.Compare(a.from, b.from))
}

// sizeOf returns the number of devices along all the spans.
func sizeOf(spans []span) int64 {
	size := int64(1)
	for _, s := range spans {
		size *= s.to / s.from
	}
	return size
}

// joined returns the lists one after the other, with parts that meet made one.
func joined(lists ...[]span) (all []span) {
	for _, s := range slices.Concat(lists...) {
		if n := len(all); n > 0 && all[n-1].leadsTo(s) {
			all[n-1].to = s.to
		} else {
			all = append(all, s)
		}
	}
	return all
}

// trimmed is the inverse of joined. It reports false unless all ends with last.
func trimmed(all, last []span) (rest []span, ok bool) {
	rest = slices.Clone(all)
	for _, s := range slices.Backward(last) {
		n := len(rest) - 1
		if n < 0 || rest[n].axis != s.axis || rest[n].to != s.to || s.from%rest[n].from != 0 {
			return nil, false
		}
		if rest[n].to = s.from; rest[n].from == s.from {
			rest = rest[:n]
		}
	}
	return rest, true
}

// spans finds a list of axes in the grid, and checks that it is as short as can be.
func (g Grid) spans(axes []Axis) (spans []span, err error) {
	for i, a := range axes {
		at := slices.IndexFunc(g.Axes, func(axis GridAxis) bool { return axis.Name == a.Name })
		if at < 0 {
			return nil, fmt.Errorf("expected an axis of the mesh, found %q", a.Name)
		}
		s := span{at, 1, g.Axes[at].Size}
		if a.Size != 0 {
			if a.Size == s.to || s.to%a.PreSize != 0 || s.to/a.PreSize%a.Size != 0 {
				return nil, fmt.Errorf("expected a proper part of an axis of size %d, found %v", s.to, a)
			}
			s.from, s.to = a.PreSize, a.PreSize*a.Size
		}
		if i > 0 && spans[i-1].leadsTo(s) {
			return nil, fmt.Errorf("expected %v and %v to be written as one", axes[i-1], a)
		}
		spans = append(spans, s)
	}
	return spans, nil
}

// spansOfEach is spans for several lists, no two axes of which may overlap.
func (g Grid) spansOfEach(lists ...[]Axis) ([][]span, error) {
	found := make([][]span, len(lists))
	for i, axes := range lists {
		var err error
		if found[i], err = g.spans(axes); err != nil {
			return nil, err
		}
	}
	return found, g.checkApart(found...)
}

func (g Grid) checkApart(lists ...[]span) error {
	all := slices.Concat(lists...)
	slices.SortFunc(all, compareSpans)
	for i := 1; i < len(all); i++ {
		if all[i-1].overlaps(all[i]) {
			return fmt.Errorf("expected axes that do not overlap, found %v", g.axes(all[i-1:i+1]))
		}
	}
	return nil
}

func (g Grid) checkSorted(spans []span) error {
	if !slices.IsSortedFunc(spans, compareSpans) {
		return fmt.Errorf("expected axes in the order of the mesh, found %v", g.axes(spans))
	}
	return nil
}

// axes is the inverse of spans.
func (g Grid) axes(spans []span) []Axis {
	axes := make([]Axis, len(spans))
	for i, s := range spans {
		if axes[i].Name = g.Axes[s.axis].Name; s.to/s.from != g.Axes[s.axis].Size {
			axes[i].PreSize, axes[i].Size = s.from, s.to/s.from
		}
	}
	return axes
}
