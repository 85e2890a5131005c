package function

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// The properties that hold a dictionary for each argument, and for each result.
const (
	ofArguments = "arg_attrs"
	ofResults   = "res_attrs"
)

// attributes is what functions and calls have in common.
type attributes struct{ op *ir.Operation }

// Op returns the op.
func (a attributes) Op() *ir.Operation { return a.op }

// ArgumentAttributes returns the attributes of argument i, or nil if it has none.
func (a attributes) ArgumentAttributes(i int) *attr.Dictionary { return a.at(ofArguments, i) }

// ResultAttributes returns the attributes of result i, or nil if it has none.
func (a attributes) ResultAttributes(i int) *attr.Dictionary { return a.at(ofResults, i) }

func (a attributes) at(property string, i int) *attr.Dictionary {
	if list, ok := a.op.Property(property).(*attr.Array); ok && i < list.Len() {
		if d, _ := list.At(i).(*attr.Dictionary); d.Len() > 0 {
			return d
		}
	}
	return nil
}

func (a attributes) all(property string, n int) []*attr.Dictionary {
	list := make([]*attr.Dictionary, n)
	for i := range list {
		list[i] = a.at(property, i)
	}
	return list
}

func (a attributes) store(property string, list []*attr.Dictionary) {
	if !slices.ContainsFunc(list, func(d *attr.Dictionary) bool { return d.Len() > 0 }) {
		if a.op.Property(property) != nil {
			a.op.SetProperty(property, nil)
		}
		return
	}
	ctx, elements := a.op.Context(), make([]ir.Attribute, len(list))
	for i, d := range list {
		elements[i] = cmp.Or(d, attr.DictionaryOf(ctx))
	}
	a.op.SetProperty(property, attr.ArrayOf(ctx, elements...))
}

func (a attributes) set(property string, n, i int, d *attr.Dictionary) {
	list := a.all(property, n)
	list[i] = d
	a.store(property, list)
}

func (a attributes) insert(property string, n, i int, d *attr.Dictionary) {
	a.store(property, slices.Insert(a.all(property, n), i, d))
}

func (a attributes) erase(property string, erased []bool) {
	a.store(property, without(a.all(property, len(erased)), erased))
}
