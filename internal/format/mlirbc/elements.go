package mlirbc

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func (r *reader) elements(code uint64) ir.Attribute {
	at, t := r.pos, expect[types.Shaped](r, "a shaped type", r.Type)
	if code == denseResourceCode {
		return attr.DenseResourceOf(t, r.resources[r.index(len(r.resources), "resources")])
	}
	switch n := r.countElements(at, t); code {
	case denseCode:
		return r.dense(t, n)
	case denseStringsCode:
		if splat := r.Uint() != 0; splat {
			n = 1
		}
		values := make([]string, r.count(uint64(n)))
		for i := range values {
			values[i] = r.Text()
		}
		return attr.DenseStringsOf(t, values...)
	}
	indices, at := expect[*attr.Dense](r, "dense indices", r.Attribute), r.pos
	switch values := r.Attribute().(type) {
	case *attr.Dense:
		return attr.SparseOf(t, indices, values)
	case *attr.DenseStrings:
		return attr.SparseOf(t, indices, values)
	default:
		r.failAt(at, "expected dense values, found %.200v", values)
		return nil
	}
}

func (r *reader) countElements(at int, t types.Shaped) int64 {
	n, static := types.NumElements(t)
	if !static {
		r.failAt(at, "expected a static shape for elements, found %.200v", t)
	}
	return n
}

func (r *reader) Dense(t types.Shaped) *attr.Dense { return r.dense(t, r.countElements(r.pos, t)) }

func (r *reader) dense(t types.Shaped, n int64) *attr.Dense {
	if l, _ := scalar.Of(t.Element()); !l.IsBool() {
		return attr.DenseOfRaw(t, r.Blob())
	}
	at, packed := r.pos, r.bytes(r.Uint(), "a blob")
	data, ok := scalar.UnpackBits(core.Freeze(packed), n)
	if !ok {
		r.failAt(at, "expected a bit for each element of %v, found %d bytes", t, len(packed))
	}
	return attr.DenseOfRaw(t, core.Freeze(data))
}

func (r *reader) denseArray() *attr.DenseArray {
	element, at, n := r.Type(), r.pos, r.Uint()
	a := attr.DenseArrayOfRaw(element, r.Blob())
	if core.Fault(a) == nil && uint64(a.Len()) != n {
		r.failAt(at, "expected %d elements in a dense array, found %d", n, a.Len())
	}
	return a
}

// elements writes a, if it is one of the builtin kinds of attr.Elements.
func (w *writer) elements(a ir.Attribute) bool {
	switch a := a.(type) {
	case *attr.DenseResource:
		w.Uint(denseResourceCode)
		w.Type(a.Type())
		w.number(w.resourceNumber(a.Resource()))
	case *attr.Dense:
		w.Uint(denseCode)
		w.Type(a.Type())
		w.Dense(a)
	case *attr.DenseStrings:
		w.Uint(denseStringsCode)
		w.Type(a.Type())
		w.Uint(flagged(0, a.IsSplat()))
		for _, s := range a.Values() {
			w.Text(s)
		}
	case *attr.Sparse:
		w.Uint(sparseCode)
		w.Type(a.Type())
		w.Attribute(a.Indices())
		w.Attribute(a.Values())
	default:
		return false
	}
	return true
}

func (w *writer) Dense(a *attr.Dense) { w.Blob(storedElements(a)) }

// storedElements is a's raw data, but with booleans packed.
func storedElements(a *attr.Dense) string {
	switch l, _ := scalar.Of(a.ShapedType().Element()); {
	case !l.IsBool():
		return a.Raw()
	case a.IsSplat() && a.Raw()[0]&1 != 0:
		return "\xff"
	}
	return core.Freeze(scalar.PackBits(a.Raw()))
}
