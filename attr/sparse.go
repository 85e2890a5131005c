package attr

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/types"
)

// A Sparse gives the elements of a shaped type that are not zero, with their
// indices, such as sparse<[[0, 1]], [2.5]> : tensor<4x4xf32>.
type Sparse struct {
	shaped
	indices *Dense
	values  literal
}

// SparseOf returns the attribute of type t that has the i'th of the values at the
// i'th row of the indices. The indices are a tensor<NxRxi64>, where R is t's rank,
// or a tensor<Nxi64> if that is 1. The values are N elements of t's element type,
// and it panics unless they are a *[Dense] or a *[DenseStrings].
func SparseOf(t types.Shaped, indices *Dense, values Elements) *Sparse {
	stored, ok := values.(literal)
	if !ok {
		panic(fmt.Sprintf("gomlir: the values of sparse elements must be dense, not %T", values))
	}
	k := core.KeyOf(t)
	k.Node(indices)
	k.Node(values)
	return core.Intern(&k, &syntax,
		func(a *Sparse) bool { return a.typ == t && a.indices == indices && a.values == stored },
		func() *Sparse { return &Sparse{shaped{typ: t}, indices, stored} })
}

// Indices returns the index of each stored value.
func (a *Sparse) Indices() *Dense { return a.indices }

// Values returns the stored values: a *[Dense] or a *[DenseStrings].
func (a *Sparse) Values() Elements { return a.values }

// coordinate returns dimension d of the i'th index.
func (a *Sparse) coordinate(i int64, d int) int64 {
	at := int(i)*a.typ.Rank() + d
	if a.indices.IsSplat() {
		at = 0
	}
	return a.indices.layout().Int(a.indices.data, at)
}

// distinctIndices returns how many of the indices need be looked at.
func (a *Sparse) distinctIndices() int64 {
	if a.indices.IsSplat() || a.typ.Rank() == 0 {
		return min(a.values.Len(), 1)
	}
	return a.values.Len()
}

func (a *Sparse) write(w *core.Writer) {
	if elided(w, a.indices) || elided(w, a.values) || w.Surveying() {
		w.Text(elidedText)
	} else {
		w.Text("sparse<")
		if a.indices.Len() > 0 {
			a.indices.writeLiteral(w, false)
			w.Text(", ")
			a.values.writeLiteral(w, true)
		}
		w.Byte('>')
	}
	writeType(w, a.typ)
}

func (a *Sparse) check() error {
	if err := a.checkStatic(); err != nil {
		return err
	}
	indices, values, rank := a.indices.typ, a.values.ShapedType(), a.typ.Rank()
	if values.Rank() != 1 || values.Element() != a.typ.Element() {
		return fmt.Errorf("expected a flat list of %v as the values of sparse elements, found %v", a.typ.Element(), values)
	}
	rows := indices.Rank() == 2 && indices.Dim(1) == int64(rank) || indices.Rank() == 1 && rank == 1
	if !rows || indices.Dim(0) != values.Dim(0) || !types.IsSignless(indices.Element(), 64) {
		return fmt.Errorf("expected tensor<%dx%dxi64> as the indices of sparse elements, found %v", values.Dim(0), rank, indices)
	}
	for i := range a.distinctIndices() {
		for d := range rank {
			if c := a.coordinate(i, d); c < 0 || c >= a.typ.Dim(d) {
				return fmt.Errorf("sparse index %d has %d in dimension %d, which is outside %v", i, c, d, a.typ)
			}
		}
	}
	return nil
}
