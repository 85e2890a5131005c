package define

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A family is all the kinds of type, or of attribute, that a dialect has.
type family struct {
	dialect   *dialectDef
	sigil     byte
	kinds     []*kindDef
	byName    map[string]*kindDef
	byKeyword map[string]*kindDef
	unknown   *kindDef // keeps any other name as text, or is nil
}

func indexFamily[N node](f *family, dialect *dialectDef, sigil byte, declarations []Parametric[N]) {
	*f = family{dialect: dialect, sigil: sigil, byName: make(map[string]*kindDef), byKeyword: make(map[string]*kindDef)}
	for i := range declarations {
		k := &kindDef{Parametric: erased(&declarations[i]), family: f}
		f.kinds, f.byName[k.Name] = append(f.kinds, k), k
		if f.byKeyword[k.keyword()] == nil {
			f.byKeyword[k.keyword()] = k
		}
	}
}

// erased returns p with node in the place of N. If family and kindDef were generic
// instead, each package that imports this one would compile all their methods again.
func erased[N node](p *Parametric[N]) *Parametric[node] {
	e := &Parametric[node]{
		Name: p.Name, Keyword: p.Keyword, Parameters: p.Parameters, Format: p.Format,
		TrailingComma: p.TrailingComma, SyntaxNeeds: p.SyntaxNeeds,
	}
	if p.New != nil {
		e.New = func() node { return p.New() }
	}
	if p.Parse != nil {
		e.Parse = func(parser *asm.Parser, t ir.Type) node { return p.Parse(parser, t) }
	}
	if p.Print != nil {
		e.Print = func(printer *asm.Printer, n node) { p.Print(printer, n.(N)) }
	}
	if p.Alias != nil {
		e.Alias = func(n node) string { return p.Alias(n.(N)) }
	}
	if p.Verify != nil {
		e.Verify = func(n node) error { return p.Verify(n.(N)) }
	}
	return e
}

func (f *family) noun() string {
	if f.sigil == '!' {
		return "type"
	}
	return "attribute"
}

func (f *family) named(name string) *kindDef {
	k := f.byName[name]
	if k == nil {
		panic(fmt.Sprintf("gomlir: dialect %s declares no %s named %q", f.dialect.name, f.noun(), name))
	}
	return k.compiled()
}

func (f *family) check() (faults []error) {
	for _, k := range f.kinds {
		err := k.compile()
		if err == nil {
			err = k.formatErr
		}
		if f.byName[k.Name] != k {
			err = errors.New("it is declared twice")
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s %s: %w", f.noun(), k.fullName(), err))
		}
	}
	return faults
}

// A kindDef is the declaration of a type or attribute, compiled for one Context.
type kindDef struct {
	*Parametric[node]
	family *family

	once           sync.Once
	err, formatErr error
	parameters     []variable
	format         *parameterFormat
	keepsText      bool
	syntax         core.Syntax
}

func (k *kindDef) fullName() string { return k.family.dialect.name + "." + k.Name }

func (k *kindDef) keyword() string {
	if k.Keyword != "" {
		return k.Keyword
	}
	return k.Name
}

// wraps reports whether the one parameter of the kind is a value of e.
func (k *kindDef) wraps(e *Enum) bool {
	return len(k.Parameters) == 1 && k.Parameters[0].Notation.enum == e
}

func (k *kindDef) compiled() *kindDef {
	if err := k.compile(); err != nil {
		must(k, err, k.family.noun(), k.fullName())
	}
	return k
}

func (k *kindDef) compile() error {
	k.once.Do(func() {
		k.syntax = core.Syntax{Write: k.write, Check: k.check, Replace: k.replace}
		k.syntax.Freehand = k.Print != nil || strings.Contains(k.Format, "custom<")
		if k.Alias != nil {
			k.syntax.Alias = func(n core.Node) string {
				if core.Fault(n) != nil || n.(Instance).self().text != nil {
					return ""
				}
				return k.Alias(n.(node))
			}
		}
		for _, p := range k.Parameters {
			v, err := compileVariable(k.family.dialect.ctx, Property{Name: p.Name, Is: p.Is, Optional: p.Optional, Default: p.Default, Notation: p.Notation})
			v.valueType, v.isFlag = nil, false
			k.parameters, k.err = append(k.parameters, v), errors.Join(k.err, err)
		}
		switch {
		case k.New == nil:
			k.err = errors.New("it has no New")
		case k.Print != nil && (k.Parse != nil || k.family.byKeyword[k.keyword()] != k):
		case k.Parse != nil || k.Print != nil:
			k.formatErr = errors.New("it needs both Parse and Print")
		default:
			k.format, k.formatErr = compileParameterFormat(k.Format, k.TrailingComma, k.Parameters, k.parameters, k.family.dialect.Directives)
			if k.SyntaxNeeds != "" && (k.Format == "" || k.formatErr != nil) {
				k.format, k.formatErr, k.keepsText, k.syntax.EditText = nil, nil, true, k.editText
			}
		}
	})
	return k.err
}

