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
type family[N node] struct {
	dialect   *dialectDef
	sigil     byte
	kinds     []*kindDef[N]
	byName    map[string]*kindDef[N]
	byKeyword map[string]*kindDef[N]
}

func (f *family[N]) index(dialect *dialectDef, sigil byte, declarations []Parametric[N]) {
	*f = family[N]{dialect: dialect, sigil: sigil, byName: make(map[string]*kindDef[N]), byKeyword: make(map[string]*kindDef[N])}
	for i := range declarations {
		k := &kindDef[N]{Parametric: &declarations[i], family: f}
		f.kinds, f.byName[k.Name] = append(f.kinds, k), k
		if f.byKeyword[k.keyword()] == nil {
			f.byKeyword[k.keyword()] = k
		}
	}
}

func (f *family[N]) noun() string {
	if f.sigil == '!' {
		return "type"
	}
	return "attribute"
}

func (f *family[N]) named(name string) *kindDef[N] {
	k := f.byName[name]
	if k == nil {
		panic(fmt.Sprintf("gomlir: dialect %s declares no %s named %q", f.dialect.name, f.noun(), name))
	}
	return k.compiled()
}

func (f *family[N]) check() (faults []error) {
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

// A kind is a kindDef of either family.
type kind interface {
	fullName() string
	keyword() string
	printBody(p *asm.Printer, n core.Node)
	wraps(e *Enum) bool
}

// A kindDef is the declaration of a type or attribute, compiled for one Context.
type kindDef[N node] struct {
	*Parametric[N]
	family *family[N]

	once           sync.Once
	err, formatErr error
	parameters     []variable
	format         *parameterFormat
	syntax         core.Syntax
}

func (k *kindDef[N]) fullName() string { return k.family.dialect.name + "." + k.Name }

func (k *kindDef[N]) keyword() string {
	if k.Keyword != "" {
		return k.Keyword
	}
	return k.Name
}

// wraps reports whether the one parameter of the kind is a value of e.
func (k *kindDef[N]) wraps(e *Enum) bool {
	return len(k.Parameters) == 1 && k.Parameters[0].Notation.enum == e
}

func (k *kindDef[N]) compiled() *kindDef[N] {
	if err := k.compile(); err != nil {
		must(k, err, k.family.noun(), k.fullName())
	}
	return k
}

func (k *kindDef[N]) compile() error {
	k.once.Do(func() {
		k.syntax = core.Syntax{Write: k.write, Check: k.check, Replace: k.replace}
		k.syntax.Freehand = k.Print != nil || strings.Contains(k.Format, "custom<")
		if k.Alias != nil {
			k.syntax.Alias = func(n core.Node) string {
				if core.Fault(n) != nil {
					return ""
				}
				return k.Alias(n.(N))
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
		}
	})
	return k.err
}

func (k *kindDef[N]) intern(given []ir.Attribute) N {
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
	return core.Intern(&key, &k.syntax, func(n N) bool {
		other, ok := core.Node(n).(Instance)
		return ok && other.self().kind == kind(k) && slices.Equal(other.self().parameters, parameters)
	}, func() N {
		n := k.New()
		*core.Node(n).(Instance).self() = instance{k, slices.Clone(parameters)}
		return n
	})
}

func (k *kindDef[N]) replace(n core.Node, f func(core.Attribute) core.Attribute) core.Node {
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

func (k *kindDef[N]) check(n core.Node) error {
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
		if err := k.Verify(n.(N)); err != nil {
			return fmt.Errorf("%s: %w", k.fullName(), err)
		}
	}
	return nil
}

func (k *kindDef[N]) write(w *core.Writer, n core.Node) {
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

func (k *kindDef[N]) printBody(p *asm.Printer, n core.Node) {
	switch parameters := n.(Instance).self().parameters; {
	case core.Fault(n) != nil || k.formatErr != nil: // the syntax may rely on the invariants
		p.Print("<", parameters, ">")
	case k.format != nil:
		k.format.print(p, parameters)
	default:
		k.Print(p, n.(N))
	}
}
