package attr

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/types"
)

// A DenseStrings holds a string for each element of a shaped type whose elements
// are not numbers, such as dense<["a", "b"]> : tensor<2x!demo.string>.
type DenseStrings struct {
	shaped
	values []string
}

// DenseStringsOf returns the attribute of type t with the values in row-major
// order, or with one value for all.
func DenseStringsOf(t types.Shaped, values ...string) *DenseStrings {
	k := core.KeyOf(t)
	if n, _ := types.NumElements(t); n > 1 && int64(len(values)) == n && slices.Equal(values[1:], values[:n-1]) {
		values = values[:1]
	}
	for _, s := range values {
		k.Text(s)
	}
	k.Count(len(values))
	return core.Intern(&k, &syntax,
		func(a *DenseStrings) bool { return a.typ == t && slices.Equal(a.values, values) },
		func() *DenseStrings { return &DenseStrings{shaped{typ: t}, cloneStrings(values)} })
}

// IsSplat reports whether one stored value stands for all the elements.
func (a *DenseStrings) IsSplat() bool { return len(a.values) == 1 }

// Values returns the stored strings: one for a splat, else all, in row-major order.
func (a *DenseStrings) Values() []string { return slices.Clone(a.values) }

func (a *DenseStrings) write(w *core.Writer) { writeDense(w, a) }

func (a *DenseStrings) writeLiteral(w *core.Writer, _ bool) {
	if !a.IsSplat() && core.Fault(a) == nil {
		a.writeNested(w, func(i int) { w.Quote(a.values[i]) })
		return
	}
	for i, s := range a.values {
		w.Comma(i)
		w.Quote(s)
	}
}

func (a *DenseStrings) check() error {
	if _, numeric := scalar.Of(a.typ.Element()); numeric {
		return fmt.Errorf("expected numbers as the elements of %v, found strings", a.typ)
	}
	if err := a.checkStatic(); err != nil || a.IsSplat() || int64(len(a.values)) == a.Len() {
		return err
	}
	return fmt.Errorf("expected %d elements for %v, or one for all, found %d", a.Len(), a.typ, len(a.values))
}
