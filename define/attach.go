package define

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/ir"
)

// As asks any op for an interface, such as [Call]. An op has the interfaces that were
// given to it with [Attach], and those that its typed view implements. So any Go
// interface can be asked for.
func As[Interface any](op *ir.Operation) (implementation Interface, ok bool) {
	if op == nil {
		return implementation, false
	}
	if wrap, ok := attached[Interface, func(*ir.Operation) Interface](attachmentsAround(op), op.OpName()); ok {
		return wrap(op), true
	}
	implementation, ok = viewOf(op).(Interface)
	return implementation, ok
}

// TypeAs is [As] for a type, whose own methods count as those of a view do.
func TypeAs[Interface any](t ir.Type) (implementation Interface, ok bool) {
	if t == nil {
		return implementation, false
	}
	if wrap, ok := attached[Interface, func(ir.Type) Interface](ir.Local[attachments](t.Context()), reflect.TypeOf(t)); ok {
		return wrap(t), true
	}
	implementation, ok = t.(Interface)
	return implementation, ok
}

// DialectAs is [As] for the named dialect of ctx, whose [ir.Dialect] counts as its view.
func DialectAs[Interface any](ctx *ir.Context, dialect string) (implementation Interface, ok bool) {
	if implementation, ok = attached[Interface, Interface](ir.Local[attachments](ctx), dialect); ok {
		return implementation, true
	}
	for _, d := range ctx.Dialects() {
		if d.Name() == dialect {
			implementation, ok = d.(Interface)
		}
	}
	return implementation, ok
}

// Attach gives an interface to a kind of op, which may be anyone's, or unregistered. It
// holds in that kind's Context alone, and takes the place of what the op had.
//
//	define.Attach(ctx.OpName("arith.addi"), func(*ir.Operation) Costed { return cost(1) })
func Attach[Interface any](kind *ir.OpName, wrap func(*ir.Operation) Interface) {
	attach[Interface](kind.Context(), kind, wrap)
}

// AttachToType is [Attach] for the types of one Go type, such as *types.Vector.
func AttachToType[T ir.Type, Interface any](ctx *ir.Context, wrap func(T) Interface) {
	attach[Interface](ctx, reflect.TypeFor[T](), func(t ir.Type) Interface { return wrap(t.(T)) })
}

// AttachToDialect is [Attach] for the named dialect.
func AttachToDialect[Interface any](ctx *ir.Context, dialect string, implementation Interface) {
	attach[Interface](ctx, dialect, implementation)
}

// attachments are the interfaces that have been given from outside in one Context.
type attachments struct {
	inUse atomic.Bool
	all   sync.Map // attachment to its implementation, or what makes that
}

type attachment struct {
	subject any // an *ir.OpName, the Go type of a type, or the name of a dialect
	of      reflect.Type
}

func attachmentsAround(op *ir.Operation) *attachments {
	if d := declared(op.Definition()); d != nil {
		return d.dialect.attachments
	}
	return ir.Local[attachments](op.Context())
}

func attach[Interface, Subject, Value any](ctx *ir.Context, subject Subject, value Value) {
	a := ir.Local[attachments](ctx)
	a.all.Store(attachment{subject, reflect.TypeFor[Interface]()}, value)
	a.inUse.Store(true)
}

func attached[Interface, Value, Subject any](a *attachments, subject Subject) (value Value, ok bool) {
	if a.inUse.Load() {
		found, _ := a.all.Load(attachment{subject, reflect.TypeFor[Interface]()})
		value, ok = found.(Value)
	}
	return value, ok
}
