package attr

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
	"sync/atomic"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

type header = core.Header //nolint:unused // it promotes the method that makes a Resource a node

// A Resource is a named blob of bytes that attributes refer to, and that a file
// stores once, at its end. It is neither hashed nor copied, which makes it the
// cheapest home for large weights. No two Resources are equal, and one is freed
// with the last attribute that uses it.
type Resource struct {
	header //nolint:unused // see above
	name   string
	blob   atomic.Pointer[blob]
}

type blob struct {
	data      []byte
	alignment int
}

var resourceSyntax = core.Syntax{
	Write: func(w *core.Writer, n core.Node) { w.Name(w.ResourceName(n, n.(*Resource).name)) },
}

// NewResource returns a resource that has no data yet. If two resources in a file
// have the same name, the printer adds a suffix to the second.
func NewResource(ctx *ir.Context, name string) *Resource {
	k := core.NewKey(ctx)
	return core.Unique(&k, &resourceSyntax, &Resource{name: strings.Clone(name)})
}

// Name returns the resource's name.
func (r *Resource) Name() string { return r.name }

// SetData makes r wrap data, with no copy, and returns r. The caller must not
// change the bytes while another goroutine may read them. The alignment is what
// a loader must give them; it panics unless that is a power of two below 2 GiB, or
// is 0 for no bytes.
func (r *Resource) SetData(data []byte, alignment int) *Resource {
	if bits.OnesCount(uint(alignment)) != 1 && (alignment != 0 || len(data) > 0) || int64(alignment) > math.MaxInt32 || alignment < 0 {
		panic(fmt.Sprintf("gomlir: a resource's alignment must be a power of two below 2 GiB, not %d", alignment))
	}
	r.blob.Store(&blob{data, alignment})
	return r
}

// Data returns the bytes that r wraps and their alignment, or false if it has
// none, as when a model was saved without its weights.
func (r *Resource) Data() (data []byte, alignment int, ok bool) {
	if b := r.blob.Load(); b != nil {
		return b.data, b.alignment, true
	}
	return nil, 0, false
}

// A DenseResource takes the elements of a shaped type from a [Resource], as in
// dense_resource<weights> : tensor<2xf32>. They are laid out as by [Dense.Raw].
type DenseResource struct {
	shaped
	resource *Resource
}

// DenseResourceOf returns the attribute of type t whose elements are in r.
func DenseResourceOf(t types.Shaped, r *Resource) *DenseResource {
	k := core.KeyOf(t)
	k.Node(r)
	return core.Intern(&k, &syntax,
		func(a *DenseResource) bool { return a.typ == t && a.resource == r },
		func() *DenseResource { return &DenseResource{shaped{typ: t}, r} })
}

// Resource returns the resource that holds the elements.
func (a *DenseResource) Resource() *Resource { return a.resource }

func (a *DenseResource) write(w *core.Writer) {
	w.Text("dense_resource<")
	w.Node(a.resource)
	w.Byte('>')
	writeType(w, a.typ)
}