func (k *kindDef) intern(given []ir.Attribute) node {
	if len(given) != len(k.parameters) {
		panic(fmt.Sprintf("gomlir: %s has %d parameters, not %d", k.fullName(), len(k.parameters), len(given)))
	}
	key := core.NewKey(k.family.dialect.ctx)
	key.Text(k.Name)
	parameters := append(make([]ir.Attribute, 0, 8), given...)
	for i, value := range parameters {
		p := &k.parameters[i]
		if list, ok := value.(*attr.Array); value == nil || ok && list.Len() == 0 && p.Optional && p.Notation.Parse != nil {
			parameters[i] = p.fallback
		}
		key.Optional(parameters[i])
	}
	return core.Intern(&key, &k.syntax, func(n node) bool {
		other, ok := n.(Instance)
		return ok && other.self().kind == k && other.self().text == nil && slices.Equal(other.self().parameters, parameters)
	}, func() node {
		n := k.New()
		*n.(Instance).self() = instance{kind: k, parameters: slices.Clone(parameters)}
		return n
	})
}

func (k *kindDef) replace(n core.Node, f func(core.Attribute) core.Attribute) core.Node {
	if text := n.(Instance).self().text; text != nil && text.typ != nil {
		return k.internText(text.body, f(attr.TypeOf(text.typ)).(*attr.Type).Value())
	} else if text != nil {
		return n
	}
	old := n.(Instance).self().parameters
	parameters := slices.Clone(old)
	for i, value := range old {
		if value != nil {
			parameters[i] = f(value).(ir.Attribute)
		}
	}
	if slices.Equal(parameters, old) {
		return n
	}
	return k.intern(parameters)
}

func (k *kindDef) check(n core.Node) error {
	switch {
	case n.(Instance).self().text != nil:
		return nil
	case k.keepsText && len(k.Parameters) > 0:
		return fmt.Errorf("%s cannot be printed: write %s", k.fullName(), k.SyntaxNeeds)
	}
	for i, value := range n.(Instance).self().parameters {
		switch p := &k.parameters[i]; {
		case value == nil && !p.Optional:
			return fmt.Errorf("%s: expected the parameter %s, which is missing", k.fullName(), p.Name)
		case value != nil && !p.Is.Holds(value):
			return fmt.Errorf("%s: expected the parameter %s to be %v, found %v", k.fullName(), p.Name, p.Is, value)
		}
		if number, ok := value.(*attr.Integer); ok {
			if e := k.Parameters[i].Notation.enum; e != nil && !e.valid(number.Uint64()) {
				return fmt.Errorf("%s: expected a value of %s, found %d", k.fullName(), e.Name, number.Uint64())
			}
		}
	}
	if k.Verify != nil {
		if err := k.Verify(n.(node)); err != nil {
			return fmt.Errorf("%s: %w", k.fullName(), err)
		}
	}
	return nil
}

func (k *kindDef) write(w *core.Writer, n core.Node) {
	if text := n.(Instance).self().text; text != nil {
		k.writeText(w, text)
		return
	}
	elision, p := w.Elision, (*asm.Printer)(writer.For(w))
	w.DialectSymbol(k.family.sigil, k.family.dialect.name, w.Capture(func() {
		w.Text(k.keyword())
		k.printBody(p, n)
	}))
	if typed, ok := n.(attr.Typed); ok && elision != core.WithoutType && core.Fault(n) == nil {
		if _, none := typed.Type().(*types.NoneType); !none && typed.Type() != nil {
			p.Print(" : ", typed.Type())
		}
	}
}

func (k *kindDef) printBody(p *asm.Printer, n core.Node) {
	switch parameters, text := n.(Instance).self().parameters, n.(Instance).self().text; {
	case text != nil:
		p.Print(text.body)
	case core.Fault(n) != nil || k.formatErr != nil: // the syntax may rely on the invariants
		p.Print("<", parameters, ">")
	case k.format != nil:
		k.format.print(p, parameters)
	case !k.keepsText:
		k.Print(p, n.(node))
	}
}
