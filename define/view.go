package define

import "github.com/gomlir/gomlir/ir"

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

// As asks any op for an interface, such as [Call]. An op has the interfaces
// that its typed view implements, so any Go interface can be asked for.
func As[Interface any](op *ir.Operation) (Interface, bool) {
	implementation, ok := viewOf(op).(Interface)
	return implementation, ok
}

func viewOf(op *ir.Operation) View {
	if op != nil {
		if d := declared(op.Definition()); d != nil && d.View != nil {
			return d.View(op)
		}
	}
	return nil
}
