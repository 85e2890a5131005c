package types

import (
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// An Opaque is a type of a dialect that the Context does not know, kept as text.
type Opaque struct {
	base
	text core.Foreign
}

// OpaqueOf returns the type !dialect.body. The body is MLIR text, such as
// "ptr<i8>", whose brackets and quotes must balance.
func OpaqueOf(ctx *ir.Context, dialect, body string) *Opaque {
	text := core.Foreign{Dialect: dialect, Body: body}
	k := text.Key(ctx)
	return core.Intern(&k, &syntax,
		func(t *Opaque) bool { return t.text == text },
		func() *Opaque { return &Opaque{text: text.Adopt(ctx)} })
}

// Dialect returns the name of the type's dialect.
func (t *Opaque) Dialect() string { return t.text.Dialect }

// Body returns the text that follows the dialect's name.
func (t *Opaque) Body() string { return t.text.Body }

func (t *Opaque) write(w *core.Writer) { t.text.Write(w, '!') }

func (t *Opaque) check() error { return t.text.Check(t.Context().Definition(t.Dialect()) != nil) }
