package define

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// A View is any op's typed view.
type View interface {
	// Op returns the op that is viewed.
	Op() *ir.Operation
}

// A viewer is the type of a typed view.
type viewer interface {
	ir.Viewer
	View
}

// ViewOf returns op's view of type V. It is the value for [Op.View]:
//
//	View: define.ViewOf[AddOp]
func ViewOf[V viewer](op *ir.Operation) View { return MustView[V](op) }

// MustView returns op's view of type V, and panics if op is of another kind.
func MustView[V ir.Viewer](op *ir.Operation) V {
	view, ok := ir.As[V](op)
	if !ok {
		panic("gomlir: " + op.Name() + " is not a " + view.OpName())
	}
	return view
}

// A viewSource is a dialect whose views were generated after its ops were declared.
type viewSource interface {
	// Views returns [Op.View] for each op, by its name less the dialect's.
	Views() map[string]func(*ir.Operation) View
}

// addViews gives the ops the views that gomlir-gen -go has written.
func (d *Dialect) addViews(ctx *ir.Context, name string) {
	for _, dialect := range ctx.Dialects() {
		if source, ok := dialect.(viewSource); ok && dialect.Name() == name {
			views := source.Views()
			d.Ops = slices.Clone(d.Ops) // the caller may share them among Contexts
			for i := range d.Ops {
				if op := &d.Ops[i]; op.View == nil {
					op.View = views[op.Name]
				}
			}
		}
	}
}

func viewOf(op *ir.Operation) View {
	if d := declared(op.Definition()); d != nil && d.View != nil {
		return d.View(op)
	}
	return nil
}
