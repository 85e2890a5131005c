package attr

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Opaque is an attribute of a dialect that the Context does not know, kept as text.
type Opaque struct {
	base
	text core.Foreign
	typ  ir.Type
}

// OpaqueOf returns the attribute #dialect.body : t, where t may be nil for none.
// The body is MLIR text, such as "layout<4>", whose brackets and quotes must balance.
func OpaqueOf(ctx *ir.Context, dialect, body string, t ir.Type) *Opaque {
	if t == nil {
		t = types.None(ctx)
	}
	text := core.Foreign{Dialect: dialect, Body: body}
	k := text.Key(ctx)
	k.Node(t)
	return core.Intern(&k, &syntax,
		func(a *Opaque) bool { return a.text == text && a.typ == t },
		func() *Opaque { return &Opaque{text: text.Adopt(ctx), typ: t} })
}

// Dialect returns the name of the attribute's dialect.
func (a *Opaque) Dialect() string { return a.text.Dialect }

// Body returns the text that follows the dialect's name.
func (a *Opaque) Body() string { return a.text.Body }

// Type returns the attribute's type.
func (a *Opaque) Type() ir.Type { return a.typ }

func (a *Opaque) write(w *core.Writer) {
	a.text.Write(w, '#')
	writeType(w, a.typ)
}

func (a *Opaque) check() error { return a.text.Check(a.Context().Definition(a.Dialect()) != nil) }

// An OpaqueDense is dense elements whose type is of a dialect that the Context
// does not know, such as dense<[1, 2]> : !demo.matrix<2>. With no element type
// the literal cannot be read, so it is kept as text.
type OpaqueDense struct {
	base
	literal string
	typ     *types.Opaque
}

// OpaqueDenseOf returns the attribute dense<literal> : t.
func OpaqueDenseOf(t *types.Opaque, literal string) *OpaqueDense {
	k := core.KeyOf(t)
	k.Text(literal)
	return core.Intern(&k, &syntax,
		func(a *OpaqueDense) bool { return a.literal == literal && a.typ == t },
		func() *OpaqueDense { return &OpaqueDense{literal: strings.Clone(literal), typ: t} })
}

// Literal returns the text between the angle brackets.
func (a *OpaqueDense) Literal() string { return a.literal }

// Type returns the attribute's type.
func (a *OpaqueDense) Type() ir.Type { return a.typ }

func (a *OpaqueDense) write(w *core.Writer) {
	w.Text("dense<" + a.literal + ">")
	writeType(w, a.typ)
}

func (a *OpaqueDense) check() error {
	if err := (core.Foreign{Dialect: a.typ.Dialect(), Body: a.literal}).Check(false); err != nil {
		return err
	}
	for i := 0; i < len(a.literal); i++ {
		switch rest := a.literal[i:]; {
		case rest[0] == '"':
			end, _ := core.SkipString(a.literal, i) // the quotes balance
			i = end - 1
		case strings.HasPrefix(rest, "//") && strings.Contains(rest, "\n"):
			i += strings.IndexByte(rest, '\n')
		case strings.IndexByte("/:<>{}", rest[0]) >= 0:
			return fmt.Errorf("expected numbers, strings and lists of them as elements, found %.60q", rest)
		}
	}
	return nil
}
